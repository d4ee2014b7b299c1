from typing import Any

import click
from sqlalchemy import Row

from app.accounts.upkeep import reset_password
from app.cli._operating import database_option, with_user
from app.store.database import Database


@click.command("reset-password")
@click.argument("user")
@database_option
def command(user: str, database: str) -> None:
    """Give USER, a user name or an id, a new password, and sign them out everywhere."""

    async def reset(site: Database, found: Row[Any]) -> str:
        if found.login is None:
            raise click.ClickException(f"{found.name} is a guest, and has no password.")
        return f"The new password of {found.login} is {await reset_password(site, found.id)}"

    with_user(database, user, reset)
