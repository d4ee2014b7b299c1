import click

from app.cli._operating import database_option, with_site
from app.cli._settings import load_settings
from app.hosting.addresses import site_address
from app.moderation import operator_links
from app.settings import Settings
from app.store.database import Database
from app.store.moderation import operators

ADDRESS = "address"  # as the last server printed it. Its port may have been a flag, which this command lacks


@click.command("admin")
@database_option
def command(database: str) -> None:
    """Print a one-use link that makes its opener an operator."""
    settings = load_settings()

    async def link(site: Database) -> str:
        async with site.read() as connection:
            served_at = (await operators.settings(connection)).get(ADDRESS)
        address = settings.public_url or served_at or site_address(settings).url
        return f"{address}{await operator_links.new_link(site)}"

    _offer(with_site(database, link))


async def offer_link(settings: Settings, port: int) -> None:
    """For a server that is starting. Only the first start prints a link, since its output may be kept."""
    database, address = Database(settings.database), site_address(settings, port).url
    try:
        async with database.write() as connection:
            await operators.save_setting(connection, ADDRESS, address)
            has_operator = bool(await operators.ids(connection))
        if path := await operator_links.first_link(database):
            _offer(f"{address}{path}")
        elif not has_operator:
            click.echo("This site has no operator. `kozyr admin` prints a link that makes you one.")
    finally:
        await database.close()


def _offer(link: str) -> None:
    click.echo(
        f"To become an operator, open this within {operator_links.HOURS} hours. It works once:\n{link}"
    )
