"""What is done for a long match grows no faster than the match. These count work, and time nothing."""

import pytest
from pydantic import ValidationError

from app.engine.audience import REPLAY
from app.engine.cards.game import MOVES_BETWEEN_SNAPSHOTS
from app.engine.records.record import Record
from app.rooms.live.frames import MOST_MISSED
from app.texts import Reader
from app.web.views.charts import MOST_POINTS, line_chart
from app.web.views.sheets import Sheet
from tests.rooms.model.simulation import Simulation

DEAL = 52  # moves


@pytest.fixture
def room():
    room = Simulation.playing(options={"target": 1001})
    room.play_until(lambda: len(room.model.match.moves) == 12 * DEAL + 1)
    return room


@pytest.fixture
def applied(room, monkeypatch):
    """The moves that any game of the room's kind makes from now on."""
    moves, apply = [], type(room.game).apply
    monkeypatch.setattr(
        type(room.game), "apply", lambda game, *move: moves.append(move) or apply(game, *move)
    )
    return moves


def test_a_takeback_plays_only_the_last_deals_again(room, applied):
    before, mover = room.game.view(REPLAY), room.mover
    for _ in range(2):
        room.move()
        applied.clear()
        room.do(mover, "propose", what="takeback")
        room.agree(*{"ann", "bob", "cat", "dan"} - {mover})
        assert room.game.view(REPLAY) == before
        assert 0 < len(applied) < MOVES_BETWEEN_SNAPSHOTS + DEAL
        room.wait(61)
    room.play_until(lambda: room.game.deals == 15)
    table, record = room.game.view(REPLAY), room.model.match.record()
    from_the_start = room.model.match.game_after(0)
    for move in room.model.match.moves:
        from_the_start.apply(*move)
    assert from_the_start.view(REPLAY) == table
    room.load()
    assert (room.game.view(REPLAY), room.model.match.record()) == (table, record)


def test_so_does_showing_what_somebody_missed(room, applied):
    match = room.model.match
    for _ in range(2):
        applied.clear()
        seen = len(match.moves) - MOST_MISSED
        game = match.game_after(seen)
        assert 0 < len(applied) < MOVES_BETWEEN_SNAPSHOTS + DEAL
        for move in match.moves[seen:]:
            game.apply(*move)
        assert game.view(REPLAY) == room.game.view(REPLAY)


def test_a_sheets_rows_are_gone_through_once_to_see_who_played_them():
    class Rows(list):
        passes = 0

        def __iter__(self):
            self.passes += 1
            return super().__iter__()

    ann, bob, cat = ({"user": name, "name": name, "bot": None} for name in ("Ann", "Bob", "Cat"))
    listed = [{"holders": [[ann], [bob]]}] * 50 + [{"holders": [[], []]}, {"holders": [[ann], [cat]]}]
    sheet = Sheet(Reader("en"), ["Ann", "Bob / Cat"], [[0], [1]], [0, 0], Rows(listed))
    named = [[sheet.played_by(row, side) for side in sheet.sides] for row in listed]
    assert named == [[[], ["Bob"]]] * 50 + [[[], []], [[], ["Cat"]]]
    assert sheet.rows.passes == 1


@pytest.mark.parametrize(("rows", "points"), [(1, 1), (2, 2), (MOST_POINTS, MOST_POINTS), (1001, 251)])
def test_a_long_chart_is_thinned_and_keeps_its_ends(rows, points):
    [line] = line_chart([("Ann", range(rows))], [""] * rows).lines
    assert len(line.points) == points
    assert (line.points[0], line.points[-1][0], line.last) == ((0, 100), 100 if rows > 1 else 0, rows - 1)


@pytest.mark.parametrize(
    "fields",
    [
        {"moves": [[None, "pass"]] * 99},
        {"decks": [None] * 99},
        {"totals": [None] * 99},
        {"outcome": {"reason": "played", "winners": [None] * 99}},
    ],
)
def test_a_records_list_is_checked_only_as_far_as_its_first_fault(fields):
    with pytest.raises(ValidationError) as invalid:
        Record.model_validate({"game": "durak", "players": 2, **fields})
    assert invalid.value.error_count() == 1
