import pytest

from tests.games.tricks.helpers import bot_move, items, marks, play_out, scores
from tests.kit import dealt, legal, play, refusal, seen, start

THREES = dealt("AC KC 2D", "2C 3C AD", "4C 5C 3D", then="9H")


def bid_nothing_and_play(game):
    return play_out(play(game, ", ".join(f"{seat} bid 0" for seat in game.deal_order())))


def third_deal(**options):
    """Seat 2 deals three cards each."""
    return bid_nothing_and_play(
        bid_nothing_and_play(start("up-and-down", 3, "", "", THREES, dealer=0, **options))
    )


def course(game):
    """Each deal's size, and whether it has trumps."""
    deals = []
    while not game.over:
        deals.append((len(game.hands[0]), bool(seen(game, 0, "turned"))))
        bid_nothing_and_play(game)
    return deals


@pytest.mark.parametrize(("players", "peak"), [(3, 17), (4, 13), (5, 10), (6, 8)])
def test_deals_climb_to_a_peak_that_has_no_trumps(players, peak):
    assert course(start("up-and-down", players)) == [(size, size < peak) for size in range(1, peak + 1)]


def test_the_full_game_comes_down_again_from_a_peak_that_may_be_lowered():
    game = start("up-and-down", 4, preset="full", max_cards=3)
    assert course(game) == [(1, True), (2, True), (3, False), (2, True), (1, True)]


def test_a_peak_of_one_card_is_a_single_deal():
    assert course(start("up-and-down", 3, down=True, max_cards=1)) == [(1, False)]


def test_the_bids_may_add_up_to_anything():
    game = play(third_deal(), "0 bid 2, 1 bid 0")
    assert legal(game, 2) == {"bid 0", "bid 1", "bid 2", "bid 3"}
    assert refusal(game, 2, "bid 4") == "You may bid from 0 to 3."
    assert refusal(game, 2, "play 4C") == "Everyone bids first."
    assert marks(game, 0, viewer=2) == ["Bid 2"]


def test_only_an_exact_bid_scores():
    game = play(third_deal(), "0 bid 2, 1 bid 0, 2 bid 0, 0 play AC, 1 play 2C, 2 play 4C")
    assert marks(game, 0) == ["1 of 2"]
    assert scores(play_out(game))[-1] == [12, 0, 10]
    assert items(game, 0) == [("Bid made exactly", 10), ("2 tricks", 2)]
    assert items(game, 1) == [("Bid 0, took 1", 0)]


def test_the_turned_card_makes_trumps():
    game = play(start("up-and-down", 3, "AC 2H KC 9H"), "0 bid 1, 1 bid 1, 2 bid 1")
    assert scores(play_out(game)) == [[0, 11, 0]]


def test_equal_highest_totals_all_win():
    assert bid_nothing_and_play(start("up-and-down", 3, "AC 2H KC", max_cards=1)).winners == [1, 2]


def test_the_bot_bids_its_high_trumps():
    game = start("up-and-down", 3, "JH 5C 3D 9H")
    assert (bot_move(game, 0), bot_move(play(game, "0 bid 1"), 1)) == ("bid 1", "bid 0")


@pytest.mark.parametrize(("bid", "card"), [(1, "AC"), (0, "9C")])
def test_the_bot_takes_tricks_until_its_bid_is_made_and_then_plays_the_highest_loser(bid, card):
    deck = dealt("TC 2D 3D", "2C 4D 5D", "AC 9C 3C", then="9H")
    game = bid_nothing_and_play(bid_nothing_and_play(start("up-and-down", 3, "", "", deck, dealer=0)))
    assert bot_move(play(game, f"0 bid 0, 1 bid 0, 2 bid {bid}, 0 play TC, 1 play 2C"), 2) == f"play {card}"
