"""How each database is opened."""

import asyncio
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson
from sqlalchemy import URL, Connection, event
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from app.store.database.errors import CannotOpen
from app.store.database.watchdog import Watchdog

TRUSTED_SECONDS = 1  # a connection that has been idle for longer is pinged before it is used
# Without these, a database that stops answering would block its callers for a quarter of an hour.
TIMEOUTS = {"connect_timeout": 4, "tcp_user_timeout": 10_000, "keepalives_idle": 5, "keepalives_interval": 2}

NO_DRIVER = (
    "Postgres needs its client library on this machine. On Debian or Raspberry Pi OS: sudo apt install libpq5"
)


def event_loop_for(url: str) -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        # Async psycopg needs the selector loop, which stops at 512 sockets there. SQLite is spared that.
        return asyncio.ProactorEventLoop() if url.startswith("sqlite") else asyncio.SelectorEventLoop()
    import uvloop

    return uvloop.new_event_loop()


def json_text(value: object) -> str:
    return orjson.dumps(value).decode()


def open_engine(
    url: URL, *, foreign_keys: bool = True, watchdog: Watchdog | None = None, **options: Any
) -> AsyncEngine:
    # An error's text goes to the log, and a statement's values may be seeds or cards.
    options |= {"hide_parameters": True, "json_serializer": json_text}
    if url.get_backend_name() == "sqlite":
        return _open_sqlite(url, foreign_keys, options)
    return _open_postgres(url, watchdog, options)


def _open_postgres(url: URL, watchdog: Watchdog | None, options: dict[str, Any]) -> AsyncEngine:
    arguments: dict[str, Any] = {name: value for name, value in TIMEOUTS.items() if name not in url.query}
    arguments["client_encoding"] = "UTF8"  # or a SQL_ASCII database would answer in bytes
    if watchdog:
        arguments["async_creator_fn"] = watchdog.connect
    try:
        engine = create_async_engine(url, connect_args=arguments, pool_timeout=10, **options)
    except ImportError:
        raise CannotOpen(NO_DRIVER) from None

    @event.listens_for(engine.sync_engine, "connect")
    def prepare_nothing_behind_a_pooler(connection: Any, _: object) -> None:
        """A pooler may run each transaction in another process, and so gives a made-up process id."""
        cursor, driver = connection.cursor(), connection.driver_connection
        cursor.execute("SELECT pg_backend_pid()")
        if cursor.fetchone()[0] != driver.info.backend_pid:
            driver.prepare_threshold = None
        connection.rollback()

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
    file = Path(str(url.database))
    file.parent.mkdir(parents=True, exist_ok=True)
    engine = create_async_engine(url, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        with suppress(OSError):  # some file systems have no modes
            if not file.stat().st_size:
                file.chmod(0o600)  # it will hold seeds and password hashes
        connection.isolation_level = None
        # With less than FULL, and on macOS `fullfsync`, a power cut can lose moves that players were shown.
        for pragma in ("busy_timeout=5000", "journal_mode=WAL", "synchronous=FULL", "fullfsync=ON"):
            connection.cursor().execute(f"PRAGMA {pragma}")
        connection.cursor().execute(f"PRAGMA foreign_keys={int(foreign_keys)}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # After a plain BEGIN, a read followed by a write fails at once instead of waiting for the lock.
        if (options | dict(connection.get_execution_options())).get("isolation_level") != "AUTOCOMMIT":
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine
