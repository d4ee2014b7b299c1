"""Databases as people really have them."""

import asyncio
import os
import sqlite3
import subprocess
import sys

import pytest
from sqlalchemy import make_url, text

from app import DATA
from app.store.database import CannotOpen, Database, Unavailable, within
from app.store.migrate import migrate
from tests.cli.test_operating import done
from tests.support.clients import play_on
from tests.support.processes import Service, free_port, program
from tests.support.server import Server
from tests.support.services import postgres_database


def with_database(url, use):
    async def run():
        database = Database(url)
        try:
            async with database.read() as connection:
                return await use(connection)
        finally:
            await database.close()

    return asyncio.run(run())


def assert_carries_a_table(url, tmp_path):
    with Server(url) as server:
        players = server.table()
        players[0].send("chat", text="Привіт ♠ 🙂")
        assert players[1].expect("chat")["text"] == "Привіт ♠ 🙂"
        play_on(players, 60)
        assert server.connect(players[0].code, server.guest("Ґалина 🙂")).view["table"]["sheet"]
        assert "users 5" in done(url, "backup", tmp_path / "site.backup").stderr
        assert server.log() == ""


@pytest.mark.sweep
def test_behind_pgbouncer_in_transaction_mode(tmp_path):
    with postgres_database() as url:
        direct, port = make_url(url), free_port()
        password = f"password={direct.password}" if direct.password else ""
        config = tmp_path / "pgbouncer.ini"
        config.write_text(
            f"[databases]\n* = host={direct.host} port={direct.port} user={direct.username} {password}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        user = ["--user", "nobody"] if os.geteuid() == 0 else []  # it refuses to run as root
        with Service(program("pgbouncer"), *user, config, port=port):
            assert_carries_a_table(
                f"postgresql://{direct.username}@127.0.0.1:{port}/{direct.database}", tmp_path
            )


def test_with_no_pooler_statements_are_still_prepared():
    async def prepared(connection):
        for _ in range(10):
            await connection.execute(text("SELECT 1"))
        return await connection.scalar(text("SELECT count(*) FROM pg_prepared_statements"))

    with postgres_database() as url:
        assert with_database(url, prepared)


@pytest.mark.sweep
def test_a_sql_ascii_database_holds_any_name(tmp_path):
    with postgres_database("SQL_ASCII") as url:
        assert_carries_a_table(url, tmp_path)


def test_an_encoding_that_cannot_hold_every_name_is_refused():
    with postgres_database("LATIN1") as url, pytest.raises(CannotOpen, match="createdb --encoding UTF8"):
        asyncio.run(migrate(url))


def test_an_old_sqlite_is_refused_at_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(CannotOpen, match=r"needs 3\.35"):
        asyncio.run(migrate(f"sqlite:///{tmp_path / 'kozyr.db'}"))


def test_sqlite_asks_macos_for_a_real_flush(tmp_path):
    url = f"sqlite:///{tmp_path / 'kozyr.db'}"
    assert with_database(url, lambda connection: connection.scalar(text("PRAGMA fullfsync"))) == 1


@pytest.mark.sweep
def test_a_new_sqlite_file_is_its_owners_alone_and_an_old_one_keeps_its_mode(tmp_path):
    file = tmp_path / "kozyr.db"
    asyncio.run(migrate(f"sqlite:///{file}"))
    assert file.stat().st_mode & 0o777 == 0o600
    file.chmod(0o640)
    asyncio.run(migrate(f"sqlite:///{file}"))
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_slow_query_is_not_an_outage_unless_it_was_given_a_limit():
    async def sleep(connection):
        assert await connection.scalar(text("SELECT 7 FROM pg_sleep(4.5)")) == 7
        async with within(0.1):
            await connection.execute(text("SELECT pg_sleep(60)"))

    with postgres_database() as url, pytest.raises(Unavailable, match="no answer in time"):
        with_database(url, sleep)


@pytest.mark.sweep
def test_sqlite_needs_no_postgres_driver(tmp_path):
    without = (
        sys.executable,
        "-c",
        "import sys; sys.modules['psycopg'] = None; from app.cli import main; main()",
    )
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", program=without) as server:
        play_on(server.table(), 2)
    command = *without, "backup", "-", "--database", "postgresql:///kozyr"
    assert "apt install libpq5" in subprocess.run(command, cwd=DATA, capture_output=True, text=True).stderr
