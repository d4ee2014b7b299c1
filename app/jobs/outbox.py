"""The outbox's jobs. Each may run more than once for an item, so each is idempotent."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple, Protocol

import msgspec
from sqlalchemy import Row

from app.accounts.counting import count_finished
from app.protocol.tables import TableResult
from app.store import outbox
from app.store.database import Database, Unavailable
from app.store.outbox import (
    EventNear,
    Item,
    RoomClosed,
    TableDirected,
    TableEnded,
    TryDropped,
    UserBlocked,
    UserDeleted,
    UserMerged,
    UserModerated,
)

BATCH = 50
JOB_SECONDS = 15  # a job that hangs must not hold up the others

log = logging.getLogger(__name__)


class RoomCommands(Protocol):
    async def user_merged(self, room: int, old: str, new: str) -> None: ...

    async def user_deleted(self, room: int, user: str) -> None: ...

    async def close_daily(self, room: int) -> None: ...

    async def close_room(self, room: int) -> None: ...

    async def unseat_blocked(self, room: int) -> None: ...

    def renamed(self, user: str) -> None: ...

    def chat_removed(self, user: str) -> None: ...


class EventCommands(Protocol):
    async def table_ended(self, id: str, code: str, result: TableResult) -> None: ...

    async def direct_table(self, id: str, code: str) -> None: ...

    async def announce(self, id: str) -> None: ...


class Receivers(NamedTuple):
    rooms: RoomCommands
    events: EventCommands


async def _tell_of_merge(item: UserMerged, to: Receivers) -> None:
    for old in item.old_ids:
        await to.rooms.user_merged(item.room, old, item.new)


async def _tell_of_deletion(item: UserDeleted, to: Receivers) -> None:
    for user in item.ids:
        await to.rooms.user_deleted(item.room, user)


async def _tell_of_moderation(item: UserModerated, to: Receivers) -> None:
    for user in item.ids:
        to.rooms.renamed(user)
        if item.hides_chat:
            to.rooms.chat_removed(user)


JOBS: dict[type[Item], Callable[[Any, Receivers], Awaitable[None]]] = {
    UserMerged: _tell_of_merge,
    UserDeleted: _tell_of_deletion,
    TableEnded: lambda item, to: to.events.table_ended(item.event, item.code, item.result),
    TableDirected: lambda item, to: to.events.direct_table(item.event, item.code),
    EventNear: lambda item, to: to.events.announce(item.event),
    TryDropped: lambda item, to: to.rooms.close_daily(item.room),
    UserModerated: _tell_of_moderation,
    RoomClosed: lambda item, to: to.rooms.close_room(item.room),
    UserBlocked: lambda item, to: to.rooms.unseat_blocked(item.room),
}


async def consume(database: Database, to: Receivers) -> None:
    """Any process may call this at any time. Kinds that only a newer Kozyr knows are left alone."""
    await count_finished(database)  # it removes its items itself, in the transaction that counts them
    types = {type.kind(): type for type in JOBS}
    async with database.read() as connection:
        rows = await outbox.due(connection, types, BATCH)
    for row in rows:
        await _run(database, to, types[row.kind], row)


async def _run(database: Database, to: Receivers, type: type[Item], row: Row[Any]) -> None:
    # Postponed first, so that other processes leave the item alone, and a crash or a failure means a retry.
    async with database.write() as connection:
        if not await outbox.postpone(connection, row):
            return
    try:
        async with asyncio.timeout(JOB_SECONDS):
            await JOBS[type](msgspec.convert(row.payload, type), to)
    except Unavailable:
        raise
    except Exception:
        log.exception("An outbox job failed, and will be retried", extra={"kind": row.kind, "item": row.id})
    else:
        async with database.write() as connection:
            await outbox.remove(connection, [row])
