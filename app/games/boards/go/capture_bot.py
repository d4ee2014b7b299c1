"""Choosing a stone when the first capture wins."""

from random import Random

from app.engine import Level
from app.engine.boards import Colour
from app.engine.thinking import Allowance
from app.games.boards.go.grid import Grid, Points, each
from app.games.boards.go.rules import Position
from app.games.boards.go.shape import Shape

MOST_ATARIS = 12  # in a row
EASY_NOISE, NORMAL_NOISE = 7.0, 1.0
PRESSURE = 6.0  # for taking a chain's liberty, divided by how many it has


def choose_capturing(
    position: Position, colour: Colour, playable: Points, level: Level, random: Random, allowance: Allowance
) -> Points:
    """One of the points, or none to pass. `easy` sees an atari, and `normal` reads a run of them."""
    grid, (own, foe) = position.board.grid, position.board.sides(colour)
    search = _Search(grid, allowance)
    depth, noise = (0, EASY_NOISE) if level == "easy" else (MOST_ATARIS, NORMAL_NOISE)
    if win := search.winning_move(own, foe, depth):
        return win
    if threatened := search.liberties(own, foe, 1) & playable:
        return threatened & -threatened
    shape = Shape(grid, own, foe, position.last, grid.all)
    targets = [grid.liberties(chain, own | foe) for chain in grid.parts(foe)]

    def worth(point: Points) -> float:
        pressure = sum(PRESSURE / liberties.bit_count() for liberties in targets if liberties & point)
        return shape.worth(point) + pressure + noise * random.random()

    for point in sorted(each(playable), key=worth, reverse=True):
        if not grid.is_eye(point, own, foe) and not search.winning_move(foe, own | point, depth):
            return point
    return 0


class _Search:
    """Nothing is ever taken off the board, since that would end the game."""

    def __init__(self, grid: Grid, allowance: Allowance) -> None:
        self._grid, self._allowance = grid, allowance

    def liberties(self, stones: Points, others: Points, count: int) -> Points:
        """Those of the chains that have just so many."""
        found = 0
        for chain in self._grid.parts(stones):
            self._allowance.steps += 1
            if (liberties := self._grid.liberties(chain, stones | others)).bit_count() == count:
                found |= liberties
        return found

    def winning_move(self, own: Points, foe: Points, depth: int) -> Points:
        """A capture, or the first of a run of ataris that ends in one."""
        if captures := self.liberties(foe, own, 1):
            return captures & -captures
        if not depth or self._allowance.used() >= 1:
            return 0
        for point in each(self.liberties(foe, own, 2)):
            attacker = own | point
            if self.liberties(attacker, foe, 1) or self._grid.smothered(attacker, attacker | foe):
                continue
            escapes = self.liberties(foe, attacker, 1)
            defender = foe | escapes
            is_lost = escapes.bit_count() > 1 or self._grid.smothered(defender, attacker | defender)
            if is_lost or self.winning_move(attacker, defender, depth - 1):
                return point
        return 0
