from typing import Any

import click
from sqlalchemy import Row

from app.cli._operating import database_option
from app.cli._people import with_user
from app.moderation.acts import Operator


@click.command("ban")
@click.argument("user")
@click.option("--lift", is_flag=True, help="Let them back in.")
@database_option
def command(user: str, lift: bool, database: str) -> None:
    """Shut out USER, a name, a user name or an id, and close their open tables."""

    async def ban(operator: Operator, found: Row[Any]) -> str:
        await operator.set_banned(found.id, banned=not lift)
        return f"{found.name} ({found.id}) is {'no longer banned' if lift else 'banned'}."

    with_user(database, user, ban)
