"""The coach's reviews. Whoever works on one touches it often, so one that is left alone can be taken over."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import match_seats, now, reviews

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
    connection: AsyncConnection,
    key: Key,
    done: int,
    total: int,
    slips: Sequence[Any] | None,
    good_moves: Sequence[Any] | None,
) -> None:
    """Progress never goes back: a stalled process may write after another has taken the review over."""
    values = {"done": done, "total": total, "slips": slips, "good_moves": good_moves, "touched_at": now()}
    await connection.execute(update(reviews).where(_is(key), reviews.c.done <= done), values)


async def fail(connection: AsyncConnection, key: Key) -> None:
    """A review that another process has finished meanwhile is kept."""
    unfinished = reviews.c.slips.is_(None) | (reviews.c.done != reviews.c.total)
    await connection.execute(update(reviews).where(_is(key), unfinished), {"total": FAILED})


async def drop_failed_or_older(connection: AsyncConnection, key: Key) -> None:
    is_older = reviews.c.slips.is_not(None) & reviews.c.good_moves.is_(None)
    await connection.execute(delete(reviews).where(_is(key), (reviews.c.total == FAILED) | is_older))


async def latest_of(connection: AsyncConnection, user: str, limit: int) -> Sequence[Row[Any]]:
    """The finished reviews of the seats that this person was the first to hold, the latest match first."""
    seat, earlier = match_seats.c, match_seats.alias().c
    predecessor = select(earlier.turn).where(
        earlier.match_id == seat.match_id, earlier.seat == seat.seat, earlier.turn < seat.turn
    )
    columns: list[Any] = [*reviews.c["match_id", "seat", "slips"], seat.game]
    query = (
        select(*columns)
        .join_from(
            match_seats, reviews, (reviews.c.match_id == seat.match_id) & (reviews.c.seat == seat.seat)
        )
        .where(seat.user_id == user, ~predecessor.where(earlier.user_id.is_not(None)).exists())
        .where(reviews.c.slips.is_not(None), reviews.c.done == reviews.c.total)
    )
    return (await connection.execute(query.order_by(seat.started_at.desc()).limit(limit))).all()


def _is(key: Key) -> ColumnElement[bool]:
    return (reviews.c.match_id == key.match_id) & (reviews.c.seat == key.seat)
