"""Pictures of a part of a board, for how-to-play pages and the catalogue. See docs/adding-a-game.md."""

from collections.abc import Collection
from typing import NamedTuple

from app.engine.boards import BoardGame
from app.games.listing import Listing

SIDES = ("left", "right", "top", "bottom")


class Cell(NamedTuple):
    column: int
    row: int
    piece: str  # empty for none
    mark: str  # a number, a capital letter, or a look


class Diagram(NamedTuple):
    game: str
    squares: bool
    cells: list[Cell]
    edges: Collection[str]  # the sides at which the board really ends
    caption: str

    @property
    def width(self) -> int:
        return self.cells[-1].column + 1

    @property
    def height(self) -> int:
        return self.cells[-1].row + 1


def diagram(listing: Listing, text: str, edges: Collection[str] = ()) -> Diagram:
    """Rows end at a line's end or a semicolon, and a caption follows a bar."""
    assert issubclass(listing.rules, BoardGame)
    picture, _, caption = text.partition("|")
    rows = [row.split() for row in picture.replace(";", "\n").splitlines() if row.strip()]
    cells = [
        Cell(column, row, word.partition("/")[0].strip("."), word.partition("/")[2])
        for row, words in enumerate(rows)
        for column, word in enumerate(words)
    ]
    squares = listing.rules.geometry(listing.options.resolve({})).squares
    return Diagram(listing.id, squares, cells, SIDES if "all" in edges else edges, caption.strip())
