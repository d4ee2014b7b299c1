"""Who belongs to each room, and which of its private matches they may see. Writers hold `rooms.lock`."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.writes import MemberChanged
from app.store import users
from app.store.database import upsert
from app.store.tables import FOREVER, matches, members

_NO_MEMBER = {"seat": None, "removed": True, "arrival": None, "private_until": None, "replaced_by": None}


async def present(connection: AsyncConnection, room: int) -> list[str]:
    """In their order of joining."""
    query = select(members.c.user_id).filter_by(room_id=room, removed=False, replaced_by=None)
    return list(await connection.scalars(query.order_by(members.c.arrival)))


async def change(connection: AsyncConnection, room: int, changed: MemberChanged) -> None:
    user = (await users.present_ids(connection, [changed.user])).get(changed.user)
    if user is None:
        return  # a guest who has expired
    row = await _find(connection, room, user) | {"seat": changed.seat, "removed": changed.removed}
    if not changed.removed:
        if changed.seat is not None:
            row["replaced_by"] = None
        if not changed.room_is_public:
            row["private_until"] = FOREVER
        if row["arrival"] is None and row["replaced_by"] is None:
            last = await connection.scalar(select(func.max(members.c.arrival)).filter_by(room_id=room))
            row["arrival"] = (last or 0) + 1
    elif row["private_until"] == FOREVER:
        latest = select(func.max(matches.c.started_at)).where(matches.c.room_id == room)
        row["private_until"] = await connection.scalar(latest)
    await _save(connection, room, user, row)


async def add_first(connection: AsyncConnection, by_room: Mapping[int, Sequence[MemberChanged]]) -> None:
    """`change` for all who are in these rooms as they open."""
    present = await users.present_ids(connection, {each.user for room in by_room.values() for each in room})
    rows = []
    for room, changes in by_room.items():
        people = {present[each.user]: each for each in changes if each.user in present}
        for arrival, (user, each) in enumerate(people.items(), 1):
            place = {
                "room_id": room,
                "user_id": user,
                "seat": each.seat,
                "arrival": arrival,
                "removed": False,
            }
            rows.append(place | {"private_until": None if each.room_is_public else FOREVER})
    if rows:
        await connection.execute(insert(members), rows)


async def replace(connection: AsyncConnection, room: int, old: str, new: str) -> None:
    """After a reclaim, the new id has the old one's place among namesakes, and sees what it saw."""
    was, own = await _find(connection, room, old), await _find(connection, room, new)
    await _save(connection, room, new, own | _best_of(was, own) | {"replaced_by": None})
    earlier_ids = (members.c.user_id == old) | (members.c.replaced_by == old)
    await connection.execute(
        update(members).where(members.c.room_id == room, earlier_ids), {"replaced_by": new, "arrival": None}
    )


async def merge(connection: AsyncConnection, guest: str, heir: str) -> None:
    other = members.alias().c
    in_guests_room = members.c.room_id.in_(select(other.room_id).where(other.user_id == guest))
    await connection.execute(
        update(members).where(in_guests_room, members.c.replaced_by == guest).values(replaced_by=heir)
    )
    # Most rows only change hands, and there may be thousands of them.
    is_shared = members.c.room_id.in_(select(other.room_id).where(other.user_id == heir))
    plain = update(members).filter_by(user_id=guest, replaced_by=None).where(~is_shared)
    await connection.execute(plain.values(user_id=heir))
    taken = await connection.execute(delete(members).filter_by(user_id=guest).returning(members))
    for was in taken.mappings().all():
        room = was["room_id"]
        own = await _find(connection, room, heir)
        row = _best_of(dict(was), own)
        row["seat"] = was["seat"] if own["seat"] is None else own["seat"]
        row["removed"] = was["removed"] and own["removed"]
        successors = [id for id in (own["replaced_by"], was["replaced_by"]) if id and id not in (guest, heir)]
        row["replaced_by"] = successors[0] if successors and row["arrival"] is None else None
        await _save(connection, room, heir, row)


def _best_of(*rows: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: best((row[name] for row in rows if row[name] is not None), default=None)
        for name, best in (("arrival", min), ("private_until", max))
    }


async def _find(connection: AsyncConnection, room: int, user: str) -> dict[str, Any]:
    query = select(*members.c[tuple(_NO_MEMBER)]).filter_by(room_id=room, user_id=user)
    return dict((await connection.execute(query)).mappings().first() or _NO_MEMBER)


async def _save(connection: AsyncConnection, room: int, user: str, row: Mapping[str, Any]) -> None:
    statement = upsert(connection, members).values(room_id=room, user_id=user, **row)
    await connection.execute(statement.on_conflict_do_update(index_elements=members.primary_key, set_=row))
