"""Clocks, banks, forfeits and outages."""

import pytest

from app.engine.clock import Reserve
from app.protocol.writes import MatchEnded
from tests.rooms.model.simulation import Simulation

PASSING = {"passing": "left"}


def time_left(room, user):
    return room.model.match.clocks.deadlines()[room.seat(user)] - room.now


def ending(room):
    [end] = [write for step in room.steps for write in step.writes if isinstance(write, MatchEnded)]
    return end


def test_a_public_table_always_has_a_clock_or_a_bank():
    room = Simulation(public=True, clock=None)
    assert room.state.clock == 45
    room.do("ann", "configure", bank={"seconds": 300})
    assert (room.state.clock, room.state.bank.seconds) == (None, 300)
    room.do("ann", "configure", bank=None)
    assert (room.state.clock, room.state.bank) == (45, None)
    assert room.refused("ann", "configure", clock=5, bank={"seconds": 5}) == "room.clock-or-bank"


@pytest.mark.parametrize("public", [False, True])
def test_nothing_but_a_move_ends_a_deadline(public):
    room, slow, other = Simulation.duel(clock=30, public=public)
    room.wait(10)
    room.do(slow, "back")
    room.do(slow, "propose", what="abandon")
    room.do(other, "vote", id=room.state.proposal.id, agree=False)
    room.disconnect(slow, other)
    room.wait(5)
    room.load()
    room.connect(slow, other)
    assert time_left(room, slow) == 15


@pytest.mark.parametrize("escape", [lambda room, user: room.do(user, "back"), Simulation.connect])
def test_coming_back_after_a_time_out_does_not_keep_the_bot_from_that_move(escape):
    room, slow, _ = Simulation.duel(clock=5)
    room.wait(4.5)
    room.wait(0.5)
    escape(room, slow)
    room.wait(1)
    assert room.changes[-3:] == ["time-out", "back", "move"]
    assert room.state.seats[room.seat(slow)].bot is None


def test_in_public_a_bot_makes_the_one_move_and_the_third_time_out_forfeits():
    room, slow, other = Simulation.duel(public=True)
    while room.state.status == "playing":
        room.wait(1) if room.mover == slow else room.move(other)
    assert (room.changes.count("time-out"), room.changes[-1]) == (2, "forfeit")
    assert [step.entry.seat for step in room.steps if step.entry.by_bot] == [room.seat(slow)] * 2
    assert ending(room).record["outcome"] == {"reason": "forfeit", "winners": [room.seat(other)]}


def test_two_minutes_away_forfeit_with_nobody_connected():
    room, mover, first_to_go = Simulation.duel(public=True, clock=600)
    room.disconnect(first_to_go)
    room.wait(10)
    room.disconnect(mover)
    room.wait(109.9)
    assert room.state.status == "playing"
    room.wait(0.1)
    assert (room.state.outcome.reason, room.state.outcome.winners) == ("forfeit", [room.seat(mover)])


def test_nobody_forfeits_for_time_in_which_they_could_not_be_seen():
    room, _, absent = Simulation.duel(public=True, clock=6000)
    room.disconnect(absent)
    room.wait(100)
    room.site.presence_known_since = None
    room.wait(1000)
    room.site.presence_known_since = room.now
    room.wait(119)
    assert room.state.status == "playing"
    room.wait(1)
    assert room.state.outcome.reason == "forfeit"


def test_after_a_restart_with_nobody_back_it_is_whoever_holds_up_the_table_who_forfeits():
    room, _, other = Simulation.duel(public=True, clock=6000)
    room.restart(3600)
    room.wait(120)
    assert room.state.outcome.winners == [room.seat(other)]


@pytest.mark.parametrize("limit", [{"clock": 30}, {"bank": {"seconds": 30}}])
def test_an_outage_is_given_back_once(limit):
    room, slow, _ = Simulation.duel(public=True, **limit)
    room.wait(12)
    room.restart(3600)
    room.load()
    room.wait(0)
    assert (time_left(room, slow), room.changes.count("time-back")) == (18, 1)


def test_a_bank_is_spent_and_topped_up_and_running_out_forfeits_among_friends_too():
    room, first, second = Simulation.duel(bank={"seconds": 60, "increment": 5})
    room.wait(20)
    room.do(first, "move", move="pass", seq=room.model.seq)
    room.wait(7)
    reserves = room.model.match.clocks.reserves(room.now)
    assert (reserves[room.seat(first)], reserves[room.seat(second)]) == (Reserve(45, 0), Reserve(53, 0))
    room.disconnect(first, second)
    room.wait(53)
    assert (room.state.outcome.reason, room.state.outcome.winners) == ("time", [room.seat(first)])


@pytest.mark.parametrize(("thought", "left"), [(12, 15), (16, 10), (24, 5)])
def test_a_byoyomi_period_is_lost_only_when_it_is_overrun(thought, left):
    room, first, second = Simulation.duel(bank={"seconds": 10, "byoyomi": 5, "periods": 3})
    room.wait(thought)
    for user in (first, second):
        room.do(user, "move", move="pass", seq=room.model.seq)
    assert time_left(room, first) == left


def test_a_bank_runs_for_every_seat_that_is_waited_for():
    room = Simulation.playing(options=PASSING, bank={"seconds": 60})
    room.wait(25)
    assert [reserve.seconds for reserve in room.model.match.clocks.reserves(room.now)] == [35] * 4


def test_an_adjournment_stops_the_clock_where_it_stood():
    room, slow, other = Simulation.duel(bank={"seconds": 60})
    room.wait(20)
    room.do(slow, "propose", what="adjourn")
    room.agree(other)
    room.wait(5000)
    room.restart(5000)
    room.connect(other)
    room.do(other, "resume")
    assert time_left(room, slow) == 40


def test_a_friendly_clock_waits_for_friends_who_have_all_gone():
    room, slow, other = Simulation.duel(clock=30)
    room.wait(10)
    room.disconnect(slow, other)
    room.wait(86_400)
    room.connect(slow)
    assert time_left(room, slow) == 20


def test_resigning_before_a_first_move_counts():
    room, quitter, other = Simulation.duel(public=True)
    room.do(quitter, "resign")
    end = ending(room)
    assert (end.status, end.outcome.reason, end.outcome.winners) == ("over", "resigned", [room.seat(other)])
    assert room.state.match.rated


def test_a_partners_forfeit_is_the_sides():
    room = Simulation.playing("deberts", players=4)
    room.do("cat", "resign")
    assert room.state.outcome.ranks == (1, 0, 1, 0)


@pytest.mark.parametrize("seed", range(6))
def test_with_more_sides_a_bot_finishes_the_seat_and_it_is_last_whatever_it_scores(seed):
    room = Simulation.playing(public=True, options={"target": 1}, totals=[0, 0, 50, 0], seed=seed)
    room.do("bob", "resign")
    assert room.refused("bob", "back") == room.refused("bob", "resign") == "room.forfeited"
    room.connect("bob")
    room.play_out()
    outcome = room.state.outcome
    assert (outcome.reason, outcome.ranks[1]) == ("played", 3)
    assert room.game.winners == outcome.winners == ending(room).record["outcome"]["winners"]


def test_a_match_ends_when_its_last_person_resigns():
    room = Simulation.playing(people="ann")
    room.do("ann", "resign")
    assert (room.state.outcome.reason, room.state.outcome.ranks[0]) == ("resigned", 3)
