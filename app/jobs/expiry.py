"""The hourly deletion of what nobody came back to."""

from collections.abc import Awaitable, Callable
from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from app.store import chat, expiry, last_rules, receipts, users
from app.store.database import Database
from app.store.moderation import reports
from app.store.tables import now

UNUSED_FOR = timedelta(days=30)


async def expire(database: Database) -> None:
    """Rooms go before guests, since a guest is kept for as long as they have one."""
    await _in_batches(database, lambda connection: expiry.expire_chat(connection, now() - chat.KEPT_FOR))
    await _in_batches(database, lambda connection: expiry.expire_rooms(connection, now() - UNUSED_FOR))
    await _in_batches(database, lambda connection: reports.expire(connection, now() - reports.KEPT_FOR))
    await _in_batches(database, lambda connection: users.expire_guests(connection, now() - UNUSED_FOR))
    await _in_batches(database, last_rules.delete_superseded)
    await _in_batches(database, receipts.expire)


async def _in_batches(database: Database, delete: Callable[[AsyncConnection], Awaitable[int]]) -> None:
    deleted = True
    while deleted:
        async with database.write() as connection:
            deleted = await delete(connection) > 0
