"""What all the family games share: a match of so many deals, each worth a point to its winners."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, ClassVar, TypeAlias, TypeVar

from app.engine import Cell, Item, Kind, Msg, Row, between
from app.games.parts.series import SeriesGame, SeriesOptions

Presets: TypeAlias = Mapping[str, Mapping[str, Any]]
Best: TypeAlias = Callable[[Iterable[int]], int]


def limit(default: int) -> int:
    """Declare an option that stops a deal which might never end."""
    return between(1, 10_000, default=default)


def millis(default: int) -> int:
    """Declare how long the table's clock leaves a window open."""
    return between(300, 30_000, default=default)


class FamilyOptions(SeriesOptions):
    presets: ClassVar[Presets] = {"classic": {}}

    deals: int = between(1, 20, default=1)


FamilyT = TypeVar("FamilyT", bound=FamilyOptions)


class FamilyGame(SeriesGame[FamilyT]):
    stock_kind = Kind.ASIDE

    def end_with_winners(self, winners: Collection[int], *notes: Msg) -> None:
        verdict = Msg("wins-deal", seats=sorted(winners))
        self.end_deal(Row.of([int(seat in winners) for seat in self.seats], *notes, verdict))

    def end_with_losers(self, losers: Collection[int], *notes: Msg) -> None:
        """Everyone else has won."""
        self.end_deal(Row.of([int(seat not in losers) for seat in self.seats], *notes))

    def end_by_count(self, best: Best, held: Mapping[int, int], *notes: Msg) -> None:
        """Of the seats in `held`, those with the most cards win, or the fewest: `best` is `max` or `min`."""
        winners = sorted(seat for seat, count in held.items() if count == best(held.values()))
        cells = [
            Cell(int(seat in winners), [Item(Msg("item.cards", count=held.get(seat, 0)))])
            for seat in self.seats
        ]
        self.end_deal(Row(cells, [*notes, Msg("wins-deal", seats=winners)]))
