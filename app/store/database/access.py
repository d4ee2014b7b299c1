"""Connections and transactions, the same in either database."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from functools import partial
from typing import TypeAlias

from sqlalchemy import URL, Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database.engines import open_engine
from app.store.database.errors import Unavailable
from app.store.database.urls import parse_url
from app.store.database.watchdog import Watchdog

SLOW_SECONDS = 0.5
KEPT, SPARE = 4, 4  # connections of a pool. Postgres allows 100 by default, for all processes together

WriteLock: TypeAlias = AbstractAsyncContextManager[object]

_INSERTS: dict[tuple[str, Table], Executable] = {}


class Connections:
    """Two pools: one for transactions, and one for statements that stand alone."""

    def __init__(self, url: URL, watchdog: Watchdog, write_lock: WriteLock, kept: int, spare: int) -> None:
        self._watchdog = watchdog
        self._write_lock = write_lock
        opened = partial(open_engine, url, watchdog=watchdog, pool_size=kept, max_overflow=spare)
        self.engine = opened()
        self._autocommit = opened(isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        with _reporting_outages(), self._watchdog.watching():
            async with self._autocommit.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction. Keep it short, and never open one inside another."""
        with _reporting_outages(), self._watchdog.watching():
            async with self._write_lock, self.engine.begin() as connection:
                yield connection

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[AsyncConnection]:
        """For one statement, which is its own transaction: one round trip, not three."""
        with _reporting_outages(), self._watchdog.watching():
            async with self._write_lock, self._autocommit.connect() as connection:
                yield connection

    async def close(self) -> None:
        await self._autocommit.dispose()
        await self.engine.dispose()


class Database(Connections):
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        # SQLite has one writer at a time, and queueing here is cheaper than its busy loop.
        write_lock: WriteLock = asyncio.Lock() if self.is_sqlite else nullcontext()
        super().__init__(self.url, Watchdog(), write_lock, KEPT, SPARE)
        # Or a move would queue behind every request of a rush.
        self.for_journal = Connections(self.url, self._watchdog, write_lock, kept=1, spare=0)

    @property
    def is_slow(self) -> bool:
        """Whether somebody is being kept waiting just now."""
        return self._watchdog.longest_wait > SLOW_SECONDS

    async def close(self) -> None:
        await self._watchdog.close()
        await self.for_journal.close()
        await super().close()


@contextmanager
def _reporting_outages() -> Iterator[None]:
    try:
        yield
    except (OperationalError, InterfaceError, PoolTimeout) as error:
        # The driver's own error names the cause without the statement's values, which may be secret.
        raise Unavailable(str(getattr(error, "orig", error)).strip()) from None


def upsert(connection: AsyncConnection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An insert that can say what to do on a conflict."""
    return (sqlite.insert if connection.dialect.name == "sqlite" else postgresql.insert)(table)


def insert_new(connection: AsyncConnection, table: Table) -> Executable:
    """An insert that skips a row which is already there. It is cached, since moves use it."""
    key = connection.dialect.name, table
    if key not in _INSERTS:
        _INSERTS[key] = upsert(connection, table).on_conflict_do_nothing()
    return _INSERTS[key]
