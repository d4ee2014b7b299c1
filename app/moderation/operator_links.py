"""The one-use link that makes its opener an operator."""

import secrets
from datetime import timedelta

from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person, issue_token, new_id, token_hash
from app.core.errors import NotFound
from app.core.messages import Msg
from app.store import users
from app.store.database import Database
from app.store.moderation import operators
from app.store.tables import now
from app.texts.typed import clean_name

HOURS = 24
PATH = "/admin/claim/"


async def new_link(database: Database) -> str:
    """Returns its path."""
    async with database.write() as connection:
        return await _new_link(connection)


async def first_link(database: Database) -> str | None:
    """None if the site has had a link before."""
    async with database.write() as connection:
        return None if await operators.has_had_link(connection) else await _new_link(connection)


async def must_be_unused(database: Database, secret: str) -> None:
    async with database.read() as connection:
        link = await operators.link(connection, token_hash(secret))
    if link is None or link.used_by:
        raise NotFound(Msg("admin.claim.spent"))


async def use(database: Database, secret: str, person: Person | None, name: str) -> str | None:
    """Returns a token for a newcomer, who becomes a guest of that name."""
    hash, user = token_hash(secret), person.id if person else new_id()
    async with database.write() as connection:
        link = await operators.link(connection, hash, lock=True)
        if link is None or link.used_by:
            raise NotFound(Msg("admin.claim.spent"))
        if person is None:
            await users.add(connection, user, clean_name(name))
        await operators.change_link(connection, hash, used_by=user)
        await users.change(connection, user, operator_since=now())
        await operators.record(connection, None, "appoint", user)
        return None if person else await issue_token(connection, user)


async def _new_link(connection: AsyncConnection) -> str:
    secret = secrets.token_urlsafe(24)
    await operators.add_link(connection, token_hash(secret), now() + timedelta(hours=HOURS))
    return f"{PATH}{secret}"
