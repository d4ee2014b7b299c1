"""Reading matches back. Nothing here runs a game's rules, so a later fix cannot change what was played.

A list walks one person's or one room's index, so it costs the same however many other matches are stored.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Row, Select, Subquery, case, func, select, tuple_, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.slices import in_slices
from app.store import names
from app.store.matches import deals
from app.store.matches.access import Access
from app.store.tables import match_seats, matches, members, sheet_rows, users
from app.store.users import PRESENT_ID
from app.texts.namesakes import tell_apart

Seats: TypeAlias = list[list[dict[str, Any]]]

NO_ROOM = 0  # an id that no room has, and so one with no members
PAGE = 20
FEW = 300
RECENT = 100  # so many of the latest matches supply the people by whom a list can be filtered

_BRIEF = [column for column in matches.c if column.name not in ("record", "proxy_moves")]
# A sealed match reads as one that has no record and no finished deal yet.
RECORD = case((~matches.c.sealed, matches.c.record)).label("record")
_WHOLE: list[Any] = [*_BRIEF, RECORD, matches.c.proxy_moves]


class Cursor(NamedTuple):
    """Where a page of matches ended."""

    started_at: datetime
    match: str


class Filters(NamedTuple):
    """What narrows a list. `until` itself is outside it."""

    after: Cursor | None = None
    game: str | None = None
    person: str | None = None
    since: datetime | None = None
    until: datetime | None = None


class _IndexScan(NamedTuple):
    """Selects `started_at` and `id` along one index."""

    query: Select[Any, Any]
    game: ColumnElement[str]


class MatchQuery(NamedTuple):
    """A list of matches, before its filters."""

    scans: Sequence[_IndexScan]

    def newest(self, limit: int, filters: Filters, instants: Sequence[datetime] | None = None) -> Subquery:
        """With `instants`, only matches that began at one of them."""
        parts = [
            _newest(scan.query.where(*_conditions(scan, filters, instants)), limit) for scan in self.scans
        ]
        return parts[0] if len(parts) == 1 else _newest(select(union(*map(select, parts)).subquery()), limit)


def of_user(user: str) -> MatchQuery:
    """Where a person kept the score or had a seat, even if a reclaim has put that under another id."""
    seat, kept = match_seats.alias().c, matches.alias().c
    query = select(seat.started_at, seat.match_id.label("id")).distinct()
    played = [_IndexScan(query.where(id == user), seat.game) for id in seat["user_id", "played_by"]]
    return MatchQuery(
        [*played, _IndexScan(select(kept.started_at, kept.id).where(kept.keeper_id == user), kept.game)]
    )


def of_room(room: int, access: Access) -> MatchQuery:
    held = matches.alias()
    query = select(held.c.started_at, held.c.id).where(held.c.room_id == room, access.listed(held))
    return MatchQuery([_IndexScan(query, held.c.game)])


def of_club(club: int) -> MatchQuery:
    held = matches.alias()
    query = select(held.c.started_at, held.c.id).where(held.c.club_id == club, ~held.c.sealed)
    return MatchQuery([_IndexScan(query, held.c.game)])


async def page(
    connection: AsyncConnection, listed: MatchQuery, filters: Filters
) -> tuple[Sequence[Row[Any]], Cursor | None]:
    """The matches, newest first, and where the next page begins if there is one."""
    instants = await _starts_if_few(connection, filters.person) if filters.person else None
    chosen = listed.newest(PAGE + 1, filters, instants)
    query = select(*_BRIEF).join(chosen, chosen.c.id == matches.c.id)
    rows = (await connection.execute(query.order_by(chosen.c.started_at.desc(), chosen.c.id.desc()))).all()
    return rows[:PAGE], Cursor(rows[PAGE - 1].started_at, rows[PAGE - 1].id) if len(rows) > PAGE else None


def _newest(query: Select[Any, Any], limit: int) -> Subquery:
    return query.order_by(*(column.desc() for column in query.selected_columns)).limit(limit).subquery()


def _conditions(
    scan: _IndexScan, filters: Filters, instants: Sequence[datetime] | None
) -> Iterator[ColumnElement[bool]]:
    started_at, id = scan.query.selected_columns
    if filters.after:
        yield tuple_(started_at, id) < tuple(filters.after)
    if filters.since:
        yield started_at >= filters.since
    if filters.until:
        yield started_at < filters.until
    if filters.game:
        yield scan.game == filters.game
    if filters.person:
        seat = match_seats.c
        theirs = select(seat.seat).filter_by(user_id=filters.person, started_at=started_at, match_id=id)
        # Given EXISTS, Postgres would fetch all the matches of the two and sort them.
        yield theirs.limit(1).scalar_subquery().is_not(None)
    if instants is not None:
        yield started_at.in_(instants)


async def _starts_if_few(connection: AsyncConnection, person: str) -> Sequence[datetime] | None:
    """Somebody who has played little is found sooner from their own matches than by walking a long list."""
    query = select(match_seats.c.started_at).where(match_seats.c.user_id == person)
    theirs = (await connection.scalars(query.order_by(match_seats.c.started_at).limit(FEW))).all()
    return None if len(theirs) == FEW else theirs


async def known_as(connection: AsyncConnection, user: str, room: int | None) -> str:
    """The id under which somebody's matches are found now, after a merge or a reclaim in this room."""
    successor = select(members.c.replaced_by).filter_by(room_id=room, user_id=PRESENT_ID).scalar_subquery()
    return (
        await connection.scalar(select(func.coalesce(successor, PRESENT_ID)).where(users.c.id == user))
        or user
    )


async def recent_players(connection: AsyncConnection, listed: MatchQuery) -> dict[str, str]:
    """By id, those who played a list's latest matches, as the room where they last played calls them."""
    latest = listed.newest(RECENT, Filters())
    query = select(match_seats.c.user_id, matches.c.room_id).join_from(
        latest, matches, latest.c.id == matches.c.id
    )
    query = query.join(match_seats, match_seats.c.match_id == latest.c.id)
    rows = await connection.execute(query.order_by(latest.c.started_at))
    last_room = {user: room or NO_ROOM for user, room in rows if user}
    labels = await _labels(connection, last_room.items())
    # Different rooms may each have somebody of one name.
    return {
        id: name
        for id, name in tell_apart((id, labels[room][id]) for id, room in last_room.items()).items()
        if name
    }


async def find(connection: AsyncConnection, match: str) -> Row[Any] | None:
    return (await connection.execute(select(*_WHOLE).where(matches.c.id == match))).first()


async def totals(connection: AsyncConnection, match: str) -> list[int] | None:
    stored: list[int] | None = await connection.scalar(select(matches.c.totals).where(matches.c.id == match))
    return stored


async def holders(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, Seats]:
    """By match and seat, each person or bot that held it, in order."""
    found = await _turns(connection, ids)
    return {match: [_each_once(seat) for seat in seats] for match, seats in found.items()}


async def _turns(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, Seats]:
    query = select(match_seats, matches.c.room_id).join(matches).where(match_seats.c.match_id.in_(ids))
    rows = (await connection.execute(query.order_by(match_seats.c.seat, match_seats.c.turn))).all()
    labels = await _labels(connection, [(row.user_id, row.room_id or NO_ROOM) for row in rows if row.user_id])
    found: dict[str, dict[int, list[dict[str, Any]]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        name = labels[row.room_id or NO_ROOM][row.user_id] if row.user_id else row.name
        found[row.match_id][row.seat].append({"user": row.user_id, "name": name, "bot": row.bot})
    return {match: list(seats.values()) for match, seats in found.items()}


async def _labels(
    connection: AsyncConnection, people: Iterable[tuple[str, int]]
) -> dict[int, dict[str, str]]:
    by_room = defaultdict(list)
    for user, room in people:
        by_room[room].append(user)
    return await names.in_rooms(connection, by_room)


def _each_once(turns: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """After a merge or a reclaim, one person may have had several turns."""
    return list({(holder["user"], holder["bot"]): holder for holder in turns}.values())


async def sheet(connection: AsyncConnection, match: str) -> Sequence[Row[Any]]:
    query = select(sheet_rows).where(sheet_rows.c.match_id == match).order_by(sheet_rows.c.number)
    return [row async for row in in_slices(await connection.execute(query))]


async def seats_and_rows(connection: AsyncConnection, match: str) -> tuple[Seats, list[dict[str, Any]]]:
    """Who held each seat, and the sheet's rows as a table sends them."""
    stored = await sheet(connection, match)
    # Read second, so that a row written meanwhile cannot name a holder who is missing here.
    seats = (await _turns(connection, [match]))[match]
    return [_each_once(seat) for seat in seats], [
        {
            name: getattr(row, name)
            for name in ("deal", "dealer", "scores", "totals", "notes", "cells", "occasion")
        }
        | {"holders": [_each_once(seats[seat][at] for at in turns) for seat, turns in enumerate(row.holders)]}
        | ({"amendment": row.amendment} if row.amendment else {})
        async for row in in_slices(stored)
    ]


async def _is_sealed(connection: AsyncConnection, match: str) -> bool:
    return bool(await connection.scalar(select(matches.c.sealed).where(matches.c.id == match)))


async def last_finished_deal(connection: AsyncConnection, match: str) -> int:
    return 0 if await _is_sealed(connection, match) else await deals.last(connection, match)


async def events(connection: AsyncConnection, match: str) -> list[bytes]:
    """The events of each finished deal, as JSON lists. A deal being played has none stored."""
    return [] if await _is_sealed(connection, match) else [*(await deals.read(connection, match)).values()]


class StoredDeal(NamedTuple):
    opening: dict[str, Any]
    first_bot: int | None
    events: bytes  # a JSON list


async def one_deal(connection: AsyncConnection, ids: Sequence[str], deal: int) -> dict[str, StoredDeal]:
    """By match, for those that have played it."""
    query = select(*matches.c["id", "opening", "first_bot"]).where(matches.c.id.in_(ids), ~matches.c.sealed)
    return {
        match.id: StoredDeal(match.opening, match.first_bot, played)
        for match in await connection.execute(query)
        if (played := (await deals.read(connection, match.id, first=deal)).get(deal))
    }


async def share(connection: AsyncConnection, match: str, shared: bool) -> None:
    await connection.execute(update(matches).where(matches.c.id == match), {"shared": shared})
