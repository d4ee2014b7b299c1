"""Reading matches back. Nothing here runs a game's rules, so a later fix cannot change what was played.

A list walks one person's or one room's index, so it costs the same however many other matches are stored.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Row, Select, Subquery, select, tuple_, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import deal_events, match_seats, matches, members, rooms, sheet_rows, users

Seats: TypeAlias = list[list[dict[str, Any]]]

PAGE = 20
FEW = 300
RECENT = 100  # so many of the latest matches supply the people by whom a list can be filtered

_BRIEF = [column for column in matches.c if column.name != "record"]


class Place(NamedTuple):
    """Where a page of matches ended."""

    started_at: datetime
    match: str


class Wanted(NamedTuple):
    """What narrows a list. `until` itself is outside it."""

    after: Place | None = None
    game: str | None = None
    person: str | None = None
    since: datetime | None = None
    until: datetime | None = None


class MatchQuery(NamedTuple):
    """Some matches, as their `started_at` and `id`, and the column that has their game."""

    query: Select[Any, Any]
    game: ColumnElement[str]

    def newest(self, limit: int, *conditions: ColumnElement[bool]) -> Subquery:
        order = (column.desc() for column in self.query.selected_columns)
        return self.query.where(*conditions).order_by(*order).limit(limit).subquery()


def of_user(user: str) -> MatchQuery:
    """The matches in which a person had a seat."""
    mine = match_seats.alias().c
    return MatchQuery(
        select(mine.started_at, mine.match_id.label("id")).where(mine.user_id == user).distinct(), mine.game
    )


def of_room(room: int, *, only_public: bool) -> MatchQuery:
    held = matches.alias().c
    query = select(held.started_at, held.id).where(held.room_id == room)
    return MatchQuery(query.where(held.public) if only_public else query, held.game)


async def page(
    connection: AsyncConnection, shelf: MatchQuery, wanted: Wanted
) -> tuple[Sequence[Row[Any]], Place | None]:
    """A shelf's matches, newest first, and where the next page begins if there is one."""
    conditions = [*_conditions(shelf, wanted)]
    if wanted.person:
        conditions += await _shortcut(connection, shelf, wanted.person)
    chosen = shelf.newest(PAGE + 1, *conditions)
    query = select(*_BRIEF).join(chosen, chosen.c.id == matches.c.id)
    rows = (await connection.execute(query.order_by(chosen.c.started_at.desc(), chosen.c.id.desc()))).all()
    return rows[:PAGE], Place(rows[PAGE - 1].started_at, rows[PAGE - 1].id) if len(rows) > PAGE else None


def _conditions(shelf: MatchQuery, wanted: Wanted) -> Iterator[ColumnElement[bool]]:
    started_at, id = shelf.query.selected_columns
    if wanted.after:
        yield tuple_(started_at, id) < tuple(wanted.after)
    if wanted.since:
        yield started_at >= wanted.since
    if wanted.until:
        yield started_at < wanted.until
    if wanted.game:
        yield shelf.game == wanted.game
    if wanted.person:
        seat = match_seats.c
        theirs = select(seat.seat).filter_by(user_id=wanted.person, started_at=started_at, match_id=id)
        # Given EXISTS, Postgres would fetch all the matches of the two and sort them.
        yield theirs.limit(1).scalar_subquery().is_not(None)


async def _shortcut(connection: AsyncConnection, shelf: MatchQuery, person: str) -> list[ColumnElement[bool]]:
    """Somebody who has played little is found sooner from their own matches than by walking a long shelf."""
    query = select(match_seats.c.started_at).where(match_seats.c.user_id == person)
    theirs = (await connection.scalars(query.order_by(match_seats.c.started_at).limit(FEW))).all()
    return [] if len(theirs) == FEW else [shelf.query.selected_columns.started_at.in_(theirs)]


async def company(connection: AsyncConnection, shelf: MatchQuery) -> dict[str, str]:
    """By id, the names of those who played a shelf's latest matches."""
    latest = shelf.newest(RECENT)
    seated = select(match_seats.c.user_id).join(latest, latest.c.id == match_seats.c.match_id)
    rows = await connection.execute(select(users.c.id, users.c.name).where(users.c.id.in_(seated)))
    return {id: name for id, name in rows if name}


async def find(connection: AsyncConnection, match: str) -> Row[Any] | None:
    return (await connection.execute(select(matches).where(matches.c.id == match))).first()


async def membership(connection: AsyncConnection, room: int, user: str) -> Row[str, bool] | None:
    """For somebody who has had a seat in a room: its `code`, and whether they were `removed`."""
    query = select(rooms.c.code, members.c.removed).select_from(members).join(rooms)
    return (await connection.execute(query.where(rooms.c.id == room, members.c.user_id == user))).first()


async def holders(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, Seats]:
    """By match and seat, each person or bot that held it, in order."""
    found = await _turns(connection, ids)
    return {match: [_each_once(seat) for seat in seats] for match, seats in found.items()}


async def _turns(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, Seats]:
    query = select(match_seats, users.c.name).outerjoin(users).where(match_seats.c.match_id.in_(ids))
    found: dict[str, dict[int, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in await connection.execute(query.order_by(match_seats.c.seat, match_seats.c.turn)):
        found[row.match_id][row.seat].append({"user": row.user_id, "name": row.name, "bot": row.bot})
    return {match: list(seats.values()) for match, seats in found.items()}


def _each_once(turns: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """A guest and the account that they were merged into may each have had a turn."""
    return list({(holder["user"], holder["bot"]): holder for holder in turns}.values())


async def sheet(connection: AsyncConnection, match: str) -> Sequence[Row[Any]]:
    query = select(sheet_rows).where(sheet_rows.c.match_id == match).order_by(sheet_rows.c.number)
    return (await connection.execute(query)).all()


async def seats_and_rows(connection: AsyncConnection, match: str) -> tuple[Seats, list[dict[str, Any]]]:
    """Who held each seat, and the sheet's rows as a table sends them."""
    stored = await sheet(connection, match)
    # Read second, so that a row written meanwhile cannot name a holder who is missing here.
    seats = (await _turns(connection, [match]))[match]
    return [_each_once(seat) for seat in seats], [
        {name: getattr(row, name) for name in ("deal", "dealer", "scores", "totals", "notes", "cells")}
        | {"holders": [_each_once(seats[seat][at] for at in turns) for seat, turns in enumerate(row.holders)]}
        for row in stored
    ]


async def last_finished_deal(connection: AsyncConnection, match: str) -> int:
    query = select(deal_events.c.deal).where(deal_events.c.match_id == match)
    return await connection.scalar(query.order_by(deal_events.c.deal.desc()).limit(1)) or 0


async def events(connection: AsyncConnection, match: str) -> list[bytes]:
    """The events of each finished deal, as JSON lists. A deal being played has none stored."""
    query = select(deal_events.c.events).where(deal_events.c.match_id == match).order_by(deal_events.c.deal)
    return [zlib.decompress(packed) for packed in await connection.scalars(query)]


async def share(connection: AsyncConnection, match: str, shared: bool) -> None:
    await connection.execute(update(matches).where(matches.c.id == match), {"shared": shared})
