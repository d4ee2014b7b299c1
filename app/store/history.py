"""Reading matches back. Nothing here runs a game's rules, so a later fix cannot change what was played."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Row, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import match_seats, matches, sheet_rows, users

PAGE = 20

_BRIEF = [column for column in matches.c if column.name not in ("record", "opening")]


class Place(NamedTuple):
    """Where a page of matches ended."""

    started_at: datetime
    match: str


async def of_user(
    connection: AsyncConnection, user: str, after: Place | None, limit: int = PAGE
) -> Sequence[Row[Any]]:
    """The matches in which a person had a seat, newest first."""
    order = match_seats.c.started_at, match_seats.c.match_id
    page = select(*order).where(match_seats.c.user_id == user).distinct()
    if after:
        page = page.where(tuple_(*order) < tuple(after))
    mine = page.order_by(*(column.desc() for column in order)).limit(limit).subquery()
    query = select(*_BRIEF).join(mine, mine.c.match_id == matches.c.id)
    return (await connection.execute(query.order_by(matches.c.started_at.desc(), matches.c.id.desc()))).all()


async def find(connection: AsyncConnection, match: str) -> Row[Any] | None:
    return (await connection.execute(select(matches).where(matches.c.id == match))).first()


async def holders(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, list[list[dict[str, Any]]]]:
    """By match and seat, each person or bot that held it, in order."""
    query = select(match_seats, users.c.name).outerjoin(users).where(match_seats.c.match_id.in_(ids))
    found: dict[str, dict[int, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in await connection.execute(query.order_by(match_seats.c.seat, match_seats.c.turn)):
        found[row.match_id][row.seat].append({"user": row.user_id, "name": row.name, "bot": row.bot})
    return {match: list(seats.values()) for match, seats in found.items()}


async def sheet(connection: AsyncConnection, match: str) -> Sequence[Row[Any]]:
    query = select(sheet_rows).where(sheet_rows.c.match_id == match).order_by(sheet_rows.c.number)
    return (await connection.execute(query)).all()
