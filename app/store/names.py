"""What people are called in a room."""

from collections.abc import Sequence

from sqlalchemy.ext.asyncio import AsyncConnection

from app.store import users


async def in_room(connection: AsyncConnection, room: int, ids: Sequence[str]) -> dict[str, str]:
    return await users.names(connection, ids)
