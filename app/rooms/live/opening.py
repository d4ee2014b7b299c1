"""New rooms' first rows. A room is then loaded like any other, when somebody comes or its time does."""

import time
from collections.abc import Sequence

from msgspec.structs import asdict
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.slices import in_slices
from app.protocol.entries import Entry, encode_entry
from app.protocol.state import RoomState
from app.protocol.writes import MemberChanged
from app.rooms.model import notices
from app.rooms.model.history_writes import listing
from app.store import members, rooms, subscriptions


async def store_room(connection: AsyncConnection, state: RoomState) -> int:
    return (await store_rooms(connection, [state]))[0]


async def store_rooms(connection: AsyncConnection, states: Sequence[RoomState]) -> list[int]:
    """Returns their ids. A whole round takes a few statements, since on SQLite every move waits for them."""
    if not states:
        return []
    now = time.time()
    ids = await rooms.create_all(connection, [_new_room(state, now) async for state in in_slices(states)])
    opened = dict(zip(ids, states, strict=True))
    await members.add_first(connection, {id: _first_members(state) for id, state in opened.items()})
    if tables := {id: state for id, state in opened.items() if state.event}:
        called = {id: notices.notify(state, state.people, "table", now) for id, state in tables.items()}
        await subscriptions.notify_rooms(connection, called)
    return ids


def _new_room(state: RoomState, now: float) -> rooms.NewRoom:
    first = encode_entry(Entry("open", round(now, 3), asdict(state)))
    return rooms.NewRoom(listing(state), first, state.event.starts_by if state.event else None)


def _first_members(state: RoomState) -> list[MemberChanged]:
    return [MemberChanged(user, state.seat_of(user), False, state.public) for user in state.members]
