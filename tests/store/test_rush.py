"""Everybody comes at once, as after a restart or at a new site's first tournament."""

import asyncio
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import insert, text

from app.protocol.entries import Entry
from app.protocol.writes import MatchBegun
from app.store import rooms, tables, users
from app.store.database.access import KEPT, SPARE
from app.store.journal.group_commit import GroupCommit
from app.store.migrate import migrate
from tests.store.writing import ids, open_room
from tests.support.processes import eventually
from tests.support.server import connection_to

on_postgres = pytest.mark.parametrize("database", ["postgres"], indirect=True)

BEGUN = MatchBegun("match", 1, "deberts", 2, {}, False, False, 0, "", {"totals": [0, 0]})
OTHERS = (
    "SELECT count(*) - 1 FROM pg_stat_activity"
    " WHERE datname = current_database() AND backend_type = 'client backend'"
)
ROWS_READ = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = 'users'"


def test_moves_are_committed_while_requests_hold_every_connection(with_store):
    @with_store
    async def _(database):
        room = await open_room(database, *await ids(database, "Host"))
        commits = GroupCommit(database)
        async with AsyncExitStack() as requests:
            for _ in range(KEPT + SPARE):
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
def test_a_rush_leaves_no_more_than_ten_connections_open(with_store):
    @with_store
    async def _(database):
        async def use(opening):
            async with opening() as connection:
                await connection.execute(text("SELECT pg_sleep(0.01)"))

        ways = database.read, database.write, database.for_journal.write_once, database.for_journal.write
        await asyncio.gather(*(use(opening) for opening in ways * 20))
        await asyncio.to_thread(eventually, lambda: connections_to(database) == 10, "the spare ones to close")


def connections_to(database):
    with connection_to(database.url.render_as_string(hide_password=False)) as connection:
        return connection.scalar(text(OTHERS))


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
