"""What all the family games share: a match of so many deals, each worth a point to its winners."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, ClassVar, TypeAlias, TypeVar

from app.engine import Cell, Item, Kind, Mark, Msg, Row, Verdict, between
from app.games.parts.endings import lost_by, stopped, wins
from app.games.parts.series import SeriesGame, SeriesOptions

Presets: TypeAlias = Mapping[str, Mapping[str, Any]]
Best: TypeAlias = Callable[[Iterable[int]], int]

STOPPED = Msg("stopped")
COUNTED_DOWN = 100  # a limit is counted down on the table once it is so near


def countdown(id: str, left: int) -> list[Mark]:
    return [Mark(Msg(id, count=left))] if 0 < left <= COUNTED_DOWN else []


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
    unit = "wins"

    def end_with_winners(self, winners: Collection[int], *notes: Msg) -> None:
        """The last of the notes says why; with none, the winners are those still in."""
        why = notes[-1] if notes and notes[-1] != STOPPED else Msg("why.still-in")
        row = Row(wins(winners, self.players), [*notes, Msg("wins-deal", seats=sorted(winners))])
        self.end_deal(row, verdict=Verdict(stopped(why) if STOPPED in notes else why))

    def end_with_losers(self, losers: Collection[int], *notes: Msg, why: Msg | None = None) -> None:
        """Everyone else has won. Unless `why` is given, the first of the notes says why."""
        occasion = lost_by(losers) if losers and STOPPED not in notes else None
        row = Row(wins(set(self.seats).difference(losers), self.players), notes, occasion)
        self.end_deal(row, verdict=Verdict(why or notes[0], occasion and occasion.text, occasion))

    def end_by_count(self, best: Best, held: Mapping[int, int], *notes: Msg) -> None:
        """Of the seats in `held`, those with the most cards win, or the fewest: `best` is `max` or `min`."""
        count = best(held.values())
        winners = sorted(seat for seat in held if held[seat] == count)
        cells = [
            Cell(won.score, [Item(Msg("item.cards", count=held.get(seat, 0))), *won.items])
            for seat, won in enumerate(wins(winners, self.players))
        ]
        if best is min:
            why = Msg("why.fewest-cards", count=count) if count else Msg("why.first-out")
        else:
            why = (
                Msg("why.all-cards")
                if count == sum(held.values())
                else Msg("why.most-cards-win", count=count)
            )
        row = Row(cells, [*notes, Msg("wins-deal", seats=winners)])
        self.end_deal(row, verdict=Verdict(stopped(why) if STOPPED in notes else why))
