import asyncio
import gzip
import io
import shutil
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner
from sqlalchemy import inspect, select, text

from app import DATA
from app.cli import main
from app.clubs.model import scoring
from app.clubs.model.state import Event
from app.store import migrate
from app.store.backups.copying import back_up
from app.store.tables import metadata
from tests.accounts.visiting import PASSWORD, RATED_DUEL, Device, alert, close_code, play, rows, seat
from tests.support.clients import play_on
from tests.support.server import Server, connection_to
from tests.support.services import postgres_database

# Made at the first schema, with a row in nearly every table. Never make it anew: later releases must read it.
FIRST_BACKUP = Path(__file__).with_name("schema-0001.backup")
# Likewise, with a resignation, a reclaim, last rules, a match in play and a waiting item of the outbox.
THIRD_BACKUP = Path(__file__).with_name("schema-0003.backup")
# Likewise, with a duplicate league between rounds, a Swiss in play, and a day of the daily deal.
SEVENTH_BACKUP = Path(__file__).with_name("schema-0007.backup")


def kozyr(database, *arguments, input=None):
    return CliRunner().invoke(
        main, [*map(str, arguments), "--database", database], input, catch_exceptions=False
    )


def done(database, *arguments, input=None):
    result = kozyr(database, *arguments, input=input)
    assert result.exit_code == 0, result.output
    return result


def refusal(database, *arguments, input=None):
    result = kozyr(database, *arguments, input=input)
    assert result.exit_code == 1, result.output
    return result.stderr


def contents(database):
    with connection_to(database) as connection:
        return {
            name: sorted(map(repr, connection.execute(select(table))))
            for name, table in metadata.tables.items()
            if name not in ("last_backups", "receipts", "handovers")  # which are not copied
        }


@pytest.mark.sweep
def test_a_site_moves_from_sqlite_to_postgres_and_its_match_goes_on(tmp_path):
    old, file = f"sqlite:///{tmp_path / 'old.db'}", tmp_path / "site.backup"
    with Server(old) as server:
        account = Device(server).register()
        sockets = play(server, [account.guest, *(server.guest() for _ in range(3))], public=True)
        sockets[0].send("chat", text="Привіт")
        for socket in sockets:
            socket.do("rematch")
        play_on(sockets, 9)
        board = rows(account.get("/leaderboard?game=black-donka"), "leaders")
        assert (
            done(old, "backup", file).stderr
            == f"Backed up: users 4, rooms 1, matches 2.\nThe source was {old}\n"
        )
    assert file.stat().st_mode & 0o077 == 0

    with postgres_database() as new:
        done(new, "restore", file)
        renewed = {"uptime": None}  # by the old server, after the backup
        assert contents(new) | renewed == contents(old) | renewed
        with Server(new) as server:
            device = Device(server).sign_in(account.login)
            assert rows(device.get("/leaderboard?game=black-donka"), "leaders") == board
            back = [server.connect(socket.code, socket.guest) for socket in sockets]
            assert [socket.hand for socket in back] == [socket.hand for socket in sockets]
            play_on(back)
            device.guest.open_room()  # it and the chat take their ids from sequences
            back[0].send("chat", text="Hello")
            assert back[1].expect("chat")["id"] == 2


def test_the_first_backup_restores_and_survives_a_pipe_to_sqlite(database, tmp_path):
    asyncio.run(migrate.migrate(database))  # as a server that has been started but not used leaves it
    assert done(database, "restore", FIRST_BACKUP).stdout == "Restored: users 5, rooms 1, matches 2.\n"
    copy = f"sqlite:///{tmp_path / 'copy.db'}"
    done(copy, "restore", "-", input=done(database, "backup", "-").stdout_bytes)
    assert contents(copy) == contents(database)
    assert {name for name, found in contents(copy).items() if found} >= {"deal_events", "ratings", "journal"}


def test_the_backup_of_schema_0003_restores_whole(database):
    assert done(database, "restore", THIRD_BACKUP).stdout.startswith("Restored: users")
    filled = {name for name, found in contents(database).items() if found}
    assert filled >= {"outbox", "last_rules", "uptime", "members", "ratings"}


def test_the_backup_of_schema_0007_restores_with_its_events(database):
    done(database, "restore", SEVENTH_BACKUP)
    with Server(database) as server:
        league, swiss = (
            msgspec.json.decode(state, type=Event)
            for (state,) in server.sql("SELECT state FROM events ORDER BY format")
        )
        assert sum(row.points for row in scoring.standings(league)) == 4
        assert server.connect(swiss.rounds[0].tables[0].code).view["room"]["event"]["id"] == swiss.id
        assert "Player 0" in server.http.get("/daily/2026-12-24").text


def test_a_database_in_which_a_server_was_merely_started_is_empty_enough(database):
    with Server(database) as server:
        server.sql("INSERT INTO uptime VALUES (1, 0, 0, 0) ON CONFLICT DO NOTHING")
    assert done(database, "restore", FIRST_BACKUP).stdout.startswith("Restored: users 5")


def test_the_unused_tables_of_an_earlier_release_do_not_stop_a_restore(database):
    asyncio.run(migrate.migrate(database, "0001"))
    assert done(database, "restore", FIRST_BACKUP).stdout.startswith("Restored: users 5")


def test_a_backup_is_migrated_as_it_is_restored(database, tmp_path, monkeypatch):
    versions = shutil.copytree(DATA / "migrations", tmp_path / "migrations") / "versions"
    newest = max(file.name[:4] for file in versions.glob("*.py"))
    (versions / "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', '{newest}'\n"
        "def upgrade(): op.execute('ALTER TABLE users RENAME COLUMN name TO nickname')\n"
    )
    monkeypatch.setattr(migrate, "DATA", tmp_path)
    done(database, "restore", FIRST_BACKUP)
    with connection_to(database) as connection:
        assert "Оля" in connection.scalars(text("SELECT nickname FROM users")).all()


def test_a_backup_is_of_one_moment_and_holds_up_no_write(database, tmp_path):
    done(database, "restore", FIRST_BACKUP)
    before = contents(database)

    class WhileOthersWrite(io.BytesIO):
        def write(self, data):
            with connection_to(database) as connection:
                connection.execute(text("UPDATE users SET name = name || '!'"))
            return super().write(data)

    asyncio.run(back_up(database, file := WhileOthersWrite()))
    copy = f"sqlite:///{tmp_path / 'copy.db'}"
    done(copy, "restore", "-", input=file.getvalue())
    assert contents(copy) == before != contents(database)


def test_a_bad_file_is_refused_and_leaves_nothing_behind(database):
    good = FIRST_BACKUP.read_bytes()
    plain = gzip.decompress(good)
    lines = plain.splitlines(keepends=True)
    for file, reason in [
        (b"", "not a Kozyr backup"),
        (plain, "not a Kozyr backup"),
        (gzip.compress(b"[]\n"), "not a Kozyr backup"),
        (good[:-1], "damaged"),
        (good[:-8] + bytes(8), "damaged"),
        (good[:2000] + bytes([good[2000] ^ 1]) + good[2001:], "damaged"),
        (gzip.compress(b"".join(lines[:-1])), "damaged"),
        (gzip.compress(b"".join([*lines[:3], *lines[2:]])), "damaged"),
        (gzip.compress(plain.replace(b'"format":1', b'"format":2', 1)), "newer Kozyr"),
        (gzip.compress(plain.replace(b'"schema":"0001"', b'"schema":"9999"')), "newer Kozyr"),
    ]:
        assert reason in refusal(database, "restore", "-", input=file)
    with connection_to(database) as connection:
        assert inspect(connection).get_table_names() == []


def test_a_database_in_use_is_not_restored_over(database):
    done(database, "restore", FIRST_BACKUP)
    before = contents(database)
    assert "not empty" in refusal(database, "restore", FIRST_BACKUP)
    assert contents(database) == before


def test_a_backup_replaces_only_a_backup_and_only_once_it_is_whole(tmp_path):
    site, kept = tmp_path / "site.db", Path(shutil.copy(FIRST_BACKUP, tmp_path / "kept"))
    database = f"sqlite:///{site}"
    assert "no database at" in refusal(database, "backup", kept)
    site.touch()
    assert "no Kozyr site" in refusal(database, "backup", kept)
    assert (kept.read_bytes(), list(tmp_path.glob("*.part"))) == (FIRST_BACKUP.read_bytes(), [])
    done(database, "restore", kept)
    assert "left alone" in refusal(database, "backup", site)
    assert "no folder" in refusal(database, "backup", tmp_path / "nowhere" / "file")
    done(database, "backup", kept)
    assert kept.read_bytes() != FIRST_BACKUP.read_bytes()


def test_resetting_a_password_closes_open_tables(server):
    device = Device(server).register()
    [socket] = seat(server, [device.guest])
    password = done(server.database, "reset-password", device.login.upper()).stdout.split()[-1]
    assert (close_code(socket), device.id) == (4401, None)
    assert device.send("sign-in", login=device.login, password=PASSWORD).status_code == 422
    assert device.sign_in(device.login, password).id == socket.guest.id


def test_a_ban_shuts_a_person_out_until_it_is_lifted(server):
    device = Device(server).register()
    id, link = device.id, device.link()
    socket, _ = play(server, [device.guest, server.guest()], **RATED_DUEL)
    assert id in device.get("/leaderboard?game=deberts").text
    done(server.database, "ban", id)
    assert (close_code(socket), device.id) == (4401, None)
    assert "banned" in alert(Device(server).send("sign-in", login=device.login, password=PASSWORD))
    assert "banned" in alert(Device(server).request("POST", link))
    assert id not in device.get("/leaderboard?game=deberts").text
    done(server.database, "ban", device.login, "--lift")
    assert device.id == id


@pytest.mark.parametrize("command", ["ban", "reset-password"])
def test_a_command_about_nobody_says_so(server, command):
    assert "Nobody has" in refusal(server.database, command, "no such \udc80 name")
    assert "is a guest" in refusal(server.database, "reset-password", server.guest().id)
