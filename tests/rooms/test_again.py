from random import Random

import pytest

from app.bots.arena import BotTable
from app.engine import Refused
from app.engine.shuffles import Scripted, Seeded
from app.games import all_games, find_game
from app.rooms.redeal import redeal


def lying(game):
    return game.dealer, game.totals, [zone.cards for zone in game.table.zones]


def asked(game):
    return {seat: (moves, game.prompt(seat)) for seat, moves in game.legal().items() if seat >= 0}


def play(game_id, players, options, deals, seed=0):
    """The record as far as that deal, and how each deal stood when it had been dealt."""
    game = find_game(game_id).start(players, options, Seeded(seed))
    table, moves, openings = BotTable(game, ["normal"] * players, Random(seed)), [], {}
    while not game.over:
        openings.setdefault(game.deals, (lying(game), asked(game)))
        if game.deals >= deals:
            break
        moves.append(table.next_move())
        game.apply(*moves[-1])
    return game.notation(dealer=0, totals=None, moves=moves), openings


def dealt_again(record, deal):
    rules, stacked = redeal(record, deal)
    shuffler = Scripted([deck.split() for deck in stacked.decks], Seeded("fresh"))
    listing = find_game(rules.game)
    return listing.start(rules.players, rules.options, shuffler, dealer=stacked.dealer, totals=rules.totals)


@pytest.mark.parametrize(
    ("game_id", "players", "options"),
    [
        ("black-donka", 4, {"preset": "hearts"}),
        ("deberts", 2, {}),
        ("deberts", 4, {}),
        ("durak", 3, {"deals": 4}),
    ],
)
def test_every_deal_opens_again_with_the_same_cards_totals_and_first_decision(game_id, players, options):
    record, openings = play(game_id, players, options, 4)
    assert len(openings) == 4
    for deal, opening in openings.items():
        game = dealt_again(record, deal)
        assert (lying(game), asked(game)) == opening
        changed = {name for name, value in game.options.listed().items() if record["options"][name] != value}
        assert changed <= {"passing", "first"}


def test_only_the_shuffle_of_that_deal_is_carried_over():
    record, _ = play("deberts", 2, {}, 3)
    assert redeal(record, 2).stacked.decks == (record["decks"][1],)


def test_a_deal_whose_size_follows_from_its_number_is_refused():
    record, _ = play("up-and-down", 4, {}, 2)
    with pytest.raises(Refused) as refused:
        redeal(record, 2)
    assert refused.value.reason["id"] == "again.cannot-stand-alone"


@pytest.mark.sweep
@pytest.mark.parametrize("game_id", all_games())
def test_in_any_game_the_first_deal_comes_again_and_a_later_one_does_or_is_refused(game_id):
    listing = find_game(game_id)
    players = listing.default_players(listing.options.resolve({}).seat_counts())
    record, openings = play(game_id, players, {}, 2)
    for deal, (cards, _) in openings.items():
        try:
            assert lying(dealt_again(record, deal)) == cards
        except Refused as refused:
            assert (deal > 1, refused.reason["id"]) == (True, "again.cannot-stand-alone")
