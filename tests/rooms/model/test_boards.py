"""What a room does for a game on a board: colours, endings, takebacks, and the time for marking the dead."""

import pytest

from app.engine.clock import NEGOTIATION_SECONDS
from app.protocol.state import DAY
from app.protocol.writes import RowScored
from app.rooms.model import turns
from app.rooms.model.commands.starting import fixed_dealer
from tests.rooms.model.simulation import Simulation


def go(**rules):
    return Simulation.playing("go", "ann bob", **rules)


def play(room, *moves, by=None):
    for move in moves:
        room.do(by or room.mover, "move", move=move, seq=room.model.seq)


def marking(**rules):
    room = go(**rules)
    play(room, "place c3", "place g7", "pass", "pass")
    assert room.game.negotiation is not None
    return room


def test_friends_choose_colours_by_their_seats_and_a_rematch_changes_them():
    for seed in range(4):
        room = go(seed=seed)
        assert room.mover == "ann"
        for black in ("bob", "ann"):
            room.do("ann", "resign")
            assert 1 - fixed_dealer(room.state) == room.seat(black)
            room.do("ann", "rematch")
            assert room.mover == black


def test_strangers_get_their_colours_by_lot():
    def first(seed):
        room = Simulation("go", seed=seed, public=True)
        room.connect("ann", "bob")
        room.do("bob", "sit", seat=1)
        room.do("ann", "start")
        return room.mover

    assert {first(seed) for seed in range(8)} == {"ann", "bob"}


def resign(room):
    room.do("ann", "resign")


def agree_a_draw(room):
    room.do("ann", "propose", what="draw")
    room.agree("bob")


@pytest.mark.parametrize(
    ("end", "reason", "winners", "scores"),
    [
        (resign, "resigned", [1], [0, 1]),
        (agree_a_draw, "agreed", [0, 1], [0, 0]),
        (lambda room: room.wait(61), "time", [0], [1, 0]),
    ],
)
def test_a_game_that_the_room_ends_has_its_row(end, reason, winners, scores):
    room = go(bank={"seconds": 60})
    play(room, "place c3")
    end(room)
    assert (room.state.outcome.reason, room.state.outcome.winners) == (reason, winners)
    [row] = [write.row for step in room.steps for write in step.writes if isinstance(write, RowScored)]
    assert (row["scores"], row["notes"]) == (scores, [{"id": f"ended.{reason}"}])
    room.load()
    assert room.game.totals == scores


def test_an_abandoned_game_has_no_row():
    room = go()
    room.do("ann", "propose", what="abandon")
    room.agree("bob")
    assert (room.state.ended, room.game.sheet) == ("abandoned", [])


def test_somebody_who_is_away_has_not_agreed_to_a_draw():
    room = go()
    room.disconnect("bob")
    room.wait(70)
    room.do("ann", "propose", what="draw")
    room.wait(70)
    assert room.state.status == "playing"


def test_moves_can_be_taken_back_one_after_another_to_the_start():
    room, boards = Simulation.playing("shogi", "ann bob"), []
    for _ in range(45):  # past two snapshots
        boards.append(room.game.view(0))
        play(room, room.random.choice(room.game.legal()[room.game.waiting()[0]]))
    for board in reversed(boards):
        waiter = room.mover
        room.do({"ann": "bob", "bob": "ann"}[waiter], "propose", what="takeback")
        room.agree(waiter)
        assert room.game.view(0) == board


@pytest.mark.parametrize(
    ("rules", "seconds"),
    [
        ({"clock": 30}, 30),
        ({"bank": {"seconds": 20, "increment": 5}}, NEGOTIATION_SECONDS),
        ({"slow": True, "clock": DAY}, DAY),
    ],
)
def test_marking_has_one_deadline_after_which_play_resumes_for_good(rules, seconds):
    room = marking(**rules)
    banks = room.model.match.clocks.reserves(room.now)
    room.wait(seconds - 2)
    play(room, "mark c3", "agree", by="bob")
    room.load()
    room.wait(1)
    assert room.game.negotiation is not None
    room.wait(1)
    assert (room.game.negotiation, room.state.time_outs, room.state.status) == (None, (), "playing")
    assert room.model.match.clocks.reserves(room.now) == banks
    play(room, "pass", "pass")
    assert room.state.outcome.reason == "played"


def test_with_no_clock_marking_waits():
    room = marking()
    room.wait(DAY)
    assert room.game.negotiation is not None


def test_an_outage_is_given_back_to_marking():
    room = marking(clock=30)
    room.wait(20)
    room.restart(600)
    room.connect("ann", "bob")
    room.wait(9)
    assert room.game.negotiation is not None
    room.wait(1)
    assert room.game.negotiation is None


def test_nobody_agrees_to_marks_that_they_have_not_seen():
    room = marking()
    seen = room.model.seq
    play(room, "mark c3", "agree", by="bob")
    room.refused("ann", "move", move="agree", seq=seen)
    assert room.state.status == "playing"
    play(room, "agree", by="ann")
    assert room.state.outcome.winners == [1]


def test_both_may_agree_at_once():
    room = marking()
    seen = room.model.seq
    for user in ("ann", "bob"):
        room.do(user, "move", move="agree", seq=seen)
    assert room.state.status == "over"


def test_a_slow_room_awaits_only_who_has_not_agreed():
    room = marking(slow=True)
    assert set(turns.awaited(room.model)) == {0, 1}
    play(room, "agree", by="ann")
    assert turns.awaited(room.model) == (1,)
