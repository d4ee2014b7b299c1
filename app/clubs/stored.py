"""An event as JSON. The largest has over a megabyte, and so is read a round at a time."""

from typing import Any, NamedTuple

import msgspec
from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.clubs.model.state import Event, Round
from app.core.errors import NotFound
from app.core.messages import Msg
from app.core.slices import in_slices
from app.store.clubs import events


class Loaded(NamedTuple):
    event: Event
    club: int
    version: int


async def load(connection: AsyncConnection, id: str) -> Loaded:
    row = await _find(connection, id)
    return Loaded(await decoded(row.state), row.club_id, row.version)


async def with_last_round_only(connection: AsyncConnection, id: str) -> Event:
    """Enough to tell who sits where. It must never be stored."""
    event, rounds = _outline((await _find(connection, id)).state)
    return event.but(rounds=tuple(map(_round, rounds[-1:])))


async def decoded(text: str) -> Event:
    event, rounds = _outline(text)
    return event.but(rounds=tuple([_round(each) async for each in in_slices(rounds)]))


def encoded(event: Event) -> str:
    return msgspec.json.encode(event).decode()


async def _find(connection: AsyncConnection, id: str) -> Row[Any]:
    row = await events.find(connection, id) if id.isalnum() else None
    if row is None:
        raise NotFound(Msg("event.not-found"))
    return row


def _outline(text: str) -> tuple[Event, list[msgspec.Raw]]:
    """The event without its rounds, and those unread."""
    fields = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
    rounds = msgspec.json.decode(fields.pop("rounds", b"[]"), type=list[msgspec.Raw])
    return msgspec.json.decode(msgspec.json.encode(fields), type=Event), rounds


def _round(text: msgspec.Raw) -> Round:
    return msgspec.json.decode(text, type=Round)
