"""A side's account: what it has made in this deal, and what it writes for it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.engine import Cell, Item, Msg, Occasion, Row
from app.games.tricks.deberts.cards import LAST_TRICK
from app.games.tricks.deberts.melds import BELLA, Run


@dataclass(eq=False, slots=True)
class Side:
    """One seat, or two partners, for the length of a deal. It holds nothing that the table has not seen."""

    seats: Sequence[int]
    melds_need_trick: bool
    tricks: int = 0
    card_points: int = 0
    last_trick: bool = False
    runs: list[Run] = field(default_factory=list)
    bella: bool = False

    def items(self) -> list[Item]:
        lost = self.melds_need_trick and not self.tricks
        items = [Item(Msg("item.cards"), self.card_points)]
        if self.last_trick:
            items.append(Item(Msg("item.last-trick"), LAST_TRICK))
        items += [Item(run.name, run.points, struck=lost) for run in self.runs]
        if self.bella:
            items.append(Item(Msg("bella"), BELLA, struck=lost))
        return items

    @property
    def points(self) -> int:
        """What `items` add up to. It is asked for at every move, so it makes no messages."""
        melds = self.melds if self.tricks or not self.melds_need_trick else 0
        return self.card_points + LAST_TRICK * self.last_trick + melds

    @property
    def melds(self) -> int:
        return sum(run.points for run in self.runs) + BELLA * self.bella


def added_up(items: Sequence[Item]) -> int:
    return sum(item.points or 0 for item in items if not item.struck)


class RowDraft:
    """A row of the sheet while it is being filled in. Each side's score is the sum of its items."""

    def __init__(self, items: dict[Side, list[Item]], *notes: Msg) -> None:
        self._items = items
        self._marks: dict[Side, list[Msg]] = {side: [] for side in items}
        self._figures = {side: {"bids-made": 0, "baits": 0} for side in items}
        self.notes = list(notes)
        self.roles: dict[Side, Msg] = {}
        self.occasion: Occasion | None = None

    def add(self, side: Side, text: Msg, points: int) -> None:
        if points:
            self._items[side].append(Item(text, points))

    def pencil(self, side: Side, mark: Msg) -> None:
        self._marks[side].append(mark)

    def count(self, side: Side, figure: str) -> None:
        self._figures[side][figure] += 1

    def row(self) -> Row:
        cells = {
            seat: Cell(added_up(items), items, self._marks[side], self._figures[side], self.roles.get(side))
            for side, items in self._items.items()
            for seat in side.seats
        }
        return Row([cells[seat] for seat in sorted(cells)], self.notes, self.occasion)
