"""Events. Each is one row, which a writer replaces only if nobody else has since it was read."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from sqlalchemy import Row, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import insert_new
from app.store.tables import FOREVER, club_members, events, matches, rooms

_BRIEF = [column for column in events.c if column.name != "state"]


async def add(connection: AsyncConnection, id: str, club: int, values: Mapping[str, object]) -> None:
    """An event that is there already stays as it is."""
    await connection.execute(
        insert_new(connection, events), {"id": id, "club_id": club, "version": 0, **values}
    )


async def find(connection: AsyncConnection, id: str) -> Row[Any] | None:
    return (await connection.execute(select(events).where(events.c.id == id))).first()


async def replace(connection: AsyncConnection, id: str, version: int, values: Mapping[str, object]) -> bool:
    """False if it is no longer at this `version`."""
    statement = update(events).filter_by(id=id, version=version).values({**values, "version": version + 1})
    return bool((await connection.execute(statement)).rowcount)


async def due(connection: AsyncConnection, by: float) -> Sequence[str]:
    query = select(events.c.id).where(events.c.due_at <= by).order_by(events.c.due_at)
    return (await connection.scalars(query)).all()


async def coming(connection: AsyncConnection, club: int) -> Sequence[Row[Any]]:
    """Those in play, and then those that are open, the soonest first."""
    query = select(*_BRIEF).where(events.c.club_id == club, events.c.status.in_(("playing", "open")))
    order = events.c.status.desc(), func.coalesce(events.c.starts_at, FOREVER), events.c.name
    return (await connection.execute(query.order_by(*order))).all()


async def past(connection: AsyncConnection, club: int, most: int, skip: int = 0) -> Sequence[Row[Any]]:
    """The newest first."""
    query = select(*_BRIEF).filter_by(club_id=club, status="over")
    query = query.order_by(events.c.starts_at.desc(), events.c.id)
    return (await connection.execute(query.offset(skip).limit(most))).all()


async def naming(connection: AsyncConnection, user: str, ids: Collection[str]) -> list[str]:
    """The events of a person's clubs that mention any of their ids."""
    query = select(events.c.id).join(club_members, club_members.c.club_id == events.c.club_id)
    query = query.where(club_members.c.user_id == user).order_by(events.c.starts_at)
    found = [await connection.scalars(query.where(events.c.state.contains(f'"{id}"'))) for id in ids]
    return list(dict.fromkeys(id for each in found for id in each))


async def tables(connection: AsyncConnection, codes: Collection[str]) -> dict[str, Row[*tuple[Any, ...]]]:
    """By code, the room's `id`, and its `match` with that one's `status` and `totals` once it has begun."""
    query = select(rooms.c.code, rooms.c.id, matches.c.id.label("match"), matches.c.status, matches.c.totals)
    query = query.outerjoin(matches, matches.c.room_id == rooms.c.id).where(rooms.c.code.in_(codes))
    return {row.code: row for row in await connection.execute(query)}


async def unseal(connection: AsyncConnection, ids: Collection[str]) -> None:
    await connection.execute(update(matches).where(matches.c.id.in_(ids)), {"sealed": False})
