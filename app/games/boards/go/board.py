"""The stones on a board."""

from typing import NamedTuple

from app.engine.boards import BLACK, Colour, other
from app.games.boards.go.grid import Grid, Points, grid_of


class Board(NamedTuple):
    size: int
    black: Points = 0
    white: Points = 0

    @property
    def grid(self) -> Grid:
        return grid_of(self.size)

    @property
    def occupied(self) -> Points:
        return self.black | self.white

    @property
    def empty(self) -> Points:
        return self.grid.all ^ self.occupied

    def stones(self, colour: Colour) -> Points:
        return self.black if colour == BLACK else self.white

    def sides(self, colour: Colour) -> tuple[Points, Points]:
        """That colour's stones, and then its opponent's."""
        return (self.black, self.white) if colour == BLACK else (self.white, self.black)

    def chain(self, stone: Points) -> Points:
        return self.grid.flood(stone, self.black if stone & self.black else self.white)

    def chains(self) -> list[Points]:
        return [*self.grid.parts(self.black), *self.grid.parts(self.white)]

    def last_liberties(self, colour: Colour) -> Points:
        """Where that colour's chains in atari can be captured."""
        grid, occupied, found = self.grid, self.occupied, 0
        for chain in grid.parts(self.stones(colour)):
            if (liberties := grid.liberties(chain, occupied)).bit_count() == 1:
                found |= liberties
        return found

    def after(self, colour: Colour, point: Points) -> "Board | None":
        """With a stone on an empty point, and its captures made; none if that is suicide."""
        placed = self.grid.place(*self.sides(colour), point)
        return placed and Board(self.size, *(placed if colour == BLACK else placed[::-1]))

    def adding(self, colour: Colour, stones: Points) -> "Board":
        """With nothing captured."""
        if colour == BLACK:
            return Board(self.size, self.black | stones, self.white)
        return Board(self.size, self.black, self.white | stones)

    def without(self, stones: Points) -> "Board":
        return Board(self.size, self.black & ~stones, self.white & ~stones)

    def territory(self, colour: Colour) -> Points:
        """The empty regions that touch that colour alone."""
        grid, empty = self.grid, self.empty
        own, foe = (grid.flood(grid.around(self.stones(side)), empty) for side in (colour, other(colour)))
        return own & ~foe
