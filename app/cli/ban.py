from typing import Any

import click
from sqlalchemy import Row

from app.accounts.upkeep import set_banned
from app.cli._operating import database_option, with_user
from app.store.database import Database


@click.command("ban")
@click.argument("user")
@click.option("--lift", is_flag=True, help="Let them back in.")
@database_option
def command(user: str, lift: bool, database: str) -> None:
    """Shut out USER, a user name or an id, and close their open tables."""

    async def ban(site: Database, found: Row[Any]) -> str:
        await set_banned(site, found.id, banned=not lift)
        return f"{found.name} ({found.id}) is {'no longer banned' if lift else 'banned'}."

    with_user(database, user, ban)
