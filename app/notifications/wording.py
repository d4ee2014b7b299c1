"""What a notification says, in its reader's language. It is made from lists of rooms, which hold no card."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store import names, rooms, turns
from app.store.clubs import events
from app.store.outbox import Push
from app.store.tables import blocks
from app.texts import Reader
from app.texts.house_rules import title as game_title

MOST_NAMES = 4


@dataclass(frozen=True)
class Message:
    """As the service worker reads it."""

    title: str
    body: str
    url: str  # what a tap opens. A message replaces an earlier one with the same
    lang: str
    count: int  # of the tables at which it is the reader's turn


async def message_for(connection: AsyncConnection, push: Push, user: str, language: str) -> Message | None:
    """None if it is no longer true, or is not for this person to hear."""
    # Running out of time is not something that they said, and the reader has to decide what follows.
    by = push.notice.by
    if by and push.notice.cause != "overdue" and await _has_blocked(connection, user, by):
        return None
    count = len(await turns.of_user(connection, user))
    if push.event:
        event = await events.find(connection, push.event)
        if event is None or event.status not in ("open", "playing"):
            return None
        t = Reader(language, event.game)
        return Message(t("push.event"), f"{event.name} · {t('name')}", f"/events/{event.id}", language, count)
    found = await rooms.of_user(connection, user, among=[push.room or 0])
    if not found or not _still_holds(push, room := found[0]):
        return None
    t = Reader(language, room.game)
    name = (await names.in_room(connection, room.id, [by])).get(by) if by else None
    title = t(f"push.{push.notice.cause}", name=name or t("person.deleted"))
    company = (await rooms.company(connection, [room.id], user))[room.id]
    people = ", ".join(company[:MOST_NAMES]) + ("…" if company[MOST_NAMES:] else "")
    body = " · ".join(filter(None, (room.name, game_title(language, room.game, room.preset), people)))
    return Message(title, body, f"/r/{room.code}", language, count)


def _still_holds(push: Push, room: Row[Any]) -> bool:
    match push.notice.cause:
        case "turn" | "low-time" | "nudge":
            return turns.is_awaited(room)
        case "table" | "overdue":
            return bool(room.status != "over")
        case "seated" | "over":
            return bool(room.status != "playing")
        case _:
            return True


async def _has_blocked(connection: AsyncConnection, user: str, other: str) -> bool:
    query = select(exists().where(blocks.c.user_id == user, blocks.c.blocked_id == other))
    return bool(await connection.scalar(query))
