"""What a colour could make with its next stone, and what would stop it."""

from app.engine.boards import Colour
from app.games.boards.renju.grid import Bit, Bits, each
from app.games.boards.renju.position import Position


class Threats:
    """Its sets name the empty points at which a stone would make such a line, forbidden ones included."""

    __slots__ = ("_colour", "_doubles", "_position", "_spans", "fives", "fours")

    def __init__(self, position: Position, colour: Colour) -> None:
        self._position, self._colour, self._spans = position, colour, position.spans(colour)
        fives = fours = doubles = 0
        for spans in self._spans:
            if spans.four:
                fives |= spans.points(spans.four)
            if spans.three:
                points = spans.points(spans.three)
                doubles |= fours & points | spans.shared_points(spans.three)
                fours |= points
        empty = position.empty
        self.fives, self.fours, self._doubles = fives & empty, fours & empty, doubles & empty

    def threes(self) -> tuple[Bits, Bits]:
        """For a three, and for two at once."""
        once = twice = 0
        for spans in self._spans:
            points = spans.inner_points(spans.two & spans.open)
            twice |= once & points
            once |= points
        empty = self._position.empty
        return once & empty, twice & empty

    def completions(self, point: Bit) -> Bits:
        """Where the fours that a stone here makes would become fives."""
        points = 0
        for spans in self._spans:
            if spans.three:
                points |= spans.points(spans.three & spans.through(point))
        return points & self._position.empty & ~point

    def forks(self) -> list[Bit]:
        """The lawful stones that leave two ways to a five: a straight four, or two fours."""
        return [
            point
            for point in each(self._doubles)
            if self.completions(point).bit_count() > 1 and not self._position.foul(self._colour, point)
        ]

    def blocks(self, forks: list[Bit]) -> Bits:
        """The points at which one stone of the opponent's spoils all of these."""
        blocks = self._position.empty
        for fork in forks:
            completions = self.completions(fork)
            blocks &= fork | completions if completions.bit_count() == 2 else fork
        return blocks
