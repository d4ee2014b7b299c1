"""What players report to the operators."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import Row, delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import insert_new
from app.store.tables import now, report_lines, reports

KEPT_FOR = timedelta(days=30)  # after it was closed

_IS_OPEN = reports.c.closed_at.is_(None)


async def add(
    connection: AsyncConnection,
    user: str,
    about: str,
    text: str,
    room: int | None,
    match: str | None,
    chat: Sequence[Row[Any]],
) -> None:
    """The same report sent again while it is open only brings its chat up to date."""
    values = {"user_id": user, "about_id": about, "text": text, "room_id": room, "match_id": match}
    id = await connection.scalar(select(reports.c.id).filter_by(**values).where(_IS_OPEN))
    id = id or await connection.scalar(
        insert(reports).returning(reports.c.id), values | {"created_at": now()}
    )
    lines = [
        {
            "report_id": id,
            "line": line.id,
            "user_id": line.user_id,
            "text": line.text,
            "said_at": line.said_at,
        }
        for line in chat
    ]
    if lines:
        await connection.execute(insert_new(connection, report_lines), lines)


async def listed(connection: AsyncConnection, limit: int, offset: int = 0) -> Sequence[Row[Any]]:
    """The open ones first, and then the newest."""
    query = select(reports).order_by(_IS_OPEN.desc(), reports.c.id.desc())
    return (await connection.execute(query.limit(limit).offset(offset))).all()


async def lines(connection: AsyncConnection, ids: Collection[int]) -> Sequence[Row[Any]]:
    query = select(report_lines).where(report_lines.c.report_id.in_(ids))
    return (await connection.execute(query.order_by(report_lines.c.line))).all()


async def count_open(connection: AsyncConnection, about: str | None = None) -> int:
    query = select(func.count()).select_from(reports).where(_IS_OPEN)
    return await connection.scalar(query.filter_by(about_id=about) if about else query) or 0


async def is_attached(connection: AsyncConnection, match: str) -> bool:
    return await connection.scalar(select(reports.c.id).filter_by(match_id=match).limit(1)) is not None


async def close(connection: AsyncConnection, id: int) -> str | None:
    """Returns whom it is about, if it was open."""
    statement = update(reports).where(reports.c.id == id, _IS_OPEN).values(closed_at=now())
    about: str | None = await connection.scalar(statement.returning(reports.c.about_id))
    return about


async def erase(connection: AsyncConnection, user: str) -> None:
    await connection.execute(delete(report_lines).filter_by(user_id=user))
    await connection.execute(
        delete(reports).where(or_(reports.c.user_id == user, reports.c.about_id == user))
    )


async def expire(connection: AsyncConnection, before: datetime) -> int:
    return (await connection.execute(delete(reports).where(reports.c.closed_at < before))).rowcount
