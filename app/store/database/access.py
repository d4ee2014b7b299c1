"""Connections and transactions, the same in either database."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext

from sqlalchemy import Executable, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database.engines import open_engine
from app.store.database.errors import Unavailable
from app.store.database.urls import parse_url
from app.store.database.watchdog import Watchdog

SLOW_SECONDS = 0.5

_INSERTS: dict[tuple[str, Table], Executable] = {}


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self._watchdog = Watchdog()
        self.engine = open_engine(self.url, watchdog=self._watchdog)
        self._autocommit = open_engine(
            self.url, watchdog=self._watchdog, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True
        )
        # SQLite has one writer at a time, and queueing here is cheaper than its busy loop.
        self._write_lock: AbstractAsyncContextManager[object] = (
            asyncio.Lock() if self.is_sqlite else nullcontext()
        )

    @property
    def is_slow(self) -> bool:
        """Whether somebody is being kept waiting just now."""
        return self._watchdog.longest_wait > SLOW_SECONDS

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
        await self._watchdog.close()
        await self._autocommit.dispose()
        await self.engine.dispose()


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
