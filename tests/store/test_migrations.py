import asyncio
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from app import DATA
from app.store.database import CannotOpen
from app.store.migrate import migrate
from app.store.tables import metadata
from tests.support.server import connection_to


def test_the_migrations_build_the_schema_that_the_code_expects(database):
    asyncio.run(migrate(database))
    with connection_to(database) as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.sweep
def test_processes_that_start_together_all_migrate(database):
    script = f"import asyncio, app.store.migrate as m; asyncio.run(m.migrate({database!r}))"
    processes = [subprocess.Popen([sys.executable, "-c", script], cwd=DATA) for _ in range(3)]
    assert [process.wait(120) for process in processes] == [0, 0, 0]


def test_a_database_newer_than_the_program_is_left_alone(database):
    asyncio.run(migrate(database))
    with connection_to(database) as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CannotOpen, match="newer Kozyr"):
        asyncio.run(migrate(database))
