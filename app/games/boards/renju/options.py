from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Msg, Options, Refused, text
from app.engine.boards import BLACK, WHITE, Colour
from app.games.boards.renju.grid import grid_of
from app.games.boards.renju.position import Position, Rule
from app.games.boards.setup import LONGEST_SETUP, read_setup


class RenjuOptions(Options):
    seats = (2,)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "free": {"opening": "free"},
        "taraguchi": {"opening": "taraguchi"},
        "old": {"size": 19},
        "gomoku": {"rule": "exact", "opening": "free"},
        "swap2": {"rule": "exact", "opening": "swap2"},
        "freestyle": {"rule": "freestyle", "opening": "free"},
    }

    size: Literal[15, 19] = 15
    rule: Rule = "renju"
    fouls: Literal["refused", "lose"] = "refused"
    opening: Literal["centre", "free", "swap2", "taraguchi"] = "centre"
    position: str = text(LONGEST_SETUP)  # set-up stones, which take the opening's place

    def objection(self, players: int) -> Msg | None:
        if not self.position:
            return None
        try:
            position, _ = self.first_position()
        except Refused as refused:
            return refused.reason
        if not position.empty or position.winning_line(BLACK) or position.winning_line(WHITE):
            return Msg("clash.position-over")
        return None

    def irrelevant(self, players: int) -> set[str]:
        unused = {"opening" if self.position else "position"}
        return unused if self.rule == "renju" else unused | {"fouls"}

    def first_position(self) -> tuple[Position, Colour]:
        """With the colour to move."""
        grid = grid_of(self.size)
        setup = read_setup(self.position, grid.geometry)
        return Position(grid, self.rule, grid.bits(setup.black), grid.bits(setup.white)), setup.to_move
