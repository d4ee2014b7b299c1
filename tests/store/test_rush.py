"""Everybody comes at once, as after a restart or at a new site's first tournament."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import insert, text

from app.protocol.entries import Entry
from app.protocol.writes import MatchBegun
from app.store import rooms, tables, users
from app.store.database.access import POOL_SIZE
from app.store.group_commit import GroupCommit
from app.store.migrate import migrate
from tests.store.writing import ids, open_room
from tests.support.server import connection_to

on_postgres = pytest.mark.parametrize("database", ["postgres"], indirect=True)

BEGUN = MatchBegun("match", 1, "deberts", 2, {}, False, False, 0, "", {"totals": [0, 0]})
ROWS_READ = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'users'"


def test_moves_are_committed_while_requests_hold_every_connection(with_store):
    @with_store
    async def _(database):
        room = await open_room(database, *await ids(database, "Host"))
        commits = GroupCommit(database)
        async with AsyncExitStack() as requests:
            for _ in range(POOL_SIZE):
                await requests.enter_async_context(database.read())
                if not database.is_sqlite:
                    await requests.enter_async_context(database.write())
            assert await commits.append(room, 1, Entry("start"), [BEGUN])
            assert await commits.append(room, 2, Entry("move"))


@on_postgres
def test_a_move_does_not_wait_for_another_room_s_transaction(with_store):
    @with_store
    async def _(database):
        [host] = await ids(database, "Host")
        starting, moving = await open_room(database, host), await open_room(database, host)
        commits = GroupCommit(database)
        async with database.write() as connection:
            await rooms.lock(connection, [starting])
            start = commits.append(starting, 1, Entry("start"), [BEGUN])
            assert await commits.append(moving, 1, Entry("move"))
            assert not start.done()
        assert await start


@on_postgres
def test_a_rush_opens_no_connection_for_one_query(with_store):
    @with_store
    async def _(database):
        async def backend():
            async with database.read() as connection:
                return await connection.scalar(text("SELECT pg_backend_pid()"))

        rushes = [await asyncio.gather(*(backend() for _ in range(40))) for _ in range(3)]
        assert len({pid for rush in rushes for pid in rush}) <= POOL_SIZE


@on_postgres
def test_a_table_s_faces_cost_no_more_than_a_scan_before_there_are_statistics(with_store):
    @with_store
    async def _(database):
        async with database.write() as connection:
            guests = [
                {"id": f"u{number}", "name": "Оля", "created_at": tables.now()} for number in range(500)
            ]
            await connection.execute(insert(tables.users), guests)
            before = await connection.scalar(text(ROWS_READ))
            assert (await users.faces(connection, ["u7", "u8"])).keys() == {"u7", "u8"}
            assert await connection.scalar(text(ROWS_READ)) - before <= 2 * len(guests)


@on_postgres
def test_an_upgrade_leaves_statistics_of_its_new_columns(database):
    asyncio.run(migrate(database, "0001"))
    with connection_to(database) as connection:
        connection.execute(text("INSERT INTO users (id, name, created_at) VALUES ('u', 'Оля', now())"))
    asyncio.run(migrate(database))
    with connection_to(database) as connection:
        known = connection.scalars(text("SELECT attname FROM pg_stats WHERE tablename = 'users'"))
        assert {*known} == {*tables.users.c.keys()}
