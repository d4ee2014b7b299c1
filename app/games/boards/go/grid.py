"""Sets of points as the bits of an integer, so that a shift finds the neighbours of all of them at once."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import compress
from typing import TypeAlias

from app.engine.boards import Geometry, Point

Points: TypeAlias = int

COLUMNS = "abcdefghjklmnopqrst"  # no `i`

_DIGITS_TO_FLAGS = bytes.maketrans(b"01", b"\0\1")


class Grid:
    """Rows lie one after another inside a border of unused bits, which keeps a shift from wrapping round."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.stride = size + 1
        self.length = (size + 2) * self.stride + 1
        rows = [str(row) for row in range(size, 0, -1)]
        stars = handicap_points(size, 9 if size == 19 else 5)
        self.geometry = Geometry(COLUMNS[:size], rows, stars)
        self._names = [""] * self.length
        for number, point in enumerate(self.geometry.points):
            row, column = divmod(number, size)
            self._names[(row + 1) * self.stride + column + 1] = point
        self.bit = {point: 1 << index for index, point in enumerate(self._names) if point}
        self.all = self.points(self.bit)

    def points(self, names: Iterable[Point]) -> Points:
        return sum(self.bit[name] for name in set(names))

    def names(self, points: Points) -> list[Point]:
        return list(compress(self._names, _flags(points)))

    def name(self, points: Points) -> Point:
        """Of one of the points."""
        return self._names[points.bit_length() - 1]

    def indices(self, points: Points) -> list[int]:
        return list(compress(range(self.length), _flags(points)))

    def around(self, points: Points) -> Points:
        """Every point that is beside one of these."""
        return (points << 1 | points >> 1 | points << self.stride | points >> self.stride) & self.all

    def spread(self, points: Points, steps: int) -> Points:
        """Every point within so many steps of one of these."""
        for _ in range(steps):
            points |= self.around(points)
        return points

    def diagonal(self, points: Points) -> Points:
        sideways = (points << 1 | points >> 1) & self.all
        return (sideways << self.stride | sideways >> self.stride) & self.all

    def flood(self, seeds: Points, within: Points) -> Points:
        """The parts of `within` that hold a seed: a stone's chain, or an empty point's region."""
        stride, found, last = self.stride, seeds & within, 0
        while found != last:
            last = found
            found = (found | found << 1 | found >> 1 | found << stride | found >> stride) & within
        return found

    def parts(self, points: Points, touching: Points = -1) -> Iterator[Points]:
        """The chains or regions that these points make up: all, or those that hold a point of `touching`."""
        while seeds := points & touching:
            part = self.flood(seeds & -seeds, points)
            points ^= part
            yield part

    def liberties(self, chain: Points, occupied: Points) -> Points:
        return self.around(chain) & ~occupied

    def smothered(self, stones: Points, occupied: Points) -> Points:
        """The stones whose chains have no liberty."""
        return stones ^ self.flood(self.around(self.all ^ occupied), stones)

    def is_eye(self, point: Points, own: Points, foe: Points) -> bool:
        """Whether `own` surrounds an empty point, with too few of `foe` at its corners to make it false."""
        corners = self.diagonal(point)
        allowed = 1 if corners.bit_count() == 4 else 0
        return not self.around(point) & ~own and (corners & foe).bit_count() <= allowed

    def place(self, own: Points, foe: Points, point: Points) -> tuple[Points, Points] | None:
        """Both sides' stones after one of `own` goes on an empty point; none if that is suicide."""
        own |= point
        beside = self.around(point)
        for chain in self.parts(foe, beside):
            if not self.around(chain) & ~(own | foe):
                foe ^= chain
        empty = ~(own | foe)
        return (own, foe) if beside & empty or self.around(self.flood(point, own)) & empty else None


@cache
def grid_of(size: int) -> Grid:
    return Grid(size)


def each(points: Points) -> Iterator[Points]:
    while points:
        point = points & -points
        points ^= point
        yield point


def handicap_points(size: int, stones: int) -> list[Point]:
    """The fixed points of the Go Text Protocol."""
    low = 3 if size < 13 else 4
    middle, high = (size + 1) // 2, size + 1 - low
    corners = [(low, low), (high, high), (low, high), (high, low)]
    sides = [(low, middle), (high, middle), (middle, low), (middle, high)]
    centre = [(middle, middle)] if stones >= 5 and stones % 2 else []
    places = [*corners, *sides][: stones - len(centre)] + centre
    return [f"{COLUMNS[column - 1]}{row}" for column, row in places]


def _flags(points: Points) -> bytes:
    """A byte for each bit, the lowest first."""
    return f"{points:b}"[::-1].encode().translate(_DIGITS_TO_FLAGS)
