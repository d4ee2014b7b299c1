"""What a player can do about somebody: block them, and report them."""

from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.errors import NotFound
from app.core.messages import Msg, Refused
from app.store import chat, outbox, rooms, users
from app.store.database import Database
from app.store.moderation import blocks, reports
from app.texts.typed import clean_notice

MOST_BLOCKED = 1000


class Scene(NamedTuple):
    """The room from which a report is sent."""

    room: int
    match: str | None
    chat_since: float  # what was said while a public room was private is not attached


async def block(database: Database, user: str, other: str) -> None:
    async with database.write() as connection:
        other = await _somebody_else(connection, user, other)
        if len(await blocks.made_by(connection, user) - {other}) >= MOST_BLOCKED:
            raise Refused(Msg("limit.blocks", most=MOST_BLOCKED))
        await blocks.add(connection, user, other)
        await outbox.add(
            connection, *map(outbox.UserBlocked, await rooms.owned_with(connection, user, other))
        )


async def unblock(database: Database, user: str, other: str) -> None:
    async with database.write() as connection:
        await blocks.remove(connection, user, await _somebody_else(connection, user, other))


async def blocked_by(database: Database, user: str) -> dict[str, str]:
    """Their names by id."""
    async with database.read() as connection:
        return await users.names(connection, await blocks.made_by(connection, user))


async def report(database: Database, user: str, about: str, text: str, scene: Scene | None) -> None:
    text = clean_notice(text)
    if not (text or scene):
        raise Refused(Msg("report.empty"))
    async with database.write() as connection:
        await users.find(connection, user, lock=True)  # so that a report sent twice at once is one
        about = await _somebody_else(connection, user, about)
        room, match, since = scene or (None, None, 0)
        said = await chat.latest(connection, room) if room else ()
        lines = [line for line in said if line.said_at.timestamp() >= since]
        await reports.add(connection, user, about, text, room, match, lines)


async def _somebody_else(connection: AsyncConnection, user: str, id: str) -> str:
    """The present id of whoever has, or had, this one."""
    other = (await users.present_ids(connection, [id])).get(id) if id.isalnum() else None
    if other is None:
        raise NotFound(Msg("profile.not-found"))
    if other == user:
        raise Refused(Msg("report.self"))
    return other
