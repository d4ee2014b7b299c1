import asyncio

import pytest

from app.store.database import Database
from app.store.migrate import migrate


@pytest.fixture
def with_store(database):
    """Runs a coroutine function that takes an empty, migrated `Database` of each kind."""

    async def run(scenario):
        await migrate(database)
        opened = Database(database)
        try:
            await scenario(opened)
        finally:
            await opened.close()

    return lambda scenario: asyncio.run(run(scenario))
