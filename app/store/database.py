"""One way to reach either database."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import orjson
from sqlalchemy import URL, Connection, Executable, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DisconnectionError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgres": "postgresql+psycopg", "postgresql": "postgresql+psycopg"}

TRUSTED_SECONDS = 1  # a connection that has been idle for longer is pinged before it is used
# Without these, a database that stops answering would block its callers for a quarter of an hour.
TIMEOUTS = {"connect_timeout": 5, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}

_INSERTS: dict[tuple[str, Table], Executable] = {}


class CannotOpen(Exception):
    """The database cannot be used at all. The message tells the operator what to change."""


class Unavailable(Exception):
    """The database did not answer. A write may or may not have been committed."""


def parse_url(raw: str) -> URL:
    try:
        url = make_url(raw)
        url = url.set(drivername=DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise CannotOpen(
            "The database URL must look like sqlite:///file or postgresql://user@host/name."
        ) from None
    if url.get_backend_name() == "sqlite" and url.database in (None, "", ":memory:"):
        raise CannotOpen("A SQLite database needs a file: sqlite:///kozyr.db, for example.")
    return url


def name_of(raw: str) -> str:
    """A database's URL for people to read: with no password, and a file by its whole path."""
    url = parse_url(raw)
    if url.get_backend_name() == "sqlite":
        return f"sqlite:///{Path(str(url.database)).absolute()}"
    return unquote(str(url.set(drivername="postgresql").difference_update_query(["password", "sslpassword"])))


def first_line(error: BaseException) -> str:
    """A driver's own error names the cause without the statement's values, which may be secret."""
    said = str(getattr(error, "orig", error)).strip().partition("\n")[0]
    return said or ("no answer in time" if isinstance(error, TimeoutError) else type(error).__name__)


def open_engine(url: URL, *, foreign_keys: bool = True, **options: Any) -> AsyncEngine:
    # An error's text goes to the log, and a statement's values may be seeds or cards.
    options |= {"hide_parameters": True, "json_serializer": lambda value: orjson.dumps(value).decode()}
    if url.get_backend_name() == "sqlite":
        return _open_sqlite(url, foreign_keys, options)
    return _open_postgres(url, options)


def _open_postgres(url: URL, options: dict[str, Any]) -> AsyncEngine:
    timeouts = {name: value for name, value in TIMEOUTS.items() if name not in url.query}
    engine = create_async_engine(url, connect_args=timeouts, pool_timeout=10, **options)

    # `pool_pre_ping` would add a round trip to every move.
    @event.listens_for(engine.sync_engine, "checkout")
    def ping_if_idle(connection: Any, record: Any, _: object) -> None:
        last, record.info["used"] = record.info.get("used"), time.monotonic()
        if last and time.monotonic() - last > TRUSTED_SECONDS:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise DisconnectionError from error

    return engine


def _open_sqlite(url: URL, foreign_keys: bool, options: dict[str, Any]) -> AsyncEngine:
    Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    engine = create_async_engine(url, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None
        # With less than FULL, a power cut can lose moves that players were shown.
        for pragma in ("busy_timeout=5000", "journal_mode=WAL", "synchronous=FULL"):
            connection.cursor().execute(f"PRAGMA {pragma}")
        connection.cursor().execute(f"PRAGMA foreign_keys={int(foreign_keys)}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # After a plain BEGIN, a read followed by a write fails at once instead of waiting for the lock.
        if (options | dict(connection.get_execution_options())).get("isolation_level") != "AUTOCOMMIT":
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


class Database:
    def __init__(self, url: str) -> None:
        self.url = parse_url(url)
        self.is_sqlite = self.url.get_backend_name() == "sqlite"
        self.engine = open_engine(self.url)
        self._autocommit = open_engine(self.url, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)
        # SQLite has one writer at a time, and queueing here is cheaper than its busy loop.
        self._write_lock: AbstractAsyncContextManager[object] = (
            asyncio.Lock() if self.is_sqlite else nullcontext()
        )

    @asynccontextmanager
    async def read(self) -> AsyncIterator[AsyncConnection]:
        async with _reporting_outages(), self._autocommit.connect() as connection:
            yield connection

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        """A transaction. Keep it short, and never open one inside another."""
        async with _reporting_outages(), self._write_lock, self.engine.begin() as connection:
            yield connection

    @asynccontextmanager
    async def write_once(self) -> AsyncIterator[AsyncConnection]:
        """For one statement, which is its own transaction: one round trip, not three."""
        async with _reporting_outages(), self._write_lock, self._autocommit.connect() as connection:
            yield connection

    async def close(self) -> None:
        await self._autocommit.dispose()
        await self.engine.dispose()


@asynccontextmanager
async def _reporting_outages() -> AsyncIterator[None]:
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
