import os
import sys
import tempfile
from collections import Counter
from pathlib import Path

import click

from app.cli._operating import database_option, in_brief, must_exist, run
from app.store.backups.copying import back_up
from app.store.backups.files import BadBackup, Reader


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@database_option
def command(file: str, database: str) -> None:
    """Write the whole site to FILE (- for standard output). It is safe while serving."""
    click.echo(f"Backed up: {in_brief(run(_save(database, file)))}.", err=True)


async def _save(database: str, file: str) -> Counter[str]:
    must_exist(database)
    if file == "-":
        return await back_up(database, sys.stdout.buffer)
    path = Path(file)
    _may_replace(path)
    # Write to a temporary file, readable only by its owner, so that a failure keeps the previous backup.
    handle, name = tempfile.mkstemp(".part", f"{path.name}.", path.parent)
    part = Path(name)
    try:
        with os.fdopen(handle, "wb") as written:
            rows = await back_up(database, written)
            written.flush()
            os.fsync(handle)
        part.replace(path)  # noqa: ASYNC240 (nothing else runs on this loop)
    finally:
        part.unlink(missing_ok=True)  # noqa: ASYNC240
    return rows


def _may_replace(path: Path) -> None:
    if not path.parent.is_dir():
        raise click.ClickException(f"There is no folder {path.parent}.")
    if path.exists() and not (path.is_file() and _is_empty_or_a_backup(path)):
        raise click.ClickException(f"{path} is not a Kozyr backup, so it is left alone. Choose another name.")


def _is_empty_or_a_backup(path: Path) -> bool:
    with path.open("rb") as old:
        try:
            return not old.peek() or bool(Reader(old))
        except BadBackup:
            return False
