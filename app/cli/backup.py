from collections import Counter

import click

from app.cli._operating import database_option, in_brief, must_exist, run
from app.hosting.backups.saving import save
from app.store.database import name_of


@click.command("backup")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("--nightly", is_flag=True, hidden=True)  # how a server runs it
@database_option
def command(file: str, nightly: bool, database: str) -> None:
    """Write the whole site to FILE (- for standard output). It is safe while serving."""

    async def work() -> Counter[str]:
        must_exist(database)
        return await save(database, file, "nightly" if nightly else "manual")

    rows = run(work())
    click.echo(f"Backed up: {in_brief(rows)}.\nThe source was {name_of(database)}", err=True)
