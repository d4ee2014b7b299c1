"""The board's points as the bits of a number, so that one shift looks along every line at once."""

from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from string import ascii_lowercase
from typing import Any, TypeAlias

from app.engine.boards import Geometry, Point

Bits: TypeAlias = int  # a set of points
Bit: TypeAlias = int  # a set of one

_STARS = {
    15: ("d4", "l4", "h8", "d12", "l12"),
    19: ("d4", "j4", "p4", "d10", "j10", "p10", "d16", "j16", "p16"),
}


def each(points: Bits) -> Iterator[Bit]:
    while points:
        lowest = points & -points
        yield lowest
        points ^= lowest


class Grid:
    def __init__(self, size: int) -> None:
        self.size = size
        rows = tuple(str(row) for row in range(size, 0, -1))
        self.geometry = Geometry(tuple(ascii_lowercase[:size]), rows, _STARS[size])
        self._width = size + 1  # a bit that is no point ends each row, so that no line wraps round
        self.steps = (1, self._width, self._width + 1, self._width - 1)
        self.bit = {name: self._at(*divmod(index, size)) for name, index in self.geometry.index.items()}
        self.name = {bit: name for name, bit in self.bit.items()}
        self.whole = sum(self.name)

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (self.size,)

    def bits(self, names: Iterable[Point]) -> Bits:
        return sum(self.bit[name] for name in names)

    def names(self, points: Bits) -> list[Point]:
        """Row by row, which takes a line from end to end."""
        return [self.name[point] for point in each(points)]

    def square(self, side: int) -> Bits:
        """The central square with so many points to a side."""
        across = range((self.size - side) // 2, (self.size + side) // 2)
        return sum(self._at(row, column) for row in across for column in across)

    def images(self, points: Bits) -> list[Bits]:
        """The set under each of the board's eight rotations and reflections."""
        images, last = [0] * 8, self.size - 1
        for point in each(points):
            row, column = self._place(point)
            mirrored = [(r, c) for r in (row, last - row) for c in (column, last - column)]
            for number, place in enumerate([*mirrored, *((c, r) for r, c in mirrored)]):
                images[number] |= self._at(*place)
        return images

    def from_centre(self, point: Bit) -> int:
        """The square of the distance."""
        row, column = self._place(point)
        return (row - self.size // 2) ** 2 + (column - self.size // 2) ** 2

    @cached_property
    def rays(self) -> dict[Bit, tuple[Bits, ...]]:
        """For each point and each of the `steps`, the points that could share a five with it."""
        return {point: tuple(self._ray(point, step) for step in self.steps) for point in self.name}

    def _ray(self, point: Bit, step: int) -> Bits:
        ray = point
        for _ in range(4):
            ray = (ray | ray << step | ray >> step) & self.whole
        return ray

    def _at(self, row: int, column: int) -> Bit:
        return 1 << row * self._width + column

    def _place(self, point: Bit) -> tuple[int, int]:
        return divmod(point.bit_length() - 1, self._width)


@cache
def grid_of(size: int) -> Grid:
    return Grid(size)
