import asyncio
import zlib
from random import Random

import orjson
import pytest
from msgspec.structs import asdict

from app.bots.arena import BotTable
from app.core import slices
from app.engine import Refused
from app.engine.records.record import parse_record
from app.engine.records.referee import replay, set_up
from app.engine.shuffles import Scripted, Seeded
from app.games import find_game
from app.protocol.entries import Entry, encode_entry
from app.protocol.internal import Begin
from app.protocol.state import Prelude
from app.protocol.writes import DealFinished, MatchEnded, RowScored
from app.rooms.live.rehearsing import rehearse, rehearse_stored
from app.rooms.model.commands.rules import new_room
from app.rooms.model.commands.starting import with_bots
from app.rooms.model.step import load
from app.rooms.redeal import redeal, resume
from tests.kit import CARD_GAMES
from tests.rooms.model.simulation import Simulation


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
@pytest.mark.parametrize("game_id", CARD_GAMES)
def test_in_any_game_the_first_deal_comes_again_and_a_later_one_does_or_is_refused(game_id):
    listing = find_game(game_id)
    players = listing.default_players(listing.options.resolve({}).seat_counts())
    record, openings = play(game_id, players, {}, 2)
    for deal, (cards, _) in openings.items():
        try:
            assert lying(dealt_again(record, deal)) == cards
        except Refused as refused:
            assert (deal > 1, refused.reason["id"]) == (True, "again.cannot-stand-alone")


def resumed(record, index, seat=0):
    rules, stacked = resume(record, index)
    room = Simulation()
    state = new_room("ann", rules, room.site.random, seat).but(stacked=stacked)
    room.journal = [encode_entry(Entry("open", room.now, asdict(with_bots(state, "normal"))))]
    room.load()
    return room, room.submit(Begin())


@pytest.mark.parametrize(
    ("game_id", "players", "options"),
    [("black-donka", 4, {"preset": "hearts"}), ("deberts", 3, {}), ("durak", 3, {"deals": 4})],
)
def test_a_match_goes_on_from_the_very_position_before_any_move(game_id, players, options):
    record, _ = play(game_id, players, options, 4)
    game = set_up(find_game(game_id), parse_record(record))
    for index, (seat, move) in enumerate(record["moves"]):
        if index % 17 == 0:
            room, begun = resumed(record, index, seat)
            room.load()
            assert (lying(room.game), asked(room.game)) == (lying(game), asked(game))
            assert room.game.observer().sight(seat) == game.observer().sight(seat)
            assert not room.model.match.can_take_back(seat) and not room.state.match.rated
            rows = [write.row for write in begun.writes if isinstance(write, RowScored)]
            assert [row["holders"] for row in rows] == [[[]] * players] * len(game.sheet)
        game.apply(seat, move)


def test_a_resumed_match_has_a_whole_record_whose_earlier_moves_are_not_its_players():
    record, _ = play("durak", 2, {"deals": 2}, 3)
    index = len(record["moves"]) - 9
    room, _ = resumed(record, index)
    room.connect("ann")
    room.play_out()
    [ended] = [write for write in room.steps[-1].writes if isinstance(write, MatchEnded)]
    assert replay(find_game("durak"), parse_record(ended.record)).over
    assert ended.proxy_moves == [at for at, (seat, _) in enumerate(record["moves"][:index]) if seat == 0]


def test_a_resumed_match_stores_its_earlier_deals_and_begins_with_the_table_as_it_stands():
    record, _ = play("deberts", 2, {}, 4)
    _, begun = resumed(record, len(record["moves"]) - 1)
    game = set_up(find_game("deberts"), parse_record(record))
    events = [*game.opening, *(event for move in record["moves"][:-1] for event in game.apply(*move))]
    stored = [write for write in begun.writes if isinstance(write, DealFinished)]
    assert [write.deal for write in stored] == [1, 2]
    assert [event for write in stored for event in orjson.loads(zlib.decompress(write.events))] == (
        orjson.loads(orjson.dumps(game.replay_view(events[: -len(game.history)])))
    )
    assert (begun.table, list(begun.events)) == ("replaced", [])


def test_other_work_goes_on_while_a_prelude_is_rehearsed(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", 0)
    record, _ = play("deberts", 2, {}, 3)
    room, begun = resumed(record, 30)

    async def turns_of_the_loop():
        rehearsing, turns = asyncio.create_task(rehearse_stored(begun.entry)), 0
        while not rehearsing.done():
            turns += await asyncio.sleep(0, 1)
        return turns, rehearsing.result()

    turns, rehearsal = asyncio.run(turns_of_the_loop())
    assert turns > 30 and lying(rehearsal.game) == lying(room.game)
    loaded = load(1, begun.entry, room.model.presence, room.site, room.now, rehearsal)
    assert loaded.match.game is rehearsal.game


def test_a_prelude_that_the_rules_refuse_is_left_to_the_step():
    record, _ = play("deberts", 2, {}, 2)
    room, _ = resumed(record, 5)
    setup = room.state.match.but(prelude=Prelude(((0, "no such move"),)))
    assert asyncio.run(rehearse(room.state.but(match=setup))) is None


def test_a_match_of_fixed_deals_goes_on_under_the_same_terms():
    game = find_game("deberts").start(2, {}, Seeded(3), deal_limit=4, fixed_dealers=True)
    table, moves = BotTable(game, ["normal"] * 2, Random(0)), []
    while not game.over:
        moves.append(table.next_move())
        game.apply(*moves[-1])
    room, _ = resumed(game.notation(dealer=0, totals=None, moves=moves), len(moves) - 1)
    room.game.apply(*moves[-1])
    assert (room.game.over, room.game.totals) == (True, game.totals)
