"""A board's shape, and the names of its points."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from app.engine.json_types import Json

Point: TypeAlias = str  # its column's name, and then its row's


@dataclass(frozen=True)
class Geometry:
    """As Black sees it: columns from the left, and rows from the top."""

    columns: Sequence[str]
    rows: Sequence[str]
    # Points with a dot. On a board of squares the dot is at the square's lower right corner.
    stars: Sequence[Point] = ()
    squares: bool = (
        False  # pieces stand between the lines and face the other player, so White's view is turned
    )

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """Row by row."""
        return tuple(column + row for row in self.rows for column in self.columns)

    @cached_property
    def index(self) -> dict[Point, int]:
        return {point: number for number, point in enumerate(self.points)}

    def written(self) -> Json:
        return {
            "columns": list(self.columns),
            "rows": list(self.rows),
            "stars": list(self.stars),
            "squares": self.squares,
        }
