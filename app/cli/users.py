import click

from app.cli._operating import database_option, with_site
from app.cli._people import table_of
from app.store.database import Database
from app.store.moderation import census


@click.command("users")
@click.argument("words", nargs=-1)
@database_option
def command(words: tuple[str, ...], database: str) -> None:
    """List people, the newest first; with WORDS, those whose name or user name has them all."""

    async def listed(site: Database) -> str:
        async with site.read() as connection:
            people = await census.people(connection, " ".join(words))
            return await table_of(connection, people) if people else "Nobody."

    click.echo(with_site(database, listed))
