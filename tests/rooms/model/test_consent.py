"""Votes: absence is never consent, and no table is left with no way forward."""

import pytest

from app.engine.cards.game import CardGame
from tests.rooms.model.simulation import Simulation

DAY = 86_400
PASSING = {"passing": "left"}


@pytest.mark.parametrize("what", ["abandon", "adjourn"])
@pytest.mark.parametrize("gone_for", [0.2, 61])
def test_a_public_match_is_not_stopped_while_a_player_is_gone(what, gone_for):
    room, leader, other = Simulation.duel(public=True, clock=600)
    room.disconnect(leader)
    room.wait(gone_for)
    room.do(other, "propose", what=what)
    room.wait(58)
    assert (room.state.is_running, room.state.proposal.voters) == (True, (leader,))


@pytest.mark.parametrize("what", ["reclaim", "substitute", "bot"])
def test_nobody_else_plays_a_public_seat(what):
    room = Simulation.playing("deberts", "ann bob", players=2, public=True, clock=600)
    room.connect("eve")
    room.disconnect("bob")
    room.wait(61)
    assert (
        room.refused("ann" if what == "bot" else "eve", "propose", what=what, seat=1) == "vote.not-in-public"
    )
    assert room.refused("ann", "propose", what="bot", seat=0) == "vote.not-in-public"


def test_a_takeback_needs_the_yes_of_somebody_for_whom_a_bot_stands_in():
    room = Simulation.playing(people="ann bob")
    room.disconnect("bob")
    room.wait(60)
    room.do("ann", "propose", what="bot", seat=1)
    room.wait(4)
    room.move("ann")
    room.do("ann", "propose", what="takeback")
    room.wait(60)
    assert "takeback" not in room.changes
    assert room.state.decision.result == "lapsed"


def test_a_vote_lapses_after_a_minute_and_says_so_to_those_who_come_later():
    room, asker, voter = Simulation.duel()
    room.do(asker, "propose", what="abandon")
    room.wait(5)
    room.disconnect(voter)
    room.wait(54)
    assert room.refused(asker, "propose", what="adjourn") == "vote.one-at-a-time"
    room.wait(1)
    room.load()
    decision = room.state.decision
    assert (decision.what, decision.by, decision.result) == ("abandon", asker, "lapsed")
    assert room.allowed(asker).propose.adjourn


def test_a_vote_is_judged_again_when_somebody_goes_or_comes():
    room = Simulation.playing()
    room.disconnect("dan")
    room.wait(60)
    room.disconnect("cat")
    room.wait(30)
    room.do("ann", "propose", what="adjourn")
    assert room.state.proposal.voters == ("bob", "cat")
    room.connect("dan")
    assert room.state.proposal.voters == ("bob", "cat", "dan")
    room.agree("bob", "dan")
    room.wait(29)
    assert not room.state.adjourned
    room.wait(1)
    assert room.state.adjourned


def test_a_watchers_request_is_not_granted_by_its_voters_going_away():
    room = Simulation.playing(people="ann")
    room.connect("eve")
    room.do("eve", "propose", what="substitute", seat=1)
    room.disconnect("ann")
    room.wait(120)
    assert room.seat("eve") is None


def test_a_watcher_cannot_keep_the_players_from_their_own_vote():
    room = Simulation.playing(people="ann bob")
    room.connect("eve")
    room.do("eve", "propose", what="substitute", seat=2)
    room.do("ann", "propose", what="adjourn")
    assert room.state.proposal.what == "adjourn"


def test_at_a_table_of_two_a_bot_may_stand_in_after_two_idle_minutes():
    room, idler, other = Simulation.duel()
    room.wait(119)
    assert room.refused(other, "propose", what="bot", seat=room.seat(idler)) == "vote.seat-is-played"
    assert room.allowed(other).propose.bot == (room.seat(other),)
    room.wait(1)
    assert room.allowed(other).propose.bot == (0, 1)
    room.do(other, "propose", what="bot", seat=room.seat(idler))
    room.wait(1)
    assert room.changes[-2:] == ["stand-in", "move"]


def test_anybody_may_adjourn_when_the_other_is_idle_but_not_abandon():
    room, _, other = Simulation.duel()
    room.wait(120)
    room.do(other, "propose", what="adjourn")
    room.do(other, "propose", what="abandon")
    assert (room.state.adjourned, room.state.status) == (True, "playing")


@pytest.mark.parametrize(("gone_for", "status"), [(DAY - 1, "playing"), (DAY, "over")])
def test_abandoning_needs_everybody_who_has_been_there_in_the_last_day(gone_for, status):
    room = Simulation.playing(people="ann bob")
    room.disconnect("ann", "bob")
    room.wait(gone_for)
    room.load()
    room.connect("bob")
    room.do("bob", "propose", what="abandon")
    assert room.state.status == status


@pytest.mark.parametrize("seated", [True, False])
def test_the_owner_can_end_a_match_whose_players_are_all_away(seated):
    room = Simulation("deberts", players=2)
    room.connect("ann", "bob", "cat")
    room.do("bob", "sit", seat=1)
    if not seated:
        room.do("ann", "place", user="cat", seat=0)
    room.do("ann", "start")
    room.disconnect("bob", "cat")
    room.wait(60)
    room.do("ann", "propose", what="abandon")
    assert room.state.outcome.reason == "abandoned"


def test_a_bot_that_one_asked_for_outlasts_a_reconnection():
    room = Simulation.playing(people="ann")
    room.do("ann", "propose", what="bot", seat=0)
    room.disconnect("ann")
    room.connect("ann")
    assert room.state.seats[0].bot
    room.do("ann", "back")
    assert not room.state.seats[0].bot


def test_the_hosts_old_tab_has_no_vote_but_ten_seconds_to_refuse():
    room = Simulation.playing(people="ann bob")
    room.connect("new")
    for refuses in (True, False):
        room.do("new", "propose", what="reclaim", seat=0)
        assert room.state.proposal.voters == ("bob",)
        room.agree("bob")
        room.wait(9.9)
        assert room.seat("new") is None
        if refuses:
            room.do("ann", "vote", id=room.state.proposal.id, agree=False)
    room.wait(0.2)
    assert (room.seat("new"), room.state.owner, room.state.person("ann")) == (0, "new", "new")


def test_an_old_browser_that_connects_during_the_vote_gets_its_ten_seconds():
    room = Simulation.playing(people="ann bob")
    room.disconnect("bob")
    room.connect("new")
    room.do("new", "propose", what="reclaim", seat=1)
    room.wait(30)
    room.connect("bob")
    room.agree("ann")
    room.wait(9)
    assert room.allowed("bob").decline


@pytest.mark.parametrize("old_tab", ["open", "closed"])
def test_a_reclaim_that_nobody_can_grant_is_not_offered(old_tab):
    room = Simulation.playing(people="ann")
    room.connect("new")
    if old_tab == "closed":
        room.disconnect("ann")
    assert room.allowed("new").propose.reclaim == ()
    assert room.refused("new", "propose", what="reclaim", seat=0) == "vote.nobody-to-ask"


def test_a_request_for_a_seat_ends_when_somebody_else_has_it():
    room = Simulation("deberts", players=4)
    room.connect("ann", "bob", "cat", "new")
    room.do("bob", "sit", seat=1)
    room.do("cat", "sit", seat=2)
    room.do("new", "propose", what="reclaim", seat=1)
    room.do("ann", "swap", seats=[1, 2])
    assert room.state.decision.result == "dropped"


def test_a_draw_is_agreed_only_in_a_game_that_can_be_drawn(monkeypatch):
    room, one, other = Simulation.duel(public=True)
    assert room.refused(one, "propose", what="draw") == "vote.no-draws"
    monkeypatch.setattr(CardGame, "can_be_drawn", True)
    room.do(one, "propose", what="draw")
    room.agree(other)
    assert (room.state.outcome.reason, room.game.winners) == ("agreed", [0, 1])


def test_a_host_who_has_resigned_can_still_call_a_bot_for_somebody_who_left():
    room = Simulation.playing("durak", "ann bob", players=3)
    room.do("ann", "resign")
    room.disconnect("bob")
    room.wait(60)
    room.do("ann", "propose", what="bot", seat=1)
    assert room.state.seats[1].bot
