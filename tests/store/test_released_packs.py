"""Packing what earlier releases stored, and reading a backup of schema 0014. Never make that anew.

In it Player 0 has played two matches of Black Donka in one room. The first is packed, and the second waits.
"""

import asyncio
from hashlib import sha256
from pathlib import Path

from sqlalchemy import select

from app.protocol.entries import decode_entry
from app.store import tables
from app.store.backups.copying import restore
from app.store.backups.files import Reader
from app.store.database import Database
from app.store.journal.entries import Journal
from app.store.matches import history
from tests.store.writing import read
from tests.support.packing import pack_now

HERE = Path(__file__).parent


def on_restored(url, sample, scenario):
    async def run():
        with sample.open("rb") as file:
            await restore(url, file)
        database = Database(url)
        try:
            await scenario(database)
        finally:
            await database.close()

    asyncio.run(run())


def rows_in(sample, table):
    with sample.open("rb") as file:
        batches = [batch for batch in Reader(file).batches() if batch.table == table]
    return [dict(zip(batch.columns, row, strict=True)) for batch in batches for row in batch.rows]


async def replays(database):
    query = select(tables.matches.c.id).order_by(tables.matches.c.started_at)
    async with database.read() as connection:
        return [await history.events(connection, match) for match in await connection.scalars(query)]


def test_the_first_releases_matches_are_packed_and_lose_nothing(database):
    sample = HERE / "schema-0001-eventful.backup"

    async def scenario(database):
        before = await replays(database)
        await pack_now(database)
        assert any(before) and await replays(database) == before
        ended = select(tables.matches.c.id).where(tables.matches.c.status != "playing")
        assert not await read(
            database, select(tables.deal_events).where(tables.deal_events.c.match_id.in_(ended))
        )
        loose = [room for (room,) in await read(database, select(tables.journal.c.room_id))]
        assert [room for room in range(1, 8) if loose.count(room) != 1] == [6]  # which has ended no match
        journal = Journal(database)
        assert {
            (room, seq): entry for room in range(1, 8) for seq, entry in await journal.read(room, -1)
        } == {(row["room_id"], row["seq"]): decode_entry(row["entry"]) for row in rows_in(sample, "journal")}

    on_restored(database, sample, scenario)


def test_records_and_cells_from_before_they_were_compressed_read_the_same(database):
    sample = HERE / "schema-0013.backup"

    async def scenario(database):
        records = await read(database, select(*tables.matches.c["id", "record"]))
        assert dict(records) == {row["id"]: row["record"] for row in rows_in(sample, "matches")}
        stored = await read(database, select(*tables.sheet_rows.c["match_id", "number", "cells"]))
        assert stored and {(match, number): cells for match, number, cells in stored} == {
            (row["match_id"], row["number"]): row["cells"] for row in rows_in(sample, "sheet_rows")
        }

    on_restored(database, sample, scenario)


def test_packs_and_a_waiting_match_come_through_a_backup(database):
    async def scenario(database):
        await pack_now(database)
        assert await read(database, select(tables.journal.c.seq)) == [(317,)]
        digests = [sha256(b"".join(events)).hexdigest()[:16] for events in await replays(database)]
        assert digests == ["e83c9d264ee15425", "8508a0ec8835c3e9"]
        entries = await Journal(database).read(1, -1)
        assert [seq for seq, _ in entries] == list(range(318))
        records = await read(database, select(tables.matches.c.record).order_by(tables.matches.c.started_at))
        moves = [move for (record,) in records for move in record["moves"]]
        assert moves == [[entry.seat, entry.move] for _, entry in entries if entry.move]
        sheet = await read(database, select(tables.sheet_rows.c.cells))
        assert [len(cells) for (cells,) in sheet] == [4] * 6

    on_restored(database, HERE / "schema-0014.backup", scenario)
