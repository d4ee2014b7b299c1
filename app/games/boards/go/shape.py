"""What a stone is worth at a glance, in rough points: the ground it claims and the shape it makes."""

from functools import cache

from app.games.boards.go.grid import Grid, Points
from app.games.boards.go.patterns import matches

REACH = (0.3, 0.25, 0.2, 0.15)  # a point's worth, for each of one to four steps that suffice to claim it
CENTRE = 0.4  # the share of that for a point above the third line, where territory is hard to make
BY_LINE = (-4.0, -3.0, 1.0, 1.0)  # away from other stones, from the edge inward
BY_LINE_ON_NINE = (-4.0, -3.0, 0.0, 0.5)
OPEN_CORNER = 3.0
ANSWER = 1.0
UNSUPPORTED = -1.5
CONNECTION = 1.5
CUT = 1.0
FRONTIER = 0.3  # so that a border is closed where it is, and not further in
LIBERTY = 1.0
ENCLOSURE, MOST_ENCLOSED = 0.4, 25  # for each point of territory whose border a stone closes


class Shape:
    """`own` and `foe` are the stones that live. Only the points `at_stake` are worth claiming."""

    def __init__(self, grid: Grid, own: Points, foe: Points, last: Points, at_stake: Points) -> None:
        self._grid, self._own, self._foe = grid, own, foe
        lines = _lines(grid)
        self._sides, self._centre = at_stake & sum(lines[:3]), at_stake & ~sum(lines[:3])
        self._claimed = self._claim(own)
        self._own_chains, self._foe_chains = (self._liberties(stones) for stones in (own, foe))
        by_line = BY_LINE_ON_NINE if grid.size == 9 else BY_LINE
        in_touch = _ring(grid, own) & _ring(grid, foe)
        corners = [points for corner, points in _corners(grid) if not corner & (own | foe)]
        reply = grid.spread(last, 2) & at_stake if _ring(grid, last) & own else 0
        shapes = list(matches(grid, own, foe))
        self._gaps = in_touch & grid.around(foe)
        self._territory = self._enclosed(own)
        self._features = [
            *((line & ~in_touch, worth) for line, worth in zip(lines, by_line, strict=True)),
            (lines[0] & in_touch, by_line[0] / 3),
            (sum(corners), OPEN_CORNER),
            *((points & at_stake if worth > 0 else points, worth) for points, worth in shapes),
            *((points & reply, worth) for points, worth in shapes),  # they count twice in a running fight
            (reply, ANSWER),
            (grid.spread(foe, 2) & ~grid.spread(own, 3), UNSUPPORTED),
            (grid.spread(foe, 1), FRONTIER),
            (grid.spread(foe, 2), FRONTIER),
        ]

    def worth(self, point: Points) -> float:
        ground = self._claim(self._own | point) - self._claimed
        looks = sum(worth for points, worth in self._features if point & points)
        return ground + looks + self._fighting(point) + self._enclosure(point)

    def _claim(self, own: Points) -> float:
        """Both sides spread a step at a time, and each keeps what it reaches first."""
        grid, foe, claim = self._grid, self._foe, 0.0
        free = grid.all & ~own & ~foe
        for worth in REACH:
            ours, theirs = grid.around(own) & free, grid.around(foe) & free
            free &= ~(ours | theirs)
            own, foe = own | ours & ~theirs, foe | theirs & ~ours
            sides = (own & self._sides).bit_count() - (foe & self._sides).bit_count()
            centre = (own & self._centre).bit_count() - (foe & self._centre).bit_count()
            claim += worth * (sides + CENTRE * centre)
        return claim

    def _enclosure(self, point: Points) -> float:
        if not point & self._gaps:
            return 0
        return ENCLOSURE * min(self._enclosed(self._own | point) - self._territory, MOST_ENCLOSED)

    def _enclosed(self, own: Points) -> int:
        """How many empty points the opponent cannot reach."""
        grid = self._grid
        empty = grid.all & ~own & ~self._foe
        return (empty ^ grid.flood(grid.around(self._foe), empty)).bit_count()

    def _fighting(self, point: Points) -> float:
        """For connecting, cutting, and the liberties of chains that are short of them."""
        grid = self._grid
        joined = [liberties for liberties in self._own_chains if liberties & point]
        pressed = [liberties for liberties in self._foe_chains if liberties & point]
        breath = grid.liberties(point, self._own | self._foe)
        for liberties in joined:
            breath |= liberties & ~point
        worth = 0.0
        if len(joined) > 1 and (joined[0] & joined[1]) == point and _ring(grid, point) & self._foe:
            worth += CONNECTION
        if len(pressed) > 1 and (pressed[0] & pressed[1]) == point and _ring(grid, point) & self._own:
            worth += CUT
        fewest = min(map(int.bit_count, joined), default=0)
        if 0 < fewest <= 3 and breath.bit_count() > fewest:
            worth += LIBERTY * (4 - fewest)
        if breath.bit_count() <= 2:
            worth -= LIBERTY
        return worth

    def _liberties(self, stones: Points) -> list[Points]:
        return [self._grid.liberties(chain, self._own | self._foe) for chain in self._grid.parts(stones)]


def _ring(grid: Grid, points: Points) -> Points:
    return grid.around(points) | grid.diagonal(points)


@cache
def _lines(grid: Grid) -> list[Points]:
    """The first line to the fourth."""
    lines, inside = [], grid.all
    for _ in BY_LINE:
        inner = inside & inside << 1 & inside >> 1 & inside << grid.stride & inside >> grid.stride
        lines.append(inside ^ inner)
        inside = inner
    return lines


@cache
def _corners(grid: Grid) -> list[tuple[Points, Points]]:
    """Each corner of a large board, with its usual first moves: the star point and the two 3-4 points."""
    columns, rows = grid.geometry.columns, grid.geometry.rows
    return [
        (
            grid.points(column + row for column in across[:6] for row in down[:6]),
            grid.points([across[3] + down[3], across[2] + down[3], across[3] + down[2]]),
        )
        for across in (columns, columns[::-1])
        for down in (rows, rows[::-1])
        if grid.size > 9
    ]
