"""The daily deal as its page and the home page show it."""

from datetime import date
from typing import Any, NamedTuple, Self

from babel.dates import format_date
from babel.numbers import format_decimal
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.daily import results
from app.daily.plan import offered
from app.games import find_game
from app.games.listing import Listing
from app.store.daily import deals, tries
from app.texts import Reader

EARLIER_DAYS = 14


class DailyGame(NamedTuple):
    """One game on one day, for one visitor."""

    listing: Listing
    t: Reader
    daily: Row[Any] | None  # None if nobody has played it
    shown: results.Results | None = None
    diagram: None = None  # its emblem is of cards

    @property
    def status(self) -> str | None:
        """Of the visitor's try."""
        return self.daily.status if self.daily else None

    @property
    def deals(self) -> int:
        return int(self.daily.deals if self.daily else offered()[self.listing.id].deals)

    @property
    def total(self) -> int | None:
        return sum(self.daily.scores) if self.daily and self.daily.scores else None

    def in_units(self, score: int) -> str:
        return self.t(f"unit.{self.daily.unit if self.daily else 'points'}.count", count=score)

    def figure(self, value: float | None) -> str:
        if value is None:
            return "–"
        return format_decimal(value, "0.#", locale=self.t.language).replace("-", "−")

    async def with_results(self, connection: AsyncConnection) -> Self:
        if not (self.daily and results.may_see_results(self.daily)):
            return self
        return self._replace(shown=await results.results(connection, self.daily))


class EarlierDay(NamedTuple):
    day: date
    name: str
    games: list[DailyGame]


async def games_of(
    connection: AsyncConnection, day: date, user: str | None, language: str
) -> list[DailyGame]:
    rows = await tries.of_days(connection, day.isoformat(), day.isoformat(), user)
    return _games({row.game: row for row in rows}, language)


async def days_before(
    connection: AsyncConnection, day: date, user: str | None, language: str
) -> list[EarlierDay]:
    """The latest first, leaving out those on which nobody played. Each day's page leads further back."""
    if not (played := await deals.days_before(connection, day.isoformat(), EARLIER_DAYS)):
        return []
    by_day: dict[date, dict[str, Row[Any]]] = {}
    for row in await tries.of_days(connection, played[-1], played[0], user):
        by_day.setdefault(date.fromisoformat(row.day), {})[row.game] = row
    return [
        EarlierDay(each, in_words(each, language, "d MMM"), _games(by_day[each], language))
        for each in sorted(by_day, reverse=True)
    ]


def in_words(day: date, language: str, format: str) -> str:
    return format_date(day, format, locale="en_GB" if language == "en" else language)


def _games(played: dict[str, Row[Any]], language: str) -> list[DailyGame]:
    return [DailyGame(find_game(id), Reader(language, id), played.get(id)) for id in offered()]
