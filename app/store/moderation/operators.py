"""Operators: the links that make them, the settings that they choose, and the log of their acts."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Row, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import now, operator_links, operator_log, site_settings, users


async def ids(connection: AsyncConnection) -> list[str]:
    query = select(users.c.id).where(users.c.operator_since.is_not(None), users.c.banned_at.is_(None))
    return list(await connection.scalars(query))


async def add_link(connection: AsyncConnection, hash: str, expires_at: datetime) -> None:
    await connection.execute(insert(operator_links), {"hash": hash, "expires_at": expires_at})


async def has_had_link(connection: AsyncConnection) -> bool:
    return await connection.scalar(select(operator_links.c.hash).limit(1)) is not None


async def link(connection: AsyncConnection, hash: str, *, lock: bool = False) -> Row[Any] | None:
    """Used or not, unless it has expired."""
    query = select(operator_links).where(operator_links.c.hash == hash, operator_links.c.expires_at > now())
    return (await connection.execute(query.with_for_update() if lock else query)).first()


async def change_link(connection: AsyncConnection, hash: str, **values: object) -> None:
    await connection.execute(update(operator_links).filter_by(hash=hash), values)


async def settings(connection: AsyncConnection) -> dict[str, Any]:
    return dict((await connection.execute(select(*site_settings.c["name", "value"]))).all())


async def save_setting(connection: AsyncConnection, name: str, value: object) -> None:
    statement = upsert(connection, site_settings).values(name=name, value=value)
    await connection.execute(statement.on_conflict_do_update(index_elements=["name"], set_={"value": value}))


async def record(
    connection: AsyncConnection, by: str | None, act: str, user: str | None = None, detail: str | None = None
) -> None:
    values = {"at": now(), "operator_id": by, "act": act, "user_id": user, "detail": detail}
    await connection.execute(insert(operator_log), values)


async def acts(
    connection: AsyncConnection, limit: int, offset: int = 0, *, about: str | None = None
) -> Sequence[Row[Any]]:
    """The newest first."""
    query = select(operator_log).order_by(operator_log.c.id.desc()).limit(limit).offset(offset)
    return (await connection.execute(query.filter_by(user_id=about) if about else query)).all()
