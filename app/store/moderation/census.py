"""The people and the tables of a site, as its operators see them."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Exists, Row, and_, exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.rooms import LISTED_FOR
from app.store.tables import match_seats, members, now, rooms, users
from app.texts.namesakes import appearance

BATCH = 250  # names compared at a time, so that a search never holds up a move
LIVE_FOR = timedelta(days=14)  # a match in which no deal has ended for longer is not listed

_IS_PERSON = users.c.merged_into.is_(None), users.c.name != ""


class Counts(NamedTuple):
    people: int
    playing: int  # people who began a match in the last week
    tables: int


async def people(
    connection: AsyncConnection, words: str = "", limit: int | None = None, offset: int = 0
) -> list[Row[Any]]:
    """The newest first. Each of the `words` is in their name or user name, or is their id.

    Names are compared here and not in SQL, since SQLite knows the cases of Latin letters only.
    """
    query = select(users).where(*_IS_PERSON).order_by(users.c.created_at.desc(), users.c.id)
    if not (wanted := appearance(words).split()):
        return list(await connection.execute(query.limit(limit).offset(offset)))
    found, after = [], ""
    scan = select(users).where(*_IS_PERSON).order_by(users.c.id).limit(BATCH)
    while batch := (await connection.execute(scan.where(users.c.id > after))).all():
        found += [user for user in batch if user.id == words.strip() or _is_called(user, wanted)]
        after = batch[-1].id
    return sorted(found, key=lambda user: user.created_at, reverse=True)[offset:][:limit]


def standing(user: Row[Any]) -> Literal["banned", "operator", "account", "guest"]:
    if user.banned_at:
        return "banned"
    return "operator" if user.operator_since else "account" if user.login else "guest"


async def play_of(connection: AsyncConnection, ids: Collection[str]) -> dict[str, Row[Any]]:
    """By person, their number of `matches` and when the `last` began."""
    seat = match_seats.c
    figures = func.count(seat.match_id.distinct()).label("matches"), func.max(seat.started_at).label("last")
    query = select(seat.user_id, *figures).where(seat.user_id.in_(ids)).group_by(seat.user_id)
    return {row.user_id: row for row in await connection.execute(query)}


async def true_names(connection: AsyncConnection, ids: Collection[str]) -> dict[str, str]:
    """Of banned people too."""
    return dict((await connection.execute(select(users.c.id, users.c.name).where(users.c.id.in_(ids)))).all())


async def tables(connection: AsyncConnection, limit: int, offset: int = 0) -> Sequence[Row[Any]]:
    """Matches in play, and rooms in which somebody is waiting."""
    query = select(rooms).where(_is_live()).order_by(rooms.c.active_at.desc(), rooms.c.id)
    return (await connection.execute(query.limit(limit).offset(offset))).all()


async def seated_at(connection: AsyncConnection, ids: Collection[int]) -> Sequence[Row[Any]]:
    query = select(members).where(members.c.room_id.in_(ids), members.c.seat.is_not(None))
    return (await connection.execute(query.order_by(members.c.seat))).all()


async def are_playing_together(connection: AsyncConnection, one: str, other: str) -> bool:
    def is_seated(user: str) -> Exists:
        return exists().where(
            members.c.room_id == rooms.c.id, members.c.user_id == user, members.c.seat.is_not(None)
        )

    query = select(rooms.c.id).where(rooms.c.status == "playing", is_seated(one), is_seated(other))
    return await connection.scalar(query.limit(1)) is not None


async def counts(connection: AsyncConnection) -> Counts:
    lately = match_seats.c.started_at > now() - timedelta(days=7)
    queries = (
        select(func.count()).select_from(users).where(*_IS_PERSON),
        select(func.count(match_seats.c.user_id.distinct())).where(lately),
        select(func.count()).select_from(rooms).where(_is_live()),
    )
    return Counts(*[await connection.scalar(query) or 0 for query in queries])


def _is_live() -> ColumnElement[bool]:
    is_recent = rooms.c.active_at > now() - LIVE_FOR
    is_playing = and_(rooms.c.status == "playing", or_(rooms.c.slow, is_recent))
    is_waiting = and_(
        rooms.c.status == "waiting",
        or_(and_(rooms.c.slow, is_recent), rooms.c.active_at > now() - LISTED_FOR),
    )
    return and_(rooms.c.closed_at.is_(None), or_(is_playing, is_waiting))


def _is_called(user: Row[Any], words: Sequence[str]) -> bool:
    names = appearance(f"{user.name} {user.login or ''}")
    return all(word in names for word in words)
