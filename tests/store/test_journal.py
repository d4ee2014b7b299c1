import asyncio

import pytest

from app.store import users
from app.store.database import Database
from app.store.journal import Journal
from app.store.migrate import migrate


@pytest.fixture
def with_journals(database):
    """Runs a test with two writers on one database, as two processes would be."""

    async def run(test):
        await migrate(database)
        databases = Database(database), Database(database)
        try:
            await test(*map(Journal, databases), databases[0])
        finally:
            for each in databases:
                await each.close()

    return lambda test: asyncio.run(run(test))


def adds(user):
    return lambda connection: users.add(connection, user, user)


async def stored(database, *ids):
    async with database.read() as connection:
        return set(await users.names(connection, ids))


def test_of_rivals_for_one_seq_one_wins_and_only_its_effects_are_stored(with_journals):
    @with_journals
    async def _(one, other, database):
        rivals = {"a": one, "b": other, "c": one}
        won = await asyncio.gather(*(rivals[by].append(1, 1, {"by": by}, [adds(by)]) for by in rivals))
        [winner] = [by for by, is_winner in zip(rivals, won, strict=True) if is_winner]
        assert await one.read(1, 0) == [(1, {"by": winner})]
        assert await stored(database, *rivals) == {winner}


def test_one_rooms_fault_fails_its_own_entry_whole_and_no_other(with_journals):
    @with_journals
    async def _(journal, __, database):
        faulty = journal.append(1, 1, {}, [adds("twice"), adds("twice")])
        sound = journal.append(2, 1, {}, [adds("once")])
        fault, result = await asyncio.gather(faulty, sound, return_exceptions=True)
        assert (isinstance(fault, Exception), result) == (True, True)
        assert (await journal.read(1, 0), await journal.read(2, 0)) == ([], [(1, {})])
        assert await stored(database, "twice", "once") == {"once"}
