from collections import Counter
from typing import BinaryIO

import click

from app.cli._operating import database_option, in_brief, run
from app.cli._sqlite_lock import exclusive_use
from app.store.backups.copying import restore


@click.command("restore")
@click.argument("file", type=click.File("rb"))
@database_option
def command(file: BinaryIO, database: str) -> None:
    """Put a backup (- for standard input) into an empty database of either kind."""
    click.echo(f"Restored: {in_brief(run(_restore(database, file)))}.")


async def _restore(database: str, file: BinaryIO) -> Counter[str]:
    # Restoring replaces every table, which must not happen under a running server.
    with exclusive_use(database, "Stop it first, or restore into another file."):
        return await restore(database, file)
