"""The stones on the board, under one of the three rules."""

from typing import Literal, NamedTuple, TypeAlias

from app.engine.boards import BLACK, Colour, other
from app.games.boards.renju.fouls import Foul, forbidden_points, foul_at
from app.games.boards.renju.grid import Bit, Bits, Grid
from app.games.boards.renju.spans import Spans, spans_of

Rule: TypeAlias = Literal["renju", "exact", "freestyle"]


class Position(NamedTuple):
    grid: Grid
    rule: Rule
    black: Bits = 0
    white: Bits = 0

    @property
    def empty(self) -> Bits:
        return self.grid.whole ^ self.black ^ self.white

    @property
    def stone_count(self) -> int:
        return (self.black | self.white).bit_count()

    def stones(self, colour: Colour) -> Bits:
        return self.black if colour == BLACK else self.white

    def with_stone(self, colour: Colour, point: Bit) -> "Position":
        grid, rule, black, white = self
        if colour == BLACK:
            return Position(grid, rule, black | point, white)
        return Position(grid, rule, black, white | point)

    def can_foul(self, colour: Colour) -> bool:
        return colour == BLACK and self.rule == "renju"

    def foul(self, colour: Colour, point: Bit) -> Foul | None:
        return foul_at(self.grid, self.black, self.empty, point) if self.can_foul(colour) else None

    def forbidden(self, colour: Colour) -> dict[Bit, Foul]:
        return forbidden_points(self.grid, self.black, self.empty) if self.can_foul(colour) else {}

    def spans(self, colour: Colour) -> list[Spans]:
        own, empty, exact = self.stones(colour), self.empty, self.rule == "exact" or self.can_foul(colour)
        return [spans_of(own, empty, step, exact=exact) for step in self.grid.steps]

    def winning_line(self, colour: Colour) -> Bits:
        """A five, or an overline where that wins; one of them, if a stone has made several."""
        return next((spans.points(spans.five) for spans in self.spans(colour) if spans.five), 0)

    def twins(self, colour: Colour, point: Bit) -> Bits:
        """The points, this among them, whose stone would give the same position but for symmetry."""
        own, others, twins = self.stones(colour), self.stones(other(colour)), 0
        images = zip(self.grid.images(own | point), self.grid.images(others), strict=True)
        for own_image, others_image in images:
            if others_image == others and own_image & own == own:
                twins |= own_image ^ own
        return twins
