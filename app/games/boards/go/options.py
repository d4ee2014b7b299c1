"""Go's house rules, and the position that they start from."""

from typing import ClassVar, Literal

from app.engine import Msg, Options, Refused, in_halves, text
from app.engine.boards import WHITE
from app.games.boards.go.board import Board
from app.games.boards.go.grid import grid_of, handicap_points
from app.games.boards.setup import LONGEST_SETUP, Setup, read_setup

MOST_KOMI = 400
HANDICAP_KOMI = 0.5  # just enough to rule out a draw


class GoOptions(Options):
    seats = (2,)
    presets: ClassVar = {
        "nine": {},
        "thirteen": {"size": 13},
        "nineteen": {"size": 19},
        "chinese": {"size": 19, "counting": "chinese", "komi": 7.5},
        "capture": {"goal": "capture"},
    }

    size: Literal[9, 13, 19] = 9
    counting: Literal["japanese", "chinese"] = "japanese"
    komi: float = in_halves(-MOST_KOMI, MOST_KOMI, default=6.5)
    handicap: Literal[0, 2, 3, 4, 5, 6, 7, 8, 9] = 0
    goal: Literal["territory", "capture"] = "territory"
    position: str = text(LONGEST_SETUP)

    def objection(self, players: int) -> Msg | None:
        if self.handicap and self.position:
            return Msg("clash.position")
        try:
            board = self.first_board()
        except Refused as refused:
            return refused.reason
        for stones in (board.black, board.white):
            if smothered := board.grid.smothered(stones, board.occupied):
                return Msg("clash.no-liberty", point=board.grid.name(smothered).upper())
        return None

    def irrelevant(self, players: int) -> set[str]:
        idle = {"counting", "komi"} if self.goal == "capture" else set()
        return idle if self.position else idle | {"position"}

    def suggestions(self) -> dict[str, object]:
        return {"komi": HANDICAP_KOMI} if self.handicap else {}

    def setup(self) -> Setup:
        if self.handicap:
            return Setup(black=tuple(handicap_points(self.size, self.handicap)), to_move=WHITE)
        return read_setup(self.position, grid_of(self.size).geometry)

    def first_board(self) -> Board:
        setup, grid = self.setup(), grid_of(self.size)
        return Board(self.size, grid.points(setup.black), grid.points(setup.white))
