"""Invitations, and the other codes that let a stranger into a closed site."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from sqlalchemy import Row, exists, func, insert, literal, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import clubs, invitations, now, rooms, users

Kind: TypeAlias = Literal["room", "club", "invitation"]

_STANDS = invitations.c.revoked_at.is_(None)


async def add(connection: AsyncConnection, code: str, note: str) -> None:
    await connection.execute(insert(invitations), {"code": code, "note": note, "created_at": now()})


async def revoke(connection: AsyncConnection, code: str) -> str | None:
    """Returns its note, if it still stood."""
    statement = update(invitations).where(invitations.c.code == code, _STANDS).values(revoked_at=now())
    note: str | None = await connection.scalar(statement.returning(invitations.c.note))
    return note


async def standing(connection: AsyncConnection, limit: int, offset: int = 0) -> Sequence[Row[Any]]:
    """The newest first, each with the number of people who `came` by it."""
    came = select(users.c.invited_by, func.count().label("people")).group_by(users.c.invited_by).subquery()
    query = select(invitations, func.coalesce(came.c.people, 0).label("came")).where(_STANDS)
    query = query.outerjoin(came, came.c.invited_by == invitations.c.code)
    query = query.order_by(invitations.c.created_at.desc(), invitations.c.code)
    return (await connection.execute(query.limit(limit).offset(offset))).all()


async def stands_with(connection: AsyncConnection, note: str) -> bool:
    return bool(await connection.scalar(select(exists().where(invitations.c.note == note, _STANDS))))


async def note(connection: AsyncConnection, code: str) -> str | None:
    found: str | None = await connection.scalar(select(invitations.c.note).filter_by(code=code))
    return found


async def kind_of(connection: AsyncConnection, code: str) -> Kind | None:
    """None if the code lets nobody in. A banned person's own rooms are no way back for them."""
    owner_is_banned = exists().where(users.c.id == rooms.c.owner_id, users.c.banned_at.is_not(None))
    takes_guests = rooms.c.closed_at.is_(None), rooms.c.daily.is_(None), ~owner_is_banned
    kind: Kind | None = await connection.scalar(
        union_all(
            select(literal("room")).where(rooms.c.code == code, *takes_guests),
            select(literal("club")).where(clubs.c.code == code),
            select(literal("invitation")).where(invitations.c.code == code, _STANDS),
        )
    )
    return kind
