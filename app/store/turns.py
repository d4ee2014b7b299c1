"""Whom rooms are waiting for, read from their last entries so that no match need be loaded."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row, exists, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.entries import decode_entry
from app.store.tables import journal, members, rooms, uptime

MOST = 200

# A column for a query of `rooms`.
LAST_ENTRY = (
    select(journal.c.entry)
    .where(journal.c.room_id == rooms.c.id, rooms.c.status == "playing")
    .order_by(journal.c.seq.desc())
    .limit(1)
    .scalar_subquery()
    .label("last_entry")
)


class Turn(NamedTuple):
    room: Row[Any]  # with the person's `seat`
    deadline: float | None  # in a slow room


def is_awaited(room: Row[Any]) -> bool:
    """For a row that has a `seat` and the `LAST_ENTRY`."""
    return room.last_entry is not None and room.seat in decode_entry(room.last_entry).awaited


def awaits_others(room: Row[Any]) -> bool:
    """Whether the table waits for people, and this person is not one of them."""
    awaited = decode_entry(room.last_entry).awaited if room.last_entry else ()
    return bool(awaited) and room.seat is not None and room.seat not in awaited


async def of_user(connection: AsyncConnection, user: str) -> Sequence[Turn]:
    """The slow tables and the shared ones at which this person is to move, the most urgent first."""
    others = members.alias()
    has_company = exists().where(others.c.room_id == rooms.c.id, others.c.user_id != user, others.c.seat >= 0)
    query = (
        select(rooms, members.c.seat, LAST_ENTRY)
        .join(members, members.c.room_id == rooms.c.id)
        .where(members.c.user_id == user, members.c.seat >= 0, rooms.c.status == "playing")
        .where(or_(rooms.c.slow, has_company), rooms.c.closed_at.is_(None))
    )
    rows = (await connection.execute(query.order_by(rooms.c.active_at.desc()).limit(MOST))).all()
    if not (rows := [row for row in rows if is_awaited(row)]):
        return []
    downtime = await connection.scalar(select(uptime.c.downtime)) or 0
    return sorted((Turn(row, _deadline(row, downtime)) for row in rows), key=_urgency)


def _deadline(room: Row[Any], downtime: float) -> float | None:
    entry = decode_entry(room.last_entry)
    return entry.deadlines[entry.awaited.index(room.seat)] + downtime if entry.deadlines else None


def _urgency(turn: Turn) -> float:
    """Strangers at a live table are waiting now. Friends' live tables rest until somebody comes."""
    if turn.deadline is not None:
        return turn.deadline
    return 0 if turn.room.public or turn.room.event_id else math.inf
