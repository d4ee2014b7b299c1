"""An event's table, whatever its players and its organiser do."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import asdict

from app.core.messages import Refused
from app.protocol.entries import Entry, encode_entry
from app.protocol.internal import DeleteUser, Direct
from app.protocol.state import Seat
from app.protocol.tables import Direction, EventTable
from app.protocol.writes import TableDone
from tests.rooms.model.simulation import START, Simulation
from tests.rooms.model.test_any_sequence import PLAIN, QUESTIONS, TABLES

PLAYERS = "ann", "bob", "cat", "dan"
GRACE = 180


def event_table(game="deberts", *, seed=0, table=(), **rules):
    room = Simulation(game, seed=seed, **{"clock": 45} | rules)
    people = PLAYERS[: len(room.state.seats)]
    state = room.state.but(
        host="",
        owner="",
        seats=tuple(Seat(user=user) for user in people),
        members=people,
        club=1,
        event=EventTable(event="e", round=1, number=1, starts_by=START + GRACE, **dict(table)),
    )
    room.journal = [encode_entry(Entry("open", START, asdict(state)))]
    room.load()
    return room


def results(room):
    return [write.result for step in room.steps for write in step.writes if isinstance(write, TableDone)]


def test_it_starts_as_soon_as_its_players_are_there():
    room = event_table()
    room.connect("ann", "eve")
    room.wait(GRACE - 1)
    assert room.state.status == "waiting" and room.state.host == ""
    room.connect("bob")
    assert room.state.status == "playing" and room.state.match.rated


def test_somebody_whose_page_is_reloading_is_no_no_show():
    room = event_table()
    room.connect("bob")
    room.wait(GRACE - 5)
    room.disconnect("bob")
    room.connect("ann")
    room.wait(5)
    assert room.state.status == "playing" and not room.state.match.rated


def test_an_outage_is_given_back_to_those_who_have_not_come():
    room = event_table()
    room.restart(1000)
    room.connect("ann")
    room.wait(GRACE - 1)
    assert not results(room)
    room.wait(1)
    assert [(result.ranks, result.absent) for result in results(room)] == [((0, None), (1,))]


def test_with_more_than_two_sides_a_bot_plays_for_a_no_show_who_is_ranked_nowhere():
    room = event_table("black-donka", table={"deal_limit": 1})
    room.connect("ann", "bob", "cat")
    room.wait(GRACE)
    room.connect("dan")
    assert room.state.seats[3].bot and room.refused("dan", "back") == "room.forfeited"
    room.play_out()
    assert results(room)[0].ranks[3] is None and len(room.game.sheet) == 1


def test_on_a_social_evening_a_latecomer_gets_their_seat_from_the_bot():
    room = event_table("black-donka", table={"deal_limit": 1, "bots_replace_no_shows": True})
    room.connect("ann", "bob")
    room.wait(GRACE)
    room.load()
    room.connect("dan")
    assert [seat.user for seat in room.state.seats] == ["ann", "bob", None, "dan"]
    room.play_out()
    assert results(room)[0].absent == (2,) and results(room)[0].ranks[3] is not None


@pytest.mark.parametrize("is_social", [True, False])
def test_whoever_replaces_a_no_show_plays_and_is_ranked(is_social):
    room = event_table("black-donka", table={"deal_limit": 1, "bots_replace_no_shows": is_social})
    room.connect("ann", "bob", "cat")
    room.wait(GRACE)
    room.submit(Direct(Direction(replacements=((3, "dan", "eve"),))))
    room.connect("eve", "dan")
    assert room.state.seats[3] == Seat(user="eve")
    room.play_out()
    assert not results(room)[0].absent and None not in results(room)[0].ranks


def test_a_table_that_is_ended_before_it_begins_says_who_had_not_come():
    room = event_table()
    room.wait(61)
    room.connect("bob")
    room.submit(Direct(Direction(closed=True)))
    room.wait(5)
    assert [(result.match, result.absent, result.closed) for result in results(room)] == [(None, (0,), True)]


def test_nobody_takes_a_move_back_against_bots_alone():
    room = event_table(table={"bots_replace_no_shows": True})
    room.connect("ann")
    room.wait(GRACE)
    room.play_until(lambda: room.model.match.can_take_back(0))
    assert room.refused("ann", "propose", what="takeback") == "vote.only-bots"


def test_added_time_holds_off_the_clock_and_a_forfeit_once_however_often_it_is_told():
    room = event_table()
    room.connect("ann", "bob")
    room.disconnect(room.mover)
    for seconds in (300, 300, 120):
        room.submit(Direct(Direction(added_seconds=seconds)))
    room.load()
    room.wait(299)
    assert room.state.status == "playing" and not room.state.time_outs
    room.wait(1)
    assert results(room)[0].absent


@pytest.mark.parametrize("rules", TABLES, ids=lambda rules: rules["game"])
def test_every_table_reports_one_result_with_nobody_helping(rules):
    for seed in range(8):
        dice, direction = Random(seed), Direction()
        room = event_table(
            seed=seed, table={"bots_replace_no_shows": seed % 2 == 1, "deal_limit": 1}, **rules
        )
        users = [*room.state.people, "eve"]
        for _ in range(40):
            user, seats = dice.choice(users), [seat.user for seat in room.state.seats]
            room.connect(user) if dice.random() < 0.8 else room.disconnect(user)
            type, fields = dice.choice(
                [
                    (dice.choice([plain for plain in PLAIN if plain != "resign"]), {}),
                    (dice.choice(["sit", "bot", "clear"]), {"seat": 0}),
                    ("configure", {"clock": None}),
                    ("propose", {"what": dice.choice(QUESTIONS), "seat": dice.randrange(2)}),
                    ("vote", {"id": room.state.proposal.id if room.state.proposal else 0, "agree": True}),
                ]
            )
            with suppress(Refused):
                room.do(user, type, **fields)
            assert [seat.user for seat in room.state.seats] == seats and not room.state.adjourned
            if (chance := dice.random()) < 0.03:
                direction = direction.but(added_seconds=direction.added_seconds + 60, closed=chance < 0.01)
                room.submit(Direct(direction))
            elif chance < 0.04:
                room.submit(DeleteUser(user))
            elif chance < 0.07:
                room.restart(100)
            room.wait(dice.choice([0, 1, 20]))
        room.wait(3600)
        assert len(results(room)) == 1 and room.changes.count("start") <= 1
        assert room.steps[-1].due_at is None
