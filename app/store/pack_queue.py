"""The ended matches that have yet to be packed."""

import time
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import Row, bindparam, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import journal, pack_queue

# Far longer than a commit may take. An insert that began before a rival's entry was stored must still find
# that entry to conflict with.
WAIT_SECONDS = 30
RETRY_SECONDS = 600

_ADD = insert(pack_queue).values(
    seq=select(func.coalesce(func.max(journal.c.seq), 0))
    .where(journal.c.room_id == bindparam("room"))
    .scalar_subquery()
)


async def add(connection: AsyncConnection, room: int, match: str) -> None:
    """In the transaction of the entry that ends the match."""
    values = {"match_id": match, "room_id": room, "room": room, "due_at": time.time() + WAIT_SECONDS}
    await connection.execute(_ADD, values)


async def claim(connection: AsyncConnection, most: int) -> Sequence[Row[Any]]:
    """They are put off, so that other processes leave them alone, and a crash or a failure means a retry."""
    queued, now = pack_queue.c, time.time()
    due = select(queued.match_id).where(queued.due_at <= now).order_by(queued.due_at).limit(most)
    statement = update(pack_queue).where(queued.match_id.in_(due.with_for_update(skip_locked=True)))
    return (
        await connection.execute(statement.values(due_at=now + RETRY_SECONDS).returning(pack_queue))
    ).all()


async def remove(connection: AsyncConnection, matches: Collection[str]) -> None:
    await connection.execute(delete(pack_queue).where(pack_queue.c.match_id.in_(matches)))
