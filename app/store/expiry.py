"""Deleting what nobody came back to. Each call takes one batch, and returns how many rows went."""

from datetime import datetime

from sqlalchemy import delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import chat, journal, matches, rooms

BATCH = 500


async def expire_chat(connection: AsyncConnection, before: datetime) -> int:
    old = select(chat.c.id).where(chat.c.said_at < before).limit(BATCH)
    return (await connection.execute(delete(chat).where(chat.c.id.in_(old)))).rowcount


async def expire_rooms(connection: AsyncConnection, before: datetime) -> int:
    """Only rooms in which no match was ever started: history does not expire."""
    has_a_pad = exists().where(matches.c.room_id == rooms.c.id)
    unused = select(rooms.c.id).where(rooms.c.checkpoint == 0, rooms.c.active_at < before, ~has_a_pad)
    ids = (await connection.scalars(unused.limit(BATCH).with_for_update(skip_locked=True))).all()
    await connection.execute(delete(journal).where(journal.c.room_id.in_(ids)))
    await connection.execute(delete(rooms).where(rooms.c.id.in_(ids)))
    return len(ids)
