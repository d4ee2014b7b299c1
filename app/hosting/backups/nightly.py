"""A backup every night, by whichever process is first, and only the last few kept."""

import asyncio
import logging
import os
import re
import subprocess
import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from app.settings import Settings
from app.store.backups import last
from app.store.database import Database, first_line

HOUR = 4  # by the server's own clock. A computer that was off then makes the backup when it starts
RETRY_AFTER = timedelta(hours=1)
STAMP, STAMP_PATTERN = "%Y-%m-%d-%H%M%S", r"\d{4}-\d\d-\d\d-\d{6}"

log = logging.getLogger(__name__)


class Failed(Exception):
    """The backup's process says why."""


def last_due(now: datetime) -> datetime:
    today = now.replace(hour=HOUR, minute=0, second=0, microsecond=0)
    return today if today <= now else today - timedelta(days=1)


class NightlyBackups:
    def __init__(self, settings: Settings, database: Database) -> None:
        self._settings = settings
        self._database = database
        self._has_looked = False
        # In each file's name, so that sites can share a folder.
        self._site = re.sub(r"[^\w-]", "_", Path(database.url.database or "kozyr").stem)

    async def make_if_due(self) -> None:
        """Call it every minute or so."""
        folder = self._settings.backups
        if folder is None or not await self._claim():
            return
        file = folder / f"{self._site}-{datetime.now(UTC):{STAMP}}.backup"
        try:
            await asyncio.to_thread(folder.mkdir, 0o700, parents=True, exist_ok=True)
            await _run_backup(self._settings.database, file)
            await asyncio.to_thread(prune, file, self._site, self._settings.backups_kept)
        except (Failed, OSError) as error:
            log.error("The nightly backup failed", extra={"cause": first_line(error)})
            async with self._database.write() as connection:
                await last.note_failure(connection, "nightly", first_line(error))

    async def _claim(self) -> bool:
        now = datetime.now().astimezone()
        async with self._database.write() as connection:
            due, retry_before = last_due(now), now - RETRY_AFTER
            if not self._has_looked:
                # Whoever restarts a server may have mended what made the last try fail.
                await last.retry_failed_nightly(connection, retry_before)
            self._has_looked = True
            return await last.claim_nightly(connection, due, retry_before)


def prune(newest: Path, site: str, keep: int) -> None:
    """Only what a nightly backup of this site has left is deleted, and never the one just made."""
    name = re.compile(rf"{re.escape(site)}-{STAMP_PATTERN}\.backup(\.\w+\.part)?")
    others = sorted(file for file in newest.parent.iterdir() if name.fullmatch(file.name) and file != newest)
    whole = [file for file in reversed(others) if file.suffix == ".backup"]
    for file in set(others) - set(whole[: keep - 1]):
        file.unlink(missing_ok=True)


async def _run_backup(database: str, file: Path) -> None:
    """In another process, since packing a large site would take the server's core for minutes."""
    command = sys.executable, "-m", "app", "backup", "--nightly", str(file)
    env = os.environ | {"KOZYR_DATABASE": database}  # an argument would show its password to other users
    with tempfile.TemporaryFile("w+", errors="replace") as said:
        # Not asyncio's subprocess, which the event loop that Postgres needs on Windows does not have.
        process = await asyncio.to_thread(
            subprocess.Popen, command, env=env, stdin=subprocess.DEVNULL, stderr=said
        )
        try:
            status = await asyncio.to_thread(process.wait)
        finally:
            process.kill()
        if status:
            said.seek(0)
            lines = said.read().splitlines() or [f"The backup's process ended with status {status}."]
            raise Failed(lines[-1].removeprefix("Error: "))
