import click

from app.cli._operating import database_option, with_site
from app.cli._settings import load_settings
from app.hosting.addresses import site_address
from app.moderation import operator_links
from app.settings import Settings
from app.store.database import Database
from app.store.moderation import operators


@click.command("admin")
@database_option
def command(database: str) -> None:
    """Print a one-use link that makes its opener an operator."""
    settings = load_settings()
    path = with_site(database, operator_links.new_link)
    click.echo(_offer(settings, settings.port, path))


async def offer_link(settings: Settings, port: int) -> None:
    """For a server that is starting. Only the first start prints a link, since its output may be kept."""
    database = Database(settings.database)
    try:
        if path := await operator_links.first_link(database):
            click.echo(_offer(settings, port, path))
            return
        async with database.read() as connection:
            if not await operators.ids(connection):
                click.echo("This site has no operator. `kozyr admin` prints a link that makes you one.")
    finally:
        await database.close()


def _offer(settings: Settings, port: int, path: str) -> str:
    site = site_address(settings, port).url
    return (
        f"To become an operator, open this within {operator_links.HOURS} hours. It works once:\n{site}{path}"
    )
