"""What the operator's commands share."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

import click
from sqlalchemy import Row
from sqlalchemy.exc import DBAPIError

from app.accounts.passwords import login_key
from app.cli._settings import load_settings
from app.store import users
from app.store.backups.files import BadBackup
from app.store.database import CannotOpen, Database, Unavailable, first_line, name_of, parse_url

T = TypeVar("T")


def _chosen_database(_: click.Context, __: click.Parameter, given: str | None) -> str:
    """The default is named, since a site that has moved to Postgres leaves its old file there."""
    if given:
        return given
    settings = load_settings()
    if "database" not in settings.model_fields_set:
        click.echo(
            f"No --database or KOZYR_DATABASE is given, so this is {name_of(settings.database)}", err=True
        )
    return settings.database


database_option = click.option(
    "--database", metavar="URL", callback=_chosen_database, help="As for `kozyr serve`."
)


def run(work: Coroutine[Any, Any, T]) -> T:
    """Run a coroutine. An error that the operator can put right becomes a one-line message."""
    # Async psycopg cannot use Windows' default event loop.
    with asyncio.Runner(
        loop_factory=asyncio.SelectorEventLoop if sys.platform == "win32" else None
    ) as runner:
        try:
            return runner.run(work)
        except (BadBackup, CannotOpen, OSError) as error:
            raise click.ClickException(str(error)) from None
        except (DBAPIError, Unavailable) as error:
            raise click.ClickException(f"The database cannot be used: {first_line(error)}") from None


def must_exist(url: str) -> None:
    """Refuse a missing file, which SQLite would create for a mistyped name."""
    parsed = parse_url(url)
    if parsed.get_backend_name() == "sqlite" and not Path(str(parsed.database)).is_file():
        raise CannotOpen(f"There is no database at {parsed.database}. Name it with --database.")


def with_user(url: str, who: str, act: Callable[[Database, Row[Any]], Awaitable[str]]) -> None:
    """Act on a person, and print what comes of it."""

    async def work() -> str:
        must_exist(url)
        database = Database(url)
        try:
            return await act(database, await _find(database, who))
        finally:
            await database.close()

    click.echo(run(work()))


async def _find(database: Database, who: str) -> Row[Any]:
    """Ids are tried first, since somebody could take another's id as their user name."""
    key = login_key(who)
    async with database.read() as connection:
        user = await users.find(connection, key) or await users.by_login(connection, key)
        if user and user.merged_into:
            user = await users.find(connection, user.merged_into)
    if user is None or not user.name:
        raise click.ClickException(f"Nobody has the user name or id “{key}”. An id ends a profile's address.")
    return user


def in_brief(rows: Counter[str]) -> str:
    return ", ".join(f"{table} {rows[table]:,}" for table in ("users", "rooms", "matches"))
