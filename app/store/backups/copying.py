"""Copying a whole site out of either database and into either.

Tables are read from the database itself, not from `tables/`. So a site can be backed up before it is
upgraded, and an old backup is restored into the schema of its day and then migrated like any database.
"""

import base64
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import Any, BinaryIO

from alembic.util import CommandError
from sqlalchemy import JSON, Connection, DateTime, LargeBinary, MetaData, Table, event, func, insert, select
from sqlalchemy.exc import OperationalError, StatementError

from app.store.backups.files import BATCH, BadBackup, Batch, Damaged, Reader, Writer
from app.store.database import CannotOpen, open_engine, parse_url
from app.store.migrate import current_revision, upgrade
from app.store.tables import (
    Instant,
    Json,
    handovers,
    last_backups,
    metadata,
    now,
    operator_links,
    push_key,
    receipts,
    site_settings,
    uptime,
)

REVISIONS = "alembic_version"
FORMER_TABLES = {"uncounted"}  # of earlier schemas
NOT_COPIED = {last_backups.name, receipts.name, handovers.name}

_FROM_TEXT: dict[type, Callable[[str], object]] = {
    Instant: datetime.fromisoformat,
    LargeBinary: base64.b64decode,
}


async def back_up(url: str, file: BinaryIO) -> Counter[str]:
    """One moment of the site, taken without holding up a move. Returns the rows of each table."""
    parsed = parse_url(url)
    is_sqlite = parsed.get_backend_name() == "sqlite"
    engine = open_engine(parsed, isolation_level="AUTOCOMMIT" if is_sqlite else "REPEATABLE READ")
    try:
        async with engine.connect() as connection:
            if is_sqlite:
                # Unlike the usual BEGIN IMMEDIATE, this blocks no writer.
                await connection.exec_driver_sql("BEGIN")
            return await connection.run_sync(_write, file)
    finally:
        await engine.dispose()


async def restore(url: str, file: BinaryIO) -> Counter[str]:
    """All of it or none, in one transaction. Returns the rows of each table."""
    backup = Reader(file)
    engine = open_engine(parse_url(url), foreign_keys=False)  # as for any migration
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(_read, backup)
    finally:
        await engine.dispose()


def _write(connection: Connection, file: BinaryIO) -> Counter[str]:
    schema = current_revision(connection)
    if schema is None:
        raise CannotOpen("That database holds no Kozyr site.")
    backup, counts = Writer(file, schema, now()), Counter[str]()
    for table in _tables_in(connection).values():
        if table.name in NOT_COPIED:
            continue
        backup.table(table.name, [column.name for column in table.c])
        for rows in connection.execute(select(table).execution_options(yield_per=BATCH)).partitions():
            backup.rows(rows)
            counts[table.name] += len(rows)
    backup.finish()
    return counts


def _read(connection: Connection, backup: Reader) -> Counter[str]:
    _clear(connection)
    try:
        upgrade(connection, backup.schema)
    except CommandError:
        raise BadBackup(
            f"The backup was made by a newer Kozyr (schema {backup.schema}). Upgrade this one."
        ) from None
    tables, counts = _tables_in(connection), Counter[str]()
    for batch in backup.batches():
        try:
            connection.execute(insert(tables[batch.table]), _rows(tables[batch.table], batch))
        except OperationalError:
            raise
        except (StatementError, KeyError, TypeError, ValueError, OverflowError):
            raise Damaged from None
        counts[batch.table] += len(batch.rows)
    if connection.dialect.name == "postgresql":
        _advance_sequences(connection, list(tables.values()))
    upgrade(connection, "head")
    connection.exec_driver_sql("ANALYZE")
    return counts


def _clear(connection: Connection) -> None:
    """A server that has merely been started leaves empty tables, and a few rows about itself."""
    tables = _tables_in(connection)
    left_by_a_start = uptime.name, operator_links.name, site_settings.name, push_key.name, *NOT_COPIED
    content = (table for table in tables.values() if table.name not in left_by_a_start)
    if used := [table.name for table in content if connection.execute(select(table).limit(1)).first()]:
        raise CannotOpen(f"That database is not empty: it has rows in {used[0]}. Restore into a new one.")
    for name, table in reversed(tables.items()):
        if name in metadata.tables or name in FORMER_TABLES:
            table.drop(connection)
    connection.exec_driver_sql(f"DROP TABLE IF EXISTS {REVISIONS}")


def _tables_in(connection: Connection) -> dict[str, Table]:
    """Each after those that it refers to, with types that give the same values in both databases."""
    found = MetaData()

    @event.listens_for(found, "column_reflect")
    def normalise_type(_: object, __: object, column: dict[str, Any]) -> None:
        for kind, portable in ((DateTime, Instant()), (JSON, Json), (LargeBinary, LargeBinary())):
            if isinstance(column["type"], kind):
                column["type"] = portable

    found.reflect(connection)
    return {table.name: table for table in found.sorted_tables if table.name != REVISIONS}


def _rows(table: Table, batch: Batch) -> list[dict[str, Any]]:
    rows = [dict(zip(batch.columns, row, strict=True)) for row in batch.rows]
    for name in batch.columns:
        if from_text := _FROM_TEXT.get(type(table.c[name].type)):
            for row in rows:
                row[name] = None if row[name] is None else from_text(row[name])
    return rows


def _advance_sequences(connection: Connection, tables: list[Table]) -> None:
    """Rows that bring their own ids do not advance Postgres's counters."""
    for table in tables:
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))
