"""How somebody did beside the expert and the others, and what of that they may be told yet."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.daily.days import DAY
from app.store.daily import tries
from app.store.tables import now

BEST_SHOWN = 5
MOST_BARS = 7
DAYS_AT_A_TIME = 100


class Bar(NamedTuple):
    """The people whose scores lie from `low` to `high`."""

    low: int
    high: int
    people: int


class Field(NamedTuple):
    """The scores of all who have a place, in one deal or in all."""

    people_by_score: Mapping[int, int]
    lowest_wins: bool

    @property
    def size(self) -> int:
        return sum(self.people_by_score.values())

    @property
    def mean(self) -> float | None:
        total = sum(score * people for score, people in self.people_by_score.items())
        return total / self.size if self.size else None

    def lead(self, score: int, other: int) -> int:
        """Positive if `score` is the better."""
        return other - score if self.lowest_wins else score - other

    def place(self, score: int) -> int:
        """Equal scores share the higher place."""
        return 1 + sum(
            people for other, people in self.people_by_score.items() if self.lead(other, score) > 0
        )

    def bars(self) -> list[Bar]:
        """Of equal width, from the best scores to the worst."""
        scores = self.people_by_score
        if not scores:
            return []
        width = (max(scores) - min(scores)) // MOST_BARS + 1
        bars = [
            Bar(low, low + width - 1, sum(scores.get(score, 0) for score in range(low, low + width)))
            for low in range(min(scores), max(scores) + 1, width)
        ]
        return bars if self.lowest_wins else bars[::-1]


class Line(NamedTuple):
    """One deal, or the total."""

    own: int | None
    expert: int | None  # None until it has played
    field: Field

    @property
    def lead(self) -> int | None:
        """Over the expert."""
        return None if self.own is None or self.expert is None else self.field.lead(self.own, self.expert)


class Results(NamedTuple):
    deals: list[Line]
    total: Line
    best: Sequence[Row[Any]]


def may_see_results(daily: Row[Any]) -> bool:
    """Even a score says something of the cards. `daily` is a row of `tries.of_days`."""
    return daily.status not in (None, "playing") or now() >= daily.closes_at


def expert_total(daily: Row[Any]) -> int | None:
    return sum(daily.expert) if len(daily.expert) == daily.deals else None


async def results(connection: AsyncConnection, daily: Row[Any]) -> Results:
    spread = await tries.spread(connection, daily.id)
    own, expert = dict(enumerate(daily.scores or (), 1)), dict(enumerate(daily.expert, 1))
    fields = [Field(spread.get(deal, {}), daily.lowest_wins) for deal in range(daily.deals + 1)]
    return Results(
        [Line(own.get(deal), expert.get(deal), fields[deal]) for deal in range(1, daily.deals + 1)],
        Line(sum(daily.scores) if daily.scores else None, expert_total(daily), fields[tries.TOTAL]),
        await tries.best(connection, daily, BEST_SHOWN),
    )


async def streak(connection: AsyncConnection, user: str, today: date) -> int:
    """The days in a row with a game played out in time. Today breaks no streak until it is over."""
    length, last = 0, today
    while True:
        span = [last - DAY * back for back in range(DAYS_AT_A_TIME)]
        done = await tries.days_done(connection, span[-1].isoformat(), last.isoformat(), user)
        for day in span:
            if day.isoformat() in done:
                length += 1
            elif day != today:
                return length
        last = span[-1] - DAY
