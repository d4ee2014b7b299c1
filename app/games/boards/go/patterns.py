"""Good and bad shapes, each found on the whole board at once."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple

from app.games.boards.go.grid import Grid, Points


class Pattern(NamedTuple):
    """Rows are parted by spaces. `*` is the move, `X` ours, `O` the opponent's, `.` empty, `#` off the board,
    `o` anything but the opponent's, and `?` anything. It holds in every rotation and reflection.
    """

    picture: str
    worth: float


PATTERNS = {
    "hane": Pattern("XO. .*. ?o?", 1.2),
    "turn": Pattern("XO? X*. ?o?", 1.5),
    "block a push": Pattern("XOX o*o", 2.0),
    "block on the second line": Pattern("XO *o .. ##", 2.0),
    "stretch from contact": Pattern("Oo? X*. oo?", 1.2),
    "connect against a peep": Pattern("?O? X*X ?o?", 2.0),
    "connect a diagonal": Pattern("XO *X o?", 1.0),
    "cut": Pattern("?OX o*O ?o?", 1.0),
    "push through": Pattern("?X? O*O ?o?", 1.0),
    "tiger's mouth": Pattern("?X? X.* ?.?", 0.4),
    "one-point jump": Pattern("o... X.*. o...", 0.8),
    "two-point extension": Pattern("?.... X..*. ?.... ?.... ?####", 1.2),
    "empty triangle, at the bend": Pattern("X. *X", -1.5),
    "empty triangle, at an end": Pattern("XX *.", -1.5),
    "lump": Pattern("XX *X", -1.5),
    "lone attachment": Pattern(".O. .*. ...", -1.5),
    "lone shoulder hit": Pattern("O.. .*. ...", -0.8),
}


def matches(grid: Grid, own: Points, foe: Points) -> Iterator[tuple[Points, float]]:
    """For each pattern, the points where a stone would make it, and its worth."""
    empty = grid.all & ~own & ~foe
    holders = {"X": own, "O": foe, ".": empty, "o": ~foe, "#": ~grid.all}
    for pattern in PATTERNS.values():
        found = 0
        for cells in _orientations(pattern.picture, grid.stride):
            fitting = empty
            for step, sign in cells:
                fitting &= holders[sign] >> step if step > 0 else holders[sign] << -step
            found |= fitting
        yield found, pattern.worth


@cache
def _orientations(picture: str, stride: int) -> set[frozenset[tuple[int, str]]]:
    """Each as its cells, by their distance in bits from the move."""
    cells = {(x, y): sign for y, row in enumerate(picture.split()) for x, sign in enumerate(row)}
    [(move_x, move_y)] = [place for place, sign in cells.items() if sign == "*"]
    axes = [*product((1, -1), (stride, -stride)), *product((stride, -stride), (1, -1))]
    return {
        frozenset(
            ((x - move_x) * across + (y - move_y) * down, sign)
            for (x, y), sign in cells.items()
            if sign not in "*?"
        )
        for across, down in axes
    }
