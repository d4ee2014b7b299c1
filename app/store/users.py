from collections.abc import Collection
from typing import Any

from sqlalchemy import Row, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import now, tokens, users


async def add(connection: AsyncConnection, id: str, name: str) -> None:
    await connection.execute(insert(users), {"id": id, "name": name, "created_at": now()})


async def add_token(connection: AsyncConnection, user: str, hash: str) -> None:
    await connection.execute(insert(tokens), {"hash": hash, "user_id": user, "created_at": now()})


async def by_token(connection: AsyncConnection, hash: str) -> Row[Any] | None:
    return (await connection.execute(select(users).join(tokens).where(tokens.c.hash == hash))).first()


async def names(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str]:
    rows = await connection.execute(select(users.c.id, users.c.name).where(users.c.id.in_(ids)))
    return dict(rows.all())
