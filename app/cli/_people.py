"""Finding and listing people on the command line."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any

import click
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.passwords import login_key
from app.cli._operating import with_site
from app.moderation.acts import Operator
from app.store import users
from app.store.database import Database
from app.store.moderation import census
from app.texts.namesakes import appearance

BATCH = 500
ROW = "{:16}  {:10}  {:10}  {:>7}  {:8}  {}"


def with_user(url: str, who: str, act: Callable[[Operator, Row[Any]], Awaitable[str]]) -> None:
    """Act on a person, and print what comes of it."""

    async def work(database: Database) -> str:
        async with database.read() as connection:
            user = await _find(connection, who)
        return await act(Operator(database), user)

    click.echo(with_site(url, work))


async def table_of(connection: AsyncConnection, people: Sequence[Row[Any]]) -> str:
    lines = [ROW.format("id", "joined", "last match", "matches", "is", "name (user name)")]
    for start in range(0, len(people), BATCH):
        batch = people[start : start + BATCH]
        played = await census.play_of(connection, [user.id for user in batch])
        lines += [_line(user, played.get(user.id)) for user in batch]
    return "\n".join(lines)


def _line(user: Row[Any], play: Row[Any] | None) -> str:
    last, matches = (f"{play.last:%Y-%m-%d}", play.matches) if play else ("", 0)
    name = f"{user.name} ({user.login})" if user.login else user.name
    return ROW.format(user.id, f"{user.created_at:%Y-%m-%d}", last, matches, census.standing(user), name)


async def _find(connection: AsyncConnection, who: str) -> Row[Any]:
    """Ids are tried first and names last, since anybody can take another's id or user name as a name."""
    key = login_key(who)
    user = await users.find(connection, key) or await users.by_login(connection, key)
    if user and user.merged_into:
        user = await users.find(connection, user.merged_into)
    if user and user.name:
        return user
    named = [
        user for user in await census.people(connection, who) if appearance(user.name) == appearance(who)
    ]
    if len(named) > 1:
        raise click.ClickException(
            f"Several people are called “{who}”. Give one's id:\n{await table_of(connection, named)}"
        )
    if not named:
        raise click.ClickException(f"Nobody has the name, user name or id “{key}”. `kozyr users` lists them.")
    return named[0]
