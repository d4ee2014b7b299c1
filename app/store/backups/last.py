"""How the last backup of each kind went, and which process makes tonight's."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Row, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import last_backups, now

Kind = Literal["nightly", "manual"]


async def read(connection: AsyncConnection) -> Sequence[Row[Any]]:
    return (await connection.execute(select(last_backups))).all()


async def claim_nightly(connection: AsyncConnection, due: datetime, retry_before: datetime) -> bool:
    """True for one caller only, if none has been made since `due` or tried since `retry_before`."""
    row, tried = last_backups.c, {"tried_at": now(), "failure": None}
    has_ended_well = row.made_at >= row.tried_at
    is_wanted = (row.made_at.is_(None) | (row.made_at < due)) & (
        has_ended_well | (row.tried_at <= retry_before)
    )
    insert = upsert(connection, last_backups).values(kind="nightly", **tried)
    claim = insert.on_conflict_do_update(index_elements=[row.kind], set_=tried, where=is_wanted)
    return (await connection.execute(claim.returning(row.kind))).first() is not None


async def retry_failed_nightly(connection: AsyncConnection, retry_before: datetime) -> None:
    """Have the next claim succeed if the last try failed. Only the first caller finds a failure."""
    row = last_backups.c
    failed = update(last_backups).where(row.kind == "nightly", row.failure.is_not(None))
    await connection.execute(failed.values(failure=None, tried_at=retry_before))


async def note_made(connection: AsyncConnection, kind: Kind, *, size: int, source: str, file: str) -> None:
    at = now()
    await _note(connection, kind, tried_at=at, failure=None, made_at=at, size=size, source=source, file=file)


async def note_failure(connection: AsyncConnection, kind: Kind, failure: str) -> None:
    await _note(connection, kind, tried_at=now(), failure=failure)


async def _note(connection: AsyncConnection, kind: Kind, **values: object) -> None:
    insert = upsert(connection, last_backups).values(kind=kind, **values)
    await connection.execute(insert.on_conflict_do_update(index_elements=[last_backups.c.kind], set_=values))
