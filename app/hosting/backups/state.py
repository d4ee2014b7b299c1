"""Whether the site is being backed up."""

from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from app.settings import Settings
from app.store.backups import last
from app.store.database import Database


class Backup(NamedTuple):
    at: datetime
    size: int  # in bytes
    source: str  # the database's URL, without its password
    file: str  # "-" for standard output
    kind: last.Kind


class Failure(NamedTuple):
    at: datetime
    reason: str  # in English, as `kozyr backup` printed it
    kind: last.Kind


class BackupState(NamedTuple):
    folder: Path | None  # of the nightly backups, or none while they are off
    keep: int
    last: Backup | None
    failure: Failure | None  # one that no later backup has made good


async def backup_state(settings: Settings, database: Database) -> BackupState:
    async with database.read() as connection:
        rows = await last.read(connection)
    made = (Backup(row.made_at, row.size, row.source, row.file, row.kind) for row in rows if row.made_at)
    newest = max(made, default=None)

    def still_matters(failure: Failure) -> bool:
        """A backup by hand does not mend the nightly ones."""
        if failure.kind == "nightly":
            return settings.backups is not None
        return newest is None or failure.at > newest.at

    failures = (Failure(row.tried_at, row.failure, row.kind) for row in rows if row.failure)
    failure = max(filter(still_matters, failures), default=None)
    return BackupState(settings.backups, settings.backups_kept, newest, failure)
