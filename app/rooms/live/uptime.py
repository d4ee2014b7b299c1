"""Keeps the rooms' idea of the site true: how long it has been down, and since when presence is known."""

import asyncio
import time
from collections.abc import Callable

from app.rooms.model.presence import Site
from app.store import uptime
from app.store.database import Database

# A process promises its next renewal within so many seconds, and a broken promise is an outage. On SQLite
# with no clock running it renews seldom, to spare a home computer's disk.
PROMISE = 2.5
IDLE_PROMISE = 60
NEWS_SECONDS = 5  # for so long after any sign that somebody else writes, journals may hold news


class Uptime:
    def __init__(self, database: Database, site: Site) -> None:
        self.on_change: Callable[[], None] = lambda: None
        self._database = database
        self._site = site
        self._lock = asyncio.Lock()
        self._alive_until = 0.0
        self._renewed_at = 0.0
        self._news_until = 0.0
        self._up_since = time.time()
        self._bus_since: float | None = 0
        site.presence_known_since = self._up_since

    @property
    def is_alone(self) -> bool:
        """Whether the journals hold only what this process knows that it has written."""
        return self._news_until < time.time() <= self._alive_until

    def expect_news(self) -> None:
        self._news_until = time.time() + NEWS_SECONDS

    async def renew(self, do_clocks_run: Callable[[], bool]) -> None:
        """Call it every second."""
        if not self._database.is_sqlite or do_clocks_run():
            await self._renew(PROMISE)
        elif time.time() > self._alive_until - 2 * PROMISE:
            await self._renew(IDLE_PROMISE)

    async def renew_if_lapsed(self) -> bool:
        """Call it before judging a clock, which an outage that has only just ended must not run out."""
        if time.time() <= self._alive_until:
            return False
        await self._renew(PROMISE)
        return True

    def bus_changed(self, *, connected: bool) -> None:
        self._bus_since = time.time() if connected else None
        self._publish()

    async def _renew(self, promise: float) -> None:
        async with self._lock, self._database.write_once() as connection:
            now = time.time()
            downtime = await uptime.renew_unless_touched(connection, self._renewed_at, now, now + promise)
            if downtime is None:
                self.expect_news()
                # Only one server has a SQLite file, so even the shortest gap before its start was an outage.
                was_down = self._database.is_sqlite and not self._alive_until
                downtime = await uptime.renew(connection, now, now + promise, was_down=was_down)
            self._renewed_at = now
        is_first, self._alive_until = not self._alive_until, now + promise
        if downtime > self._site.downtime:
            self._site.downtime = downtime
            self._up_since = self._up_since if is_first else now
            self._publish()

    def _publish(self) -> None:
        bus_since = self._bus_since
        self._site.presence_known_since = None if bus_since is None else max(bus_since, self._up_since)
        self.on_change()
