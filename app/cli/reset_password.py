from typing import Any

import click
from sqlalchemy import Row

from app.cli._operating import database_option
from app.cli._people import with_user
from app.moderation.acts import Operator


@click.command("reset-password")
@click.argument("user")
@database_option
def command(user: str, database: str) -> None:
    """Give USER, a name, a user name or an id, a new password, and sign them out everywhere."""

    async def reset(operator: Operator, found: Row[Any]) -> str:
        if found.login is None:
            raise click.ClickException(f"{found.name} is a guest, and has no password.")
        return f"The new password of {found.login} is {await operator.reset_password(found.id)}"

    with_user(database, user, reset)
