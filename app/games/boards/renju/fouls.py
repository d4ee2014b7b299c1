"""What Black may not make."""

from typing import Literal, TypeAlias

from app.games.boards.renju.grid import Bit, Bits, Grid, each
from app.games.boards.renju.spans import spans_of

Foul: TypeAlias = Literal["overline", "double-four", "double-three"]

# Whether a three is real can hang on other threes without end, and a lattice of stones laid out for the
# purpose would take seconds. So many double threes are looked into for one board; any more count as real.
MOST_NESTED = 200


def foul_at(grid: Grid, black: Bits, empty: Bits, point: Bit) -> Foul | None:
    """What a black stone on this empty point would be, if it is forbidden."""
    return _Judge(grid).foul(black, empty, point)


def forbidden_points(grid: Grid, black: Bits, empty: Bits) -> dict[Bit, Foul]:
    judge, suspects = _Judge(grid), each(_suspects(grid, black, empty))
    return {point: foul for point in suspects if (foul := judge.foul(black, empty, point))}


class _Judge:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._nested = 0

    def foul(self, black: Bits, empty: Bits, point: Bit) -> Foul | None:
        verdict = self._verdict(black, empty, point, is_nested=False)
        return None if verdict == "five" else verdict

    def _verdict(
        self, black: Bits, empty: Bits, point: Bit, *, is_nested: bool
    ) -> Foul | Literal["five"] | None:
        black, empty = black | point, empty ^ point
        is_overline, fours, threes = False, 0, []
        for step, ray in zip(self._grid.steps, self._grid.rays[point], strict=True):
            if (black & ray).bit_count() < 3:
                continue
            spans = spans_of(black, empty, step, exact=True)
            here = spans.through(point)
            if spans.five & here:
                return "five"
            is_overline = is_overline or bool(_unbroken(black, step) & here)
            if with_four := spans.four & here:
                fours += (with_four & ~(with_four >> step)).bit_count()  # a straight four has two spans
            elif with_three := spans.three & spans.open & here:
                threes.append(spans.inner_points(with_three) & empty)
        if is_overline:
            return "overline"
        if fours > 1:
            return "double-four"
        if len(threes) < 2:
            return None
        self._nested += is_nested
        if is_nested and self._nested > MOST_NESTED:
            return "double-three"
        return "double-three" if self._two_are_real(black, empty, threes) else None

    def _two_are_real(self, black: Bits, empty: Bits, threes: list[Bits]) -> bool:
        """A three is given as the points that would make it a straight four. One must be playable."""
        real = 0
        for judged, points in enumerate(threes):
            if real == 2 or real + len(threes) - judged < 2:
                break
            real += any(self._verdict(black, empty, point, is_nested=True) is None for point in each(points))
        return real == 2


def _suspects(grid: Grid, black: Bits, empty: Bits) -> Bits:
    """Every forbidden point, and few others."""
    suspects = fours = threes = 0
    for step in grid.steps:
        spans = spans_of(black, empty, step, exact=True)
        to_four, to_three = spans.points(spans.three), spans.inner_points(spans.two & spans.open)
        any_length = spans_of(black, empty, step, exact=False)
        to_overline = spans.points(any_length.four & ~spans.four)
        suspects |= to_overline | spans.shared_points(spans.three) | fours & to_four | threes & to_three
        fours |= to_four
        threes |= to_three
    return suspects & empty


def _unbroken(stones: Bits, step: int) -> Bits:
    """The first point of each five stones in a line, whatever lies beyond them."""
    pairs = stones & stones >> step
    return pairs & pairs >> 2 * step & stones >> 4 * step
