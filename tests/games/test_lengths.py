"""The catalogue's minutes, and the short forms of games that drag."""

import pytest

from app.games import all_games
from benchmarks.lengths import measure
from tests.kit import play, start

GAMES = [pytest.param(listing, id=listing.id) for listing in all_games().values()]


@pytest.mark.parametrize(
    "listing",
    [  # a board game's bots search
        pytest.param(listing, id=id, marks=pytest.mark.sweep if listing.has_cards else pytest.mark.soak)
        for id, listing in all_games().items()
    ],
)
def test_the_listed_length_is_near_that_of_other_simulated_matches(listing):
    players, options = listing.table_for()
    length = measure(listing, options, players, moves=2000, seed=1)
    assert length.minutes / 1.7 - 1 <= listing.minutes <= length.minutes * 1.7 + 1
    assert length.stopped < 0.25, "it needs a short form"


@pytest.mark.parametrize("listing", GAMES)
def test_what_is_offered_does_not_drag(listing):
    assert listing.length(players=listing.usual_players) == listing.minutes
    if not listing.flagship:
        longest = max(listing.length(players=players) for players in listing.options.seats if players <= 6)
        assert longest <= (20 if listing.children else 30)


def test_quick_drunkard_is_won_with_three_quarters_of_the_cards():
    # The first hand's sixteen highest cards meet the second's sixteen lowest.
    high, low = ([rank + suit for rank in ranks for suit in "CDHS"] for ranks in ("AKQJ", "6789"))
    game = start(
        "drunkard", 2, " ".join(card for pair in zip(high, low, strict=True) for card in pair), preset="quick"
    )
    play(game, ", ".join(["0 flip, 1 flip"] * 8))
    assert not game.over
    assert play(game, "0 flip, 1 flip").winners == [0]
    assert len(game.packets[0]) == 27


def test_quick_giveaways_is_played_with_the_top_of_each_deck():
    game = start("giveaways", 2, "2C 3C", "4D", preset="quick")
    assert [len(packet) for packet in game.packets] == [16, 16]
    assert play(game, "0 flip, 1 flip, 0 flip").pile.cards == ("2C", "4D", "3C")
