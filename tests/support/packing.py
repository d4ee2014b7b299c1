"""Packing ended matches at once, and reading what is stored whether or not it is packed."""

import asyncio

from sqlalchemy import text

from app.jobs.packing import pack_ended_matches
from app.store.database import Database
from app.store.journal.entries import Journal
from app.store.matches import deals


async def pack_now(database):
    async with database.write() as connection:
        await connection.execute(text("UPDATE pack_queue SET due_at = 0"))
    await pack_ended_matches(database)


def beside(server, work):
    """Runs a coroutine function on the server's database, as another process would."""

    async def run():
        database = Database(server.database)
        try:
            return await work(database)
        finally:
            await database.close()

    return asyncio.run(run())


def whole_journal(server, code):
    [(room,)] = server.sql("SELECT id FROM rooms WHERE code = :code", code=code)
    return beside(server, lambda database: Journal(database).read(room, -1))


def stored_deals(server, match):
    async def read(database):
        async with database.read() as connection:
            return await deals.read(connection, match)

    return beside(server, read)
