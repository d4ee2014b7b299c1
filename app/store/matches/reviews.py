"""The coach's reviews. Whoever works on one touches it often, so one that is left alone can be taken over."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import now, reviews

STALE = timedelta(seconds=15)
FAILED = -1  # the `total` of a review that has failed


class Key(NamedTuple):
    match_id: str
    seat: int


async def find(connection: AsyncConnection, key: Key) -> Row[Any] | None:
    stale = (reviews.c.touched_at < now() - STALE).label("stale")
    return (await connection.execute(select(reviews, stale).where(_is(key)))).first()


async def claim(connection: AsyncConnection, key: Key) -> bool:
    """Begin a review, or take over a stale one. Of several who ask at once, only one is told yes."""
    statement = (
        upsert(connection, reviews)
        .values(**key._asdict(), done=0, total=0, touched_at=now())
        .on_conflict_do_update(
            index_elements=Key._fields,
            set_={"touched_at": now()},
            where=reviews.c.touched_at < now() - STALE,
        )
    )
    return (await connection.execute(statement.returning(reviews.c.seat))).first() is not None


async def touch(connection: AsyncConnection, key: Key) -> None:
    await connection.execute(update(reviews).where(_is(key)), {"touched_at": now()})


async def advance(
    connection: AsyncConnection, key: Key, done: int, total: int, slips: Sequence[Any] | None
) -> None:
    """Progress never goes back: a stalled process may write after another has taken the review over."""
    values = {"done": done, "total": total, "slips": slips, "touched_at": now()}
    await connection.execute(update(reviews).where(_is(key), reviews.c.done <= done), values)


async def fail(connection: AsyncConnection, key: Key) -> None:
    """A review that another process has finished meanwhile is kept."""
    unfinished = reviews.c.slips.is_(None) | (reviews.c.done != reviews.c.total)
    await connection.execute(update(reviews).where(_is(key), unfinished), {"total": FAILED})


async def drop_failed(connection: AsyncConnection, key: Key) -> None:
    await connection.execute(delete(reviews).where(_is(key), reviews.c.total == FAILED))


def _is(key: Key) -> ColumnElement[bool]:
    return (reviews.c.match_id == key.match_id) & (reviews.c.seat == key.seat)
