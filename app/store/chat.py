from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import Row, delete, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import chat, now, users

KEPT_FOR = timedelta(days=30)
LINES = 50


async def add(connection: AsyncConnection, room: int, user: str, text: str, phrase: str | None) -> int:
    values = {"room_id": room, "user_id": user, "text": text, "phrase": phrase, "said_at": now()}
    id: int = (await connection.execute(insert(chat).returning(chat.c.id), values)).scalar_one()
    return id


async def latest(connection: AsyncConnection, room: int, only: int | None = None) -> Sequence[Row[Any]]:
    """A room's last lines, oldest first, or `only` one of them. A banned person's are left out."""
    query = (
        select(chat, users.c.name)
        .join(users)
        .where(chat.c.room_id == room, chat.c.said_at > now() - KEPT_FOR, users.c.banned_at.is_(None))
    )
    if only is not None:
        query = query.where(chat.c.id == only)
    return (await connection.execute(query.order_by(chat.c.id.desc()).limit(LINES))).all()[::-1]


async def remove_all(connection: AsyncConnection, user: str) -> int:
    """Returns how many lines went."""
    return (await connection.execute(delete(chat).filter_by(user_id=user))).rowcount
