"""What the operator's commands share."""

import asyncio
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

import click
from sqlalchemy.exc import DBAPIError

from app.cli._settings import load_settings
from app.core.messages import Refused
from app.store.backups.files import BadBackup
from app.store.database import CannotOpen, Database, Unavailable, first_line, name_of, parse_url
from app.texts import Reader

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
        except Refused as refused:
            raise click.ClickException(Reader("en").read(refused.reason)) from None
        except (DBAPIError, Unavailable) as error:
            raise click.ClickException(f"The database cannot be used: {first_line(error)}") from None


def must_exist(url: str) -> None:
    """Refuse a missing file, which SQLite would create for a mistyped name."""
    parsed = parse_url(url)
    if parsed.get_backend_name() == "sqlite" and not Path(str(parsed.database)).is_file():
        raise CannotOpen(f"There is no database at {parsed.database}. Name it with --database.")


def with_site(url: str, act: Callable[[Database], Awaitable[T]]) -> T:
    async def work() -> T:
        must_exist(url)
        database = Database(url)
        try:
            return await act(database)
        finally:
            await database.close()

    return run(work())


def in_brief(rows: Counter[str]) -> str:
    return ", ".join(f"{table} {rows[table]:,}" for table in ("users", "rooms", "matches"))
