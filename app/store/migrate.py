"""Brings a database up to date. Any number of processes may try at once."""

from contextlib import AbstractContextManager, nullcontext

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError

from app import DATA
from app.store.database import CannotOpen, first_line, name_of, open_engine, parse_url, requirements

ADVISORY_LOCK = 7001


async def migrate(raw_url: str, revision: str = "head") -> None:
    url = parse_url(raw_url)
    is_sqlite = url.get_backend_name() == "sqlite"
    lock: AbstractContextManager[object] = FileLock(f"{url.database}.lock") if is_sqlite else nullcontext()
    try:
        # With foreign keys on, SQLite's way of altering a table would delete the rows that refer to it.
        engine = open_engine(url, foreign_keys=False)
        try:
            with lock:
                async with engine.begin() as connection:
                    await connection.run_sync(_upgrade_and_analyze, revision)
        finally:
            await engine.dispose()
    except (DBAPIError, OSError) as error:
        raise CannotOpen(f"The database {name_of(raw_url)} cannot be opened: {first_line(error)}") from None


def upgrade(connection: Connection, revision: str) -> str | None:
    """Returns the revision that the database had before."""
    if connection.dialect.name == "postgresql":
        connection.execute(text(f"SELECT pg_advisory_xact_lock({ADVISORY_LOCK})"))
    current = current_revision(connection)
    requirements.check(connection, is_new=current is None)
    if current and current not in known_revisions():
        raise CannotOpen(f"The database was written by a newer Kozyr (schema {current}). Upgrade this one.")
    command.upgrade(_config(connection), revision)
    return current


def _upgrade_and_analyze(connection: Connection, revision: str) -> None:
    before = upgrade(connection, revision)
    if connection.dialect.name == "postgresql" and before not in (None, current_revision(connection)):
        connection.execute(text("ANALYZE"))  # a new column has no statistics until many rows have changed


def current_revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def known_revisions() -> list[str]:
    """The oldest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config(None)).walk_revisions()][::-1]


def _config(connection: Connection | None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(DATA / "migrations").replace("%", "%%"))
    return config
