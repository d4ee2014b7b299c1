from typing import BinaryIO

import click

from app.cli._operating import database_option, in_brief, run
from app.store.backups import restore


@click.command("restore")
@click.argument("file", type=click.File("rb"))
@database_option
def command(file: BinaryIO, database: str) -> None:
    """Put a backup (- for standard input) into an empty database of either kind."""
    click.echo(f"Restored: {in_brief(run(restore(database, file)))}.")
