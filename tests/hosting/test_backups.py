import asyncio
import os
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import update

from app.hosting.backups import backup_state
from app.hosting.backups.nightly import NightlyBackups, last_due, prune
from app.hosting.doctor.storage import judge_backups
from app.settings import Settings
from app.store.backups import last
from app.store.database import Database, name_of
from app.store.migrate import migrate
from app.store.tables import last_backups, now
from tests.cli.test_operating import FIRST_BACKUP, done, refusal
from tests.support.server import connection_to


def state_of(url, **settings):
    async def read():
        database = Database(url)
        try:
            return await backup_state(Settings(**settings), database)
        finally:
            await database.close()

    return asyncio.run(read())


def run_nightly(url, folder, *, processes=1):
    async def run():
        databases = [Database(url) for _ in range(processes)]
        settings = Settings(database=url, backups=folder)
        await asyncio.gather(*(NightlyBackups(settings, one).make_if_due() for one in databases))
        for one in databases:
            await one.close()

    asyncio.run(run())


def test_a_night_begins_at_four():
    assert last_due(datetime(2027, 3, 1, 3, 59, tzinfo=UTC)) == datetime(2027, 2, 28, 4, tzinfo=UTC)
    assert last_due(datetime(2027, 3, 1, 4, tzinfo=UTC)) == datetime(2027, 3, 1, 4, tzinfo=UTC)


@pytest.mark.sweep
def test_a_failure_is_reported_and_after_a_restart_one_of_several_processes_makes_it_good(database, tmp_path):
    done(database, "restore", FIRST_BACKUP)
    folder = tmp_path / "nightly"
    folder.touch()
    run_nightly(database, folder)
    finding = judge_backups(state_of(database, backups=folder))
    assert (finding.level, "File exists" in finding.message["cause"]) == ("fault", True)
    assert state_of(database).failure is None  # it no longer matters once they are switched off

    folder.unlink()
    run_nightly(database, folder, processes=3)
    run_nightly(database, folder)
    [file] = folder.iterdir()
    state = state_of(database, backups=folder)
    assert state.last[1:] == (file.stat().st_size, name_of(database), str(file), "nightly")
    assert judge_backups(state).level == "ok"
    assert (
        judge_backups(state._replace(last=state.last._replace(at=now() - timedelta(days=2)))).level == "fault"
    )
    assert done(f"sqlite:///{tmp_path / 'copy.db'}", "restore", file).stdout.startswith("Restored: users 5")


def test_when_a_backup_is_due_again(database):
    asyncio.run(migrate(database))
    due, hour = now() - timedelta(hours=5), timedelta(hours=1)

    async def claim():
        site = Database(database)
        async with site.write() as connection:
            claimed = await last.claim_nightly(connection, due, now() - hour)
        await site.close()
        return claimed

    assert [asyncio.run(claim()) for _ in range(2)] == [True, False]
    for made_at, tried_at, is_due in [
        (due + hour, due + hour, False),
        (due - hour, due - hour, True),
        (due - hour, now(), False),  # it is under way, or has just failed
        (due - hour, due, True),  # its process has died
        (None, due, True),
    ]:
        with connection_to(database) as connection:
            connection.execute(update(last_backups).values(made_at=made_at, tried_at=tried_at))
        assert asyncio.run(claim()) == is_due


def test_only_this_sites_older_nightly_files_are_deleted(tmp_path):
    nights = [f"kozyr-2027-01-0{day}-040000.backup" for day in range(1, 6)]
    others = ["kozyr.backup", "other-2027-01-01-040000.backup", f"{nights[0]}.keep", f"old-{nights[0]}"]
    for name in [*nights, *others, f"{nights[3]}.ab_12.part"]:
        (tmp_path / name).touch()
    prune(tmp_path / nights[-1], "kozyr", 3)
    assert sorted(file.name for file in tmp_path.iterdir()) == sorted(nights[2:] + others)
    prune(tmp_path / nights[2], "kozyr", 1)  # the clock has been put back
    assert sorted(file.name for file in tmp_path.iterdir()) == sorted([nights[2], *others])


def test_a_backup_by_hand_counts_and_so_does_its_failure(tmp_path, monkeypatch):
    url = f"sqlite:///{tmp_path / 'kozyr.db'}"
    done(url, "restore", FIRST_BACKUP)
    assert judge_backups(state_of(url)).level == "warning"
    piped = done(url, "backup", "-").stdout_bytes
    assert state_of(url).last[1:] == (len(piped), url, "-", "manual")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        assert "No space left" in refusal(url, "backup", tmp_path / "site.backup")
    assert "No space left" in state_of(url).failure.reason
    done(url, "backup", tmp_path / "site.backup")
    assert judge_backups(state_of(url)).level == "ok"


def test_a_site_is_backed_up_before_its_upgrade(database, tmp_path):
    asyncio.run(migrate(database, "0007"))
    assert done(database, "backup", tmp_path / "site.backup").stderr.startswith("Backed up")


@pytest.mark.parametrize(
    "url", ["postgres://olya:secret@localhost/cards", "postgresql:///cards?password=secret"]
)
def test_a_source_is_named_without_its_password(url):
    assert "secret" not in name_of(url)
    assert "/cards" in name_of(url)
