"""The outbox's jobs. Each may run more than once for an item, so each is idempotent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, Protocol

import msgspec
from sqlalchemy import Row

from app.accounts.counting import count_finished
from app.store import outbox
from app.store.database import Database, Unavailable
from app.store.outbox import Item, UserDeleted, UserMerged

BATCH = 50
JOB_SECONDS = 15  # a job that hangs must not hold up the others

log = logging.getLogger(__name__)


class RoomCommands(Protocol):
    async def user_merged(self, room: int, old: str, new: str) -> None: ...

    async def user_deleted(self, room: int, user: str) -> None: ...


async def _tell_of_merge(item: UserMerged, rooms: RoomCommands) -> None:
    for old in item.old_ids:
        await rooms.user_merged(item.room, old, item.new)


async def _tell_of_deletion(item: UserDeleted, rooms: RoomCommands) -> None:
    for user in item.ids:
        await rooms.user_deleted(item.room, user)


JOBS: dict[type[Item], Callable[[Any, RoomCommands], Awaitable[None]]] = {
    UserMerged: _tell_of_merge,
    UserDeleted: _tell_of_deletion,
}


async def consume(database: Database, rooms: RoomCommands) -> None:
    """Any process may call this at any time. Kinds that only a newer Kozyr knows are left alone."""
    await count_finished(database)  # it removes its items itself, in the transaction that counts them
    types = {type.kind(): type for type in JOBS}
    async with database.read() as connection:
        rows = await outbox.due(connection, types, BATCH)
    for row in rows:
        await _run(database, rooms, types[row.kind], row)


async def _run(database: Database, rooms: RoomCommands, type: type[Item], row: Row[Any]) -> None:
    # Postponed first, so that other processes leave the item alone, and a crash or a failure means a retry.
    async with database.write() as connection:
        if not await outbox.postpone(connection, row):
            return
    try:
        async with asyncio.timeout(JOB_SECONDS):
            await JOBS[type](msgspec.convert(row.payload, type), rooms)
    except Unavailable:
        raise
    except Exception:
        log.exception("An outbox job failed, and will be retried", extra={"kind": row.kind, "item": row.id})
    else:
        async with database.write() as connection:
            await outbox.remove(connection, [row])
