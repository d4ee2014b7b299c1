"""Reading out the capture of one chain: ladders, nets and snapbacks."""

from collections.abc import Iterator

from app.games.boards.go.grid import Grid, Points, each

MOST_STONES = 150  # tried for one question: enough for a ladder across the largest board


class Reading:
    """`stone` is any part of the hunted chain, which is free once it has three liberties."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.tried = 0
        self._limit = 0

    def can_catch(self, hunter: Points, prey: Points, stone: Points) -> bool:
        """With the hunter to move."""
        self._limit = self.tried + MOST_STONES
        return self._catches(hunter, prey, stone)

    def escapes(self, prey: Points, hunter: Points, stone: Points) -> Iterator[Points]:
        """The moves after which a chain of one or two liberties cannot be caught."""
        for point in each(self._defences(prey, hunter, stone)):
            after = self.grid.place(prey, hunter, point)
            if after and not self.can_catch(after[1], after[0], stone):
                yield point

    def traps(self, hunter: Points, prey: Points, stone: Points) -> Iterator[Points]:
        """The moves that capture a chain of up to three liberties, or leave it no escape."""
        grid = self.grid
        liberties = grid.liberties(grid.flood(stone, prey), hunter | prey)
        nets = grid.liberties(liberties, hunter | prey) if liberties.bit_count() == 2 else 0
        for point in each(liberties | nets):
            after = grid.place(hunter, prey, point)
            if after and not (after[1] & stone and any(self.escapes(after[1], after[0], stone))):
                yield point

    def _catches(self, hunter: Points, prey: Points, stone: Points) -> bool:
        liberties = self.grid.liberties(self.grid.flood(stone, prey), hunter | prey)
        if liberties.bit_count() != 2:
            return liberties.bit_count() < 2
        for point in each(liberties):
            self.tried += 1
            after = self.grid.place(hunter, prey, point)
            if after and self.tried < self._limit and not self._gets_away(after[1], after[0], stone):
                return True
        return False

    def _gets_away(self, prey: Points, hunter: Points, stone: Points) -> bool:
        for point in each(self._defences(prey, hunter, stone)):
            self.tried += 1
            after = self.grid.place(prey, hunter, point)
            if after and not self._catches(after[1], after[0], stone):
                return True
        return False

    def _defences(self, prey: Points, hunter: Points, stone: Points) -> Points:
        """The chain's liberties, and those of any neighbour that has no more than it."""
        grid, occupied = self.grid, prey | hunter
        chain = grid.flood(stone, prey)
        points = own = grid.liberties(chain, occupied)
        for neighbour in grid.parts(hunter, grid.around(chain)):
            if (theirs := grid.liberties(neighbour, occupied)).bit_count() <= own.bit_count():
                points |= theirs
        return points
