"""The outbox: work that is stored in the same transaction as its cause, and done at least once afterwards.

A new kind of work is an `Item` here and a job in `app/jobs/outbox.py`. Tags and fields are stored.
"""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

import msgspec
from msgspec.structs import asdict
from sqlalchemy import ColumnElement, Row, delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.notices import Notice
from app.protocol.tables import TableResult
from app.store.tables import now, outbox

FIRST_RETRY_SECONDS = 5
LONGEST_RETRY_SECONDS = 3600


class Item(msgspec.Struct, frozen=True):
    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)

    @property
    def topic(self) -> str | None:
        """It replaces any item with the same topic that is still waiting."""
        return None


class MatchOver(Item, frozen=True, tag="match-over"):
    """The match has a result: it was neither abandoned nor broken."""

    match: str


class UserMerged(Item, frozen=True, tag="user-merged"):
    room: int
    old_ids: list[str]  # the guest, and the guests merged into it before
    new: str


class UserDeleted(Item, frozen=True, tag="user-deleted"):
    room: int
    ids: list[str]  # the account, and the guests merged into it


class TableEnded(Item, frozen=True, tag="table-ended"):
    event: str
    code: str
    result: TableResult


class TableDirected(Item, frozen=True, tag="table-directed"):
    """An organiser has ordered something at this table."""

    event: str
    code: str


class TryDropped(Item, frozen=True, tag="try-dropped"):
    """A merge has shown this room to be somebody's second try at a daily deal."""

    room: int


class UserModerated(Item, frozen=True, tag="user-moderated"):
    """An operator has changed what open tables show of a person."""

    ids: list[str]  # the account, and the guests merged into it
    hides_chat: bool


class RoomClosed(Item, frozen=True, tag="room-closed"):
    room: int


class UserBlocked(Item, frozen=True, tag="user-blocked"):
    """The room's owner has blocked somebody who has a seat in it."""

    room: int


class EventNear(Item, frozen=True, tag="event-near"):
    """The club's members are to hear that this event is about to start."""

    event: str

    @property
    def topic(self) -> str:
        return self.event


class Push(Item, frozen=True, tag="push"):
    """One notice for one device, about a room or an event. `app/notifications/` sends these."""

    subscription: int
    notice: Notice
    room: int | None = None
    event: str | None = None

    @property
    def topic(self) -> str:
        return f"{self.subscription} {self.room or self.event} {self.notice.cause}"


async def add(connection: AsyncConnection, *items: Item, not_before: datetime | None = None) -> None:
    common = {"attempts": 0, "retry_at": not_before}
    rows = [
        {"kind": item.kind(), "payload": msgspec.to_builtins(asdict(item)), "topic": item.topic, **common}
        for item in items
    ]
    if topics := [item.topic for item in items if item.topic]:
        await connection.execute(delete(outbox).where(outbox.c.topic.in_(topics)))
    if rows:
        await connection.execute(insert(outbox), rows)


async def due(connection: AsyncConnection, kinds: Collection[str], most: int) -> Sequence[Row[Any]]:
    """The oldest first, leaving out those that wait for a retry."""
    query = select(outbox).where(outbox.c.kind.in_(kinds), _is_due())
    return (await connection.execute(query.order_by(outbox.c.id).limit(most))).all()


def backoff(row: Row[Any]) -> float:
    """The seconds to wait after this attempt: twice as long as last time."""
    return float(min(FIRST_RETRY_SECONDS * 2**row.attempts, LONGEST_RETRY_SECONDS))


async def postpone(connection: AsyncConnection, row: Row[Any], seconds: float | None = None) -> bool:
    """Count an attempt, and wait so long or else back off. Of several who ask at once, one is told True."""
    wait = timedelta(seconds=seconds or backoff(row))
    statement = update(outbox).where(outbox.c.id == row.id, outbox.c.attempts == row.attempts)
    values = {"attempts": row.attempts + 1, "retry_at": now() + wait}
    return bool((await connection.execute(statement, values)).rowcount)


async def put_off(connection: AsyncConnection, row: Row[Any], until: datetime) -> None:
    await connection.execute(update(outbox).where(outbox.c.id == row.id), {"retry_at": until})


async def remove(connection: AsyncConnection, rows: Sequence[Row[Any]]) -> list[Row[Any]]:
    """Returns those that were still there. A rollback puts them back."""
    statement = delete(outbox).where(outbox.c.id.in_([row.id for row in rows]))
    removed = set(await connection.scalars(statement.returning(outbox.c.id)))
    return [row for row in rows if row.id in removed]


def _is_due() -> ColumnElement[bool]:
    return or_(outbox.c.retry_at.is_(None), outbox.c.retry_at <= now())
