"""Rooms and matches written straight to the store, as a room's steps would write them."""

import secrets
import time

from app.accounts import people, signing_in
from app.engine.outcome import Outcome
from app.protocol import writes
from app.store import history_writes, rooms


async def guests(database, *names):
    """Each as the person and their token."""
    return [await people.create_guest(database, name) for name in names]


async def ids(database, *names):
    return [person.id for person, _ in await guests(database, *names)]


async def merge(database, token, heir):
    await signing_in.with_link(database, (await signing_in.new_link(database, heir)).secret, token)


async def write(database, room, *batch):
    async with database.write() as connection:
        for one in batch:
            await history_writes.apply(connection, room, one)


def joined(user, seat=None):
    return writes.MemberChanged(user, seat, removed=False, room_is_public=False)


def removed(user):
    return writes.MemberChanged(user, None, removed=True, room_is_public=False)


async def open_room(database, *members):
    listed = writes.RoomListed(
        secrets.token_hex(5), None, members[0], members[0], "deberts", None, 2, 0, "waiting", False, False
    )
    async with database.write() as connection:
        [room] = await rooms.create_all(connection, [rooms.NewRoom(listed, b"{}", None)])
    await write(database, room, *map(joined, members))
    return room


def duel(one, other, *, rated=True):
    """The writes of a whole match, which the first seat wins."""
    id, at = secrets.token_hex(10), time.time()
    opening = {"totals": [0, 0], "layout": {"sides": [[0], [1]]}}
    return [
        writes.MatchBegun(id, 1, "deberts", 2, {}, rated, rated, at, "", opening),
        *(
            writes.HolderAdded(id, "deberts", at, seat, 0, user, None)
            for seat, user in enumerate((one, other))
        ),
        writes.MatchEnded(id, "over", Outcome((0, 1), "resigned"), {}),
    ]


async def read(database, query):
    async with database.read() as connection:
        return (await connection.execute(query)).all()
