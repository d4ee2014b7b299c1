"""A row of the score sheet, with where each point came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from app.core.messages import Msg
from app.engine.json_types import Json
from app.engine.verdict import Occasion


class Item(NamedTuple):
    text: Msg
    points: int | None = None
    struck: bool = False


@dataclass(frozen=True, slots=True)
class Cell:
    """One seat's part of a row. Partners get the same cell."""

    score: int
    items: Sequence[Item] = ()
    marks: Sequence[Msg] = ()  # shown beside the score, such as a bait in Deberts
    figures: Mapping[str, int] = field(default_factory=dict)  # counted on the player's profile
    role: Msg | None = None  # the seat's part in the deal, which even a closed row shows: "Plays ♥"


@dataclass(frozen=True, slots=True)
class Row:
    cells: Sequence[Cell]
    notes: Sequence[Msg] = ()
    occasion: Occasion | None = None

    @classmethod
    def of(cls, scores: Sequence[int], *notes: Msg, occasion: Occasion | None = None) -> "Row":
        return cls([Cell(score) for score in scores], notes, occasion)

    @property
    def scores(self) -> list[int]:
        return [cell.score for cell in self.cells]

    def written(self, *, deal: int, dealer: int, totals: Sequence[int]) -> dict[str, Any]:
        """The row as it is sent and stored."""
        cells = [
            {
                "items": [item._asdict() for item in cell.items],
                "marks": list(cell.marks),
                "figures": dict(cell.figures),
                **({"role": cell.role} if cell.role else {}),
            }
            for cell in self.cells
        ]
        return {
            "deal": deal,
            "dealer": dealer,
            "scores": self.scores,
            "totals": list(totals),
            "notes": list(self.notes),
            "cells": cells,
            "occasion": self.occasion and self.occasion.written(),
        }


def deal_scores(sheet: Sequence[Json], deal: int, players: int) -> tuple[int, ...]:
    """By seat. A deal that everybody passed has no row."""
    rows = [row["scores"] for row in sheet if row["deal"] == deal]
    return tuple(sum(row[seat] for row in rows) for seat in range(players))
