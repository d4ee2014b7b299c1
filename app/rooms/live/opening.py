"""A new room's first rows."""

import time

from msgspec.structs import asdict
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.entries import Entry, encode_entry
from app.protocol.state import RoomState
from app.protocol.writes import MemberChanged
from app.rooms.model import notices
from app.rooms.model.history_writes import listing
from app.store import history_writes, rooms


async def store_room(connection: AsyncConnection, state: RoomState) -> int:
    """Returns its id. It is loaded like any other room, when somebody comes or its time does."""
    first = encode_entry(Entry("open", round(time.time(), 3), asdict(state)))
    id = await rooms.create(connection, listing(state), first, state.event.starts_by if state.event else None)
    for user in state.members:
        await history_writes.apply(
            connection, id, MemberChanged(user, state.seat_of(user), False, state.public)
        )
    if state.event:
        await history_writes.apply(connection, id, notices.notify(state, state.people, "table", time.time()))
    return id
