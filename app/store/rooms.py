"""Rooms as lists show them."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from msgspec.structs import asdict
from sqlalchemy import Row, and_, bindparam, exists, insert, or_, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.writes import RoomListed
from app.store import names, turns
from app.store.moderation import blocks
from app.store.tables import journal, members, now, rooms, users
from app.store.users import SHOWN_NAME

# A public room stays in the lobby this long after a process last saw somebody in it.
LISTED_FOR = timedelta(seconds=15)
SLOW_LISTED_FOR = timedelta(days=3)

_WITH_HOST = select(rooms, SHOWN_NAME.label("host_name")).outerjoin(users, users.c.id == rooms.c.host_id)
_BY_CODE = _WITH_HOST.where(rooms.c.code == bindparam("code"))


class NewRoom(NamedTuple):
    listed: RoomListed
    first_entry: bytes
    due_at: float | None


async def create_all(connection: AsyncConnection, new: Sequence[NewRoom]) -> list[int]:
    """Their ids, in the same order."""
    common = {"checkpoint": 0, "created_at": now(), "active_at": now()}
    values = [asdict(room.listed) | common for room in new]
    by_code: dict[str, int] = dict(
        (await connection.execute(insert(rooms).returning(rooms.c.code, rooms.c.id), values)).all()
    )
    ids = [by_code[room.listed.code] for room in new]
    entries = [
        {"room_id": id, "seq": 0, "entry": room.first_entry.decode(), "due_at": room.due_at}
        for id, room in zip(ids, new, strict=True)
    ]
    await connection.execute(insert(journal), entries)
    return ids


async def change(connection: AsyncConnection, room: int, **values: object) -> None:
    await connection.execute(update(rooms).where(rooms.c.id == room), {**values, "active_at": now()})


async def lock(connection: AsyncConnection, ids: Collection[int]) -> None:
    """Call this before changing rooms' members or seats. The fixed order prevents deadlocks."""
    if ids and connection.dialect.name == "postgresql":
        query = select(rooms.c.id).where(rooms.c.id.in_(ids)).order_by(rooms.c.id)
        await connection.execute(query.with_for_update(key_share=True))


async def mark_attended(connection: AsyncConnection, ids: Collection[int]) -> None:
    # Rows that a commit holds are skipped: it marks them itself, and waiting could deadlock with it.
    free = select(rooms.c.id).where(rooms.c.id.in_(ids)).with_for_update(skip_locked=True)
    await connection.execute(update(rooms).where(rooms.c.id.in_(free)), {"active_at": now()})


async def close(connection: AsyncConnection, id: int) -> Row[Any] | None:
    """Returns the room, unless it was closed already."""
    statement = update(rooms).where(rooms.c.id == id, rooms.c.closed_at.is_(None)).values(closed_at=now())
    return (await connection.execute(statement.returning(rooms))).first()


async def owned_with(connection: AsyncConnection, owner: str, seated: str) -> list[int]:
    """One person's rooms in which another has a seat."""
    query = select(rooms.c.id).join(members).where(rooms.c.owner_id == owner)
    return list(
        await connection.scalars(query.where(members.c.user_id == seated, members.c.seat.is_not(None)))
    )


async def find(connection: AsyncConnection, id: int) -> Row[Any] | None:
    return (await connection.execute(select(rooms).filter_by(id=id))).first()


async def by_code(connection: AsyncConnection, code: str) -> Row[Any] | None:
    return (await connection.execute(_BY_CODE, {"code": code})).first()


async def ids_of_user(connection: AsyncConnection, user: str, *, removed_too: bool = False) -> list[int]:
    """The rooms of which a person is a member, the owner or the host, under any id merged into theirs."""
    ids = select(users.c.id).where(or_(users.c.id == user, users.c.merged_into == user))
    joined = select(members.c.room_id).where(members.c.user_id.in_(ids))
    query = union(
        joined if removed_too else joined.where(~members.c.removed),
        select(rooms.c.id).where(rooms.c.owner_id.in_(ids)),
        select(rooms.c.id).where(rooms.c.host_id.in_(ids)),
    )
    return sorted(await connection.scalars(query))


async def of_user(
    connection: AsyncConnection,
    user: str,
    limit: int = 20,
    *,
    shared: bool = False,
    among: Collection[int] = (),
) -> Sequence[Row[Any]]:
    """A person's rooms, each with their seat in it, the most recently used first; or only those `shared`."""
    query = (
        _WITH_HOST.add_columns(members.c.seat, turns.LAST_ENTRY)
        .join(members, members.c.room_id == rooms.c.id)
        .where(members.c.user_id == user, ~members.c.removed)
        .where(or_(rooms.c.event_id.is_(None), rooms.c.status != "over"))  # an event's table serves once
        .where(rooms.c.daily.is_(None))  # those have a page of their own
        .where(rooms.c.closed_at.is_(None))
    )
    if among:
        query = query.where(rooms.c.id.in_(among))
    if shared:
        others = members.alias()
        query = query.where(exists().where(others.c.room_id == rooms.c.id, others.c.user_id != user))
    return (await connection.execute(query.order_by(rooms.c.active_at.desc()).limit(limit))).all()


async def company(connection: AsyncConnection, ids: Collection[int], user: str) -> dict[int, list[str]]:
    """By room, the names of its members other than this person."""
    query = (
        select(members.c.room_id, members.c.user_id)
        .join(users)
        .where(members.c.room_id.in_(ids), members.c.user_id != user, ~members.c.removed)
        .where(SHOWN_NAME != "")
    )
    others: dict[int, list[str]] = {id: [] for id in ids}
    for room, member in await connection.execute(query.order_by(members.c.seat.nulls_last(), users.c.name)):
        others[room].append(member)
    return {
        room: list(labels.values()) for room, labels in (await names.in_rooms(connection, others)).items()
    }


async def lobby(
    connection: AsyncConnection,
    game: str | None = None,
    limit: int = 50,
    *,
    viewer: str | None = None,
    seeking: bool = False,
) -> Sequence[Row[Any]]:
    """Public rooms that wait for players: live, then oldest, first.

    Not those that removed the `viewer`, nor where a block stands between them and a player.
    With `seeking`, also the quick tables at which people play bots until somebody comes.
    """
    has_a_seat = and_(rooms.c.status == "waiting", rooms.c.free_seats > 0)
    plays_bots = and_(rooms.c.status != "waiting", rooms.c.quick)
    query = _WITH_HOST.where(
        rooms.c.public == True,  # noqa: E712 (SQLite uses the index only for a comparison)
        rooms.c.status.in_(("waiting", "playing", "over") if seeking else ("waiting",)),
        rooms.c.active_at > now() - SLOW_LISTED_FOR,
        or_(rooms.c.slow, rooms.c.active_at > now() - LISTED_FOR),
        rooms.c.closed_at.is_(None),
        or_(has_a_seat, plays_bots),
    )
    query = query.where(rooms.c.game == game) if game else query
    if viewer:
        removed = exists().where(
            members.c.room_id == rooms.c.id, members.c.user_id == viewer, members.c.removed
        )
        is_seated = members.c.room_id == rooms.c.id, members.c.seat.is_not(None)
        with_blocked = exists().where(*is_seated, blocks.parts(viewer, members.c.user_id))
        query = query.where(~removed, ~with_blocked, ~blocks.parts(viewer, rooms.c.owner_id))
    return (await connection.execute(query.order_by(rooms.c.slow, rooms.c.id).limit(limit))).all()
