"""The doctor's checks of the database, its schema and its backups. They change nothing."""

import asyncio
import shutil
import time
from datetime import timedelta
from pathlib import Path

from sqlalchemy import select, text
from sqlalchemy.exc import DBAPIError

from app.core.messages import Msg
from app.hosting.backups import BackupState, backup_state
from app.hosting.doctor.findings import Finding
from app.settings import Settings
from app.store import migrate
from app.store.database import (
    CannotOpen,
    Database,
    Unavailable,
    first_line,
    name_of,
    parse_url,
    requirements,
    within,
)
from app.store.tables import now, uptime

PATIENCE = 4.4
LITTLE_SPACE = 200 * 2**20
UNSERVED_SECONDS = 300
NIGHTLY_OVERDUE = timedelta(hours=36)
MANUAL_OVERDUE = timedelta(days=7)


async def examine_storage(settings: Settings) -> list[Finding]:
    try:
        url = parse_url(settings.database)
    except CannotOpen as error:
        return [_unusable("KOZYR_DATABASE", error)]
    name = name_of(settings.database)
    file = Path(str(url.database)) if url.get_backend_name() == "sqlite" else None
    try:
        if file and not await asyncio.to_thread(file.is_file):
            return [Finding("database", "fault", Msg("doctor.database.missing", name=name), _NAME_IT)]
        database = Database(settings.database)
        try:
            async with within(PATIENCE):
                return await _examine(settings, database, name, file)
        finally:
            await database.close()
    except (CannotOpen, Unavailable, DBAPIError, OSError) as error:
        return [_unusable(name, error)]


_NAME_IT = Msg("doctor.database.name-it")


def _unusable(name: str, error: Exception) -> Finding:
    message = Msg("doctor.database.unusable", name=name, cause=first_line(error))
    return Finding("database", "fault", message, Msg("doctor.database.check-it"))


async def _examine(settings: Settings, database: Database, name: str, file: Path | None) -> list[Finding]:
    known = await asyncio.to_thread(migrate.known_revisions)
    async with database.read() as connection:
        current = await connection.run_sync(migrate.current_revision)
        encoding = None if file else await connection.scalar(text("SHOW server_encoding"))
        seen_at = await connection.scalar(select(uptime.c.seen_at)) if current == known[-1] else None
    findings = await _troubles(file, encoding)
    if seen_at and time.time() - seen_at > UNSERVED_SECONDS:
        findings.append(Finding("database", "warning", Msg("doctor.database.unserved", name=name), _NAME_IT))
    findings = findings or [Finding("database", "ok", Msg("doctor.database.answers", name=name))]
    findings.append(judge_schema(current, known))
    if current == known[-1]:
        findings.append(judge_backups(await backup_state(settings, database)))
    return findings


async def _troubles(file: Path | None, encoding: str | None) -> list[Finding]:
    found = []
    if file and (version := requirements.outdated_sqlite()):
        message = Msg("doctor.database.old-sqlite", version=version)
        found.append(Finding("database", "fault", message, Msg("doctor.database.newer-python")))
    if file and (free := (await asyncio.to_thread(shutil.disk_usage, file.parent)).free) < LITTLE_SPACE:
        message = Msg("doctor.database.little-space", megabytes=free // 2**20)
        found.append(Finding("database", "warning", message, Msg("doctor.database.free-space")))
    if encoding and encoding not in requirements.ENCODINGS:
        message = Msg("doctor.database.encoding", encoding=encoding)
        found.append(Finding("database", "fault", message, Msg("doctor.database.use-utf8")))
    return found


def judge_schema(current: str | None, known: list[str]) -> Finding:
    if current == known[-1]:
        return Finding("schema", "ok", Msg("doctor.schema.current", schema=current))
    if current is None:
        return Finding("schema", "fault", Msg("doctor.schema.none"), _NAME_IT)
    if current in known:
        message = Msg("doctor.schema.older", schema=current, wanted=known[-1])
        return Finding("schema", "fault", message, Msg("doctor.schema.restart"))
    return Finding(
        "schema", "fault", Msg("doctor.schema.newer", schema=current), Msg("doctor.schema.upgrade")
    )


def judge_backups(state: BackupState) -> Finding:
    last, switch_on = state.last, Msg("doctor.backup.switch-on")
    if state.failure:
        message = Msg("doctor.backup.failed", cause=state.failure.reason)
        return Finding("backup", "fault", message, Msg("doctor.backup.mend"))
    if last is None:
        return Finding(
            "backup",
            "warning",
            Msg("doctor.backup.none"),
            Msg("doctor.backup.restart") if state.folder else switch_on,
        )
    age = now() - last.at
    values = {"time": f"{last.at:%Y-%m-%d %H:%M} UTC", "kilobytes": -(-last.size // 1000), "file": last.file}
    message = Msg("doctor.backup.last", **values)
    if state.folder and age > NIGHTLY_OVERDUE:
        return Finding("backup", "fault", message, Msg("doctor.backup.restart"))
    if age > MANUAL_OVERDUE:
        return Finding("backup", "warning", message, switch_on)
    return Finding("backup", "ok", message)
