"""What Black may not make."""

from typing import Literal, TypeAlias

from app.games.boards.renju.grid import Bit, Bits, Grid, each
from app.games.boards.renju.spans import spans_of

Foul: TypeAlias = Literal["overline", "double-four", "double-three"]


def foul_at(grid: Grid, black: Bits, empty: Bits, point: Bit) -> Foul | None:
    """What a black stone on this empty point would be, if it is forbidden."""
    verdict = _judge(grid, black | point, empty ^ point, point)
    return None if verdict == "five" else verdict


def forbidden_points(grid: Grid, black: Bits, empty: Bits) -> dict[Bit, Foul]:
    suspects = each(_suspects(grid, black, empty))
    return {point: foul for point in suspects if (foul := foul_at(grid, black, empty, point))}


def _judge(grid: Grid, black: Bits, empty: Bits, stone: Bit) -> Foul | Literal["five"] | None:
    """The stone is already among `black`."""
    is_overline, fours, threes = False, 0, []
    for step, ray in zip(grid.steps, grid.rays[stone], strict=True):
        if (black & ray).bit_count() < 3:
            continue
        spans = spans_of(black, empty, step, exact=True)
        here = spans.through(stone)
        if spans.five & here:
            return "five"
        is_overline = is_overline or bool(_unbroken(black, step) & here)
        if with_four := spans.four & here:
            fours += (with_four & ~(with_four >> step)).bit_count()  # a straight four is two spans, one apart
        elif with_three := spans.three & spans.open & here:
            threes.append(spans.inner_points(with_three) & empty)
    if is_overline:
        return "overline"
    if fours > 1:
        return "double-four"
    return "double-three" if _two_are_real(grid, black, empty, threes) else None


def _two_are_real(grid: Grid, black: Bits, empty: Bits, threes: list[Bits]) -> bool:
    """A three is given by the points that would make it a straight four, and is real if one is playable."""
    real = 0
    for judged, points in enumerate(threes):
        if real == 2 or real + len(threes) - judged < 2:
            break
        real += any(_judge(grid, black | point, empty ^ point, point) is None for point in each(points))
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
