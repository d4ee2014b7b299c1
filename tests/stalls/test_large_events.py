"""An event is read a round at a time, and a round's rooms are stored together."""

import asyncio
import time
from random import Random

import pytest
from msgspec.structs import asdict
from sqlalchemy import select

from app.clubs import stored
from app.clubs.table_rooms import table_room
from app.protocol.entries import Entry, decode_entry, encode_entry
from app.protocol.writes import MemberChanged
from app.rooms.live.opening import store_rooms
from app.rooms.model import notices
from app.rooms.model.history_writes import listing
from app.store import history_writes, rooms, tables, users
from app.store.database import Database
from app.store.migrate import migrate
from app.store.subscriptions import save
from app.store.tables import now
from tests.clubs.evening import PAIRS, Evening


@pytest.mark.parametrize("played", [None, 0, 2])
def test_an_event_is_read_as_it_was_written(played):
    evening = Evening("swiss", 9)
    if played is not None:
        evening.start()
    for _ in range(played or 0):
        evening.finish_all().progress()
    assert asyncio.run(stored.decoded(stored.encoded(evening.event))) == evening.event


def test_rooms_stored_together_have_the_rows_of_rooms_stored_one_by_one(database):
    event = Evening("social", 11, PAIRS).start().event
    event = event.but(plan=event.plan.but(rules=event.plan.rules.but(game="black-donka")))
    states = [table_room(event, None, table, 2000, Random(1)) for table in event.tables()]

    async def rows_after(store):
        site = Database(database)
        async with site.write() as connection:
            await people(connection)
            await store(connection, states)
            rows = await rows_by_code(connection)
            await connection.rollback()
        await site.close()
        return rows

    asyncio.run(migrate(database))
    together = asyncio.run(rows_after(store_rooms))
    assert together == asyncio.run(rows_after(one_by_one))
    assert {name: len(rows) for name, rows in together.items()} == {
        "rooms": 3,
        "journal": 3,
        "members": 10,
        "pushes": 2,
    }


async def one_by_one(connection, states):
    """By the writes that a room's later entries make."""
    for state in states:
        first = encode_entry(Entry("open", time.time(), asdict(state)))
        [id] = await rooms.create_all(connection, [rooms.NewRoom(listing(state), first, 2000)])
        joined = [MemberChanged(user, state.seat_of(user), False, state.public) for user in state.members]
        for write in (*joined, notices.notify(state, state.people, "table", time.time())):
            await history_writes.apply(connection, id, write)


async def people(connection):
    """u10 has expired, u1 has become u20, and u2 wants no news of tables."""
    for id in (*range(10), 20):
        await users.add(connection, f"u{id}", "Оля")
    await users.change(connection, "u1", merged_into="u20")
    for user, muted in (("u0", []), ("u20", []), ("u2", ["event"])):
        await users.add_token(connection, user, user)
        device = dict.fromkeys(("endpoint", "p256dh", "auth", "site", "language", "zone"), user)
        await save(connection, user, device | {"muted": muted})


async def rows_by_code(connection):
    """Without what differs from one time to the next."""
    codes = dict((await connection.execute(select(tables.rooms.c.id, tables.rooms.c.code))).all())
    devices = dict((await connection.execute(select(*tables.subscriptions.c["id", "endpoint"]))).all())

    async def read(table):
        return [row._asdict() for row in await connection.execute(select(table))]

    found = {
        "rooms": [row | dict.fromkeys(("id", "created_at", "active_at")) for row in await read(tables.rooms)],
        "journal": [
            (codes[row["room_id"]], row["seq"], row["due_at"], decode_entry(row["entry"]).set)
            for row in await read(tables.journal)
        ],
        "members": [row | {"room_id": codes[row["room_id"]]} for row in await read(tables.members)],
        "pushes": [
            (codes[row["payload"]["room"]], devices[row["payload"]["subscription"]], row["retry_at"] > now())
            for row in await read(tables.outbox)
        ],
    }
    return {name: sorted(rows, key=repr) for name, rows in found.items()}
