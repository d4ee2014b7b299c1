"""Corrections to the totals of an online match. Writers hold `results.lock`."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import corrections, match_seats, matches, sheet_rows


async def latest(connection: AsyncConnection, match: str) -> Row[Any] | None:
    query = select(corrections).filter_by(match_id=match).order_by(corrections.c.number.desc())
    return (await connection.execute(query.limit(1))).first()


async def add(connection: AsyncConnection, match: str, **values: object) -> Row[Any]:
    statement = insert(corrections).values(match_id=match, agreed=[], status="open", **values)
    return (await connection.execute(statement.returning(corrections))).one()


async def change(connection: AsyncConnection, correction: Row[Any], **values: object) -> None:
    statement = update(corrections).filter_by(match_id=correction.match_id, number=correction.number)
    await connection.execute(statement, values)


async def awaiting(connection: AsyncConnection, user: str) -> Sequence[Row[*tuple[Any, ...]]]:
    """The open corrections to a person's matches that their seat has not agreed to."""
    query = (
        select(*corrections.c["match_id", "label", "agreed"], match_seats.c.seat, matches.c.game)
        .join_from(corrections, matches)
        .join(match_seats)
        .where(corrections.c.status == "open", match_seats.c.user_id == user)
    )
    rows = await connection.execute(query.order_by(matches.c.started_at, match_seats.c.turn))
    return [row for row in {row.match_id: row for row in rows}.values() if row.seat not in row.agreed]


async def append_row(connection: AsyncConnection, match: str, row: Mapping[str, Any]) -> None:
    last = await connection.scalar(select(func.max(sheet_rows.c.number)).filter_by(match_id=match))
    await connection.execute(insert(sheet_rows).values(match_id=match, number=(last or 0) + 1, **row))
