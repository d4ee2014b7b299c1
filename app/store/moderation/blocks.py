"""Who has blocked whom. A blocked guest who signs in to an account stays blocked."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import ColumnElement, Delete, Select, delete, or_, select, union
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import insert_new
from app.store.tables import blocks


async def add(connection: AsyncConnection, user: str, blocked: str) -> None:
    await connection.execute(insert_new(connection, blocks), {"user_id": user, "blocked_id": blocked})


async def remove(connection: AsyncConnection, user: str, blocked: str) -> None:
    await connection.execute(delete(blocks).filter_by(user_id=user, blocked_id=blocked))


async def made_by(connection: AsyncConnection, user: str) -> set[str]:
    return set(await connection.scalars(_blocked_by(user)))


async def against(connection: AsyncConnection, ids: Collection[str]) -> dict[str, set[str]]:
    """For each of these people, who has blocked them."""
    found: dict[str, set[str]] = defaultdict(set)
    for row in await connection.execute(select(blocks).where(blocks.c.blocked_id.in_(ids))) if ids else ():
        found[row.blocked_id].add(row.user_id)
    return found


def parts(user: str, other: ColumnElement[Any]) -> ColumnElement[bool]:
    """Whether either of the two has blocked the other."""
    return other.in_(union(_blocked_by(user), select(blocks.c.user_id).filter_by(blocked_id=user)))


async def merge(connection: AsyncConnection, guest: str, heir: str) -> None:
    for pair in await connection.execute(_deleting(guest).returning(*blocks.c["user_id", "blocked_id"])):
        user, blocked = (heir if id == guest else id for id in pair)
        if user != blocked:
            await add(connection, user, blocked)


async def erase(connection: AsyncConnection, user: str) -> None:
    await connection.execute(_deleting(user))


def _blocked_by(user: str) -> Select[str]:
    return select(blocks.c.blocked_id).filter_by(user_id=user)


def _deleting(user: str) -> Delete:
    return delete(blocks).where(or_(blocks.c.user_id == user, blocks.c.blocked_id == user))
