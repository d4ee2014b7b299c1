"""A game played out at random, with just enough sense to keep what lives alive and to kill what is dead."""

from collections.abc import Callable
from copy import copy
from functools import cache
from typing import NamedTuple, Self

from app.games.boards.go.grid import Grid, Points

EMPTY, OWN, FOE = 0, 1, -1  # what stands on a point; a side's opponent is its negative
NOWHERE = 0  # an index in the border

LOCAL_REPLIES = 0.9  # the share of stones that are answered on the next point
LARGEST_SACRIFICE = 6


class Neighbours(NamedTuple):
    """By index."""

    beside: list[list[int]]
    diagonal: list[list[int]]


class Playout:
    """Points are the indices of their bits. It keeps every chain's liberties, which makes a move cheap."""

    def __init__(self, grid: Grid, own: Points, foe: Points) -> None:
        self._beside, self._diagonal = _neighbours(grid)
        self.cells = [EMPTY] * grid.length
        self._heads = [NOWHERE] * grid.length  # the stone that stands for each stone's chain
        self._members: list[tuple[int, ...]] = [()] * grid.length  # by head
        self._liberties = [0] * grid.length  # by head
        self._empty = grid.indices(grid.all ^ own ^ foe)
        self._longest = 3 * len(self._empty) + grid.size**2 // 2  # only a cycle of kos lasts so long
        self._ko = NOWHERE
        for side, stones in ((OWN, own), (FOE, foe)):
            for chain in grid.parts(stones):
                members = tuple(grid.indices(chain))
                self._members[members[0]] = members
                self._liberties[members[0]] = grid.liberties(chain, own | foe)
                for stone in members:
                    self.cells[stone], self._heads[stone] = side, members[0]

    def branch(self) -> Self:
        twin = copy(self)
        twin.cells, twin._heads, twin._empty = self.cells[:], self._heads[:], self._empty[:]
        twin._members, twin._liberties = self._members[:], self._liberties[:]
        return twin

    def run(self, side: int, last: int, chance: Callable[[], float]) -> list[int]:
        """Answer the stone on `last`, and go on until both pass. Returns the points, a pass as `NOWHERE`."""
        played = []
        for turn in range(self._longest):
            point = (last and self._reply(side, last, chance)) or self._anywhere(side, chance)
            played.append(point)
            if point:
                self._place(side, point)
            elif turn and not last and not self._ko:
                break
            else:
                self._ko = NOWHERE
            side, last = -side, point
        return played

    def owners(self) -> list[int]:
        """By index: the side whose stone or eye it is."""
        cells, owners = self.cells, self.cells[:]
        for point in self._empty:
            sides = {cells[near] for near in self._beside[point]}
            owners[point] = sides.pop() if len(sides) == 1 else EMPTY
        return owners

    def _reply(self, side: int, last: int, chance: Callable[[], float]) -> int:
        cells, heads, liberties = self.cells, self._heads, self._liberties
        for near in (last, *self._beside[last]):
            if cells[near] and liberties[heads[near]].bit_count() == 1:
                point = liberties[heads[near]].bit_length() - 1
                if cells[near] == side:
                    point = self._counter_capture(side, heads[near]) or point
                if self._is_sensible(side, point):
                    return point
        if chance() < LOCAL_REPLIES:
            beside = self._beside[last]
            first = int(chance() * len(beside))
            for point in beside[first:] + beside[:first]:
                if not cells[point] and self._is_sensible(side, point := self._vital(point)):
                    return point
        return NOWHERE

    def _counter_capture(self, side: int, head: int) -> int:
        for stone in self._members[head]:
            for near in self._beside[stone]:
                if self.cells[near] == -side:
                    liberties = self._liberties[self._heads[near]]
                    if liberties.bit_count() == 1:
                        return liberties.bit_length() - 1
        return NOWHERE

    def _anywhere(self, side: int, chance: Callable[[], float]) -> int:
        empty = self._empty
        for left in range(len(empty), 0, -1):
            at = int(chance() * left)
            point = empty[at]
            if self._is_sensible(side, point):
                vital = self._vital(point)
                return vital if vital == point or self._is_sensible(side, vital) else point
            empty[at], empty[left - 1] = empty[left - 1], point
        return NOWHERE

    def _vital(self, point: int) -> int:
        """From the dead end of an empty space, the point next to it, which makes or spoils an eye."""
        cells, beside = self.cells, self._beside
        ways = [near for near in beside[point] if not cells[near]]
        if len(ways) != 1 or sum([not cells[near] for near in beside[ways[0]]]) == 1:
            return point
        only = 1 << point
        is_last_liberty = any(
            cells[near] and self._liberties[self._heads[near]] == only for near in beside[point]
        )
        return point if is_last_liberty else ways[0]

    def _is_sensible(self, side: int, point: int) -> bool:
        """Legal, not in its own eye, and no self-atari that would lose a seki."""
        cells, liberties, is_eye, captures = self.cells, 0, True, False
        for near in self._beside[point]:
            if not (cell := cells[near]):
                liberties |= 1 << near
                is_eye = False
                continue
            theirs = self._liberties[self._heads[near]]
            if cell == side:
                liberties |= theirs
            else:
                is_eye = False
                captures = captures or theirs.bit_count() == 1
        if captures:
            return point != self._ko
        if is_eye:
            corners = [cells[near] for near in self._diagonal[point]]
            if corners.count(-side) < (2 if len(corners) == 4 else 1):
                return False
        left = (liberties & ~(1 << point)).bit_count()
        return left > 1 or (left == 1 and not is_eye and self._is_sacrifice(side, point))

    def _is_sacrifice(self, side: int, point: int) -> bool:
        """Whether the chain that this makes would, once captured, leave room for only one eye."""
        heads = {self._heads[near] for near in self._beside[point] if self.cells[near] == side}
        if sum(len(self._members[head]) for head in heads) >= LARGEST_SACRIFICE:
            return False
        stones = {point}.union(*(self._members[head] for head in heads))
        if len(stones) <= 3:
            return True
        links = [len(stones.intersection(self._beside[stone])) for stone in stones]
        has_square = sum(links) >= 2 * len(stones)
        return max(links) + has_square >= len(stones) - 1

    def _place(self, side: int, point: int) -> None:
        cells, heads, members, liberties = self.cells, self._heads, self._members, self._liberties
        others = ~(1 << point)
        head, free, captured = point, 0, []
        cells[point], heads[point], members[point] = side, point, (point,)
        self._empty.remove(point)
        for near in self._beside[point]:
            if not cells[near]:
                free |= 1 << near
            elif cells[near] != side:
                liberties[heads[near]] &= others
                if not liberties[heads[near]] and heads[near] not in captured:
                    captured.append(heads[near])
            elif (joined := heads[near]) != head:
                free |= liberties[joined]
                if len(members[joined]) > len(members[head]):
                    head, joined = joined, head
                for stone in members[joined]:
                    heads[stone] = head
                members[head] += members[joined]
        liberties[head] = free & others
        is_ko = len(captured) == 1 and not free and len(members[head]) == len(members[captured[0]]) == 1
        self._ko = captured[0] if is_ko else NOWHERE
        for taken in captured:
            self._remove(members[taken], side)

    def _remove(self, stones: tuple[int, ...], captor: int) -> None:
        self._empty += stones
        for stone in stones:
            self.cells[stone] = EMPTY
            for near in self._beside[stone]:
                if self.cells[near] == captor:
                    self._liberties[self._heads[near]] |= 1 << stone


@cache
def _neighbours(grid: Grid) -> Neighbours:
    points = [1 << index & grid.all for index in range(grid.length)]
    return Neighbours(
        [grid.indices(grid.around(point)) for point in points],
        [grid.indices(grid.diagonal(point)) for point in points],
    )
