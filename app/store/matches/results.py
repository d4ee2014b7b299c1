"""What counting a finished match reads and writes. All of it happens under `lock`."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from sqlalchemy import Executable, Row, bindparam, func, insert, literal, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.slices import in_slices
from app.store.database import upsert
from app.store.tables import match_seats, matches, rating_steps, ratings, sheet_rows, tallies, users
from app.store.users import PRESENT_ID

ADVISORY_LOCK = 7002

_PLAYER = func.coalesce(match_seats.c.played_by, match_seats.c.user_id)
_SET_RESULT = update(match_seats).where(
    match_seats.c.match_id == bindparam("match"),
    match_seats.c.seat == bindparam("at_seat"),
    match_seats.c.turn == bindparam("at_turn"),
)


# By a seat and the turns of those who held it during a deal, the sums of such deals' figures.
Figures: TypeAlias = dict[tuple[int, tuple[int, ...]], Counter[str]]


class Finished(NamedTuple):
    match: Row[Any]
    holders: list[Row[Any]]  # by seat, then in the order in which they held it
    figures: Figures


async def lock(connection: AsyncConnection) -> None:
    """One transaction at a time changes tallies and ratings. In SQLite there is only ever one."""
    if connection.dialect.name == "postgresql":
        await connection.execute(select(func.pg_advisory_xact_lock(ADVISORY_LOCK)))


async def rooms_of(connection: AsyncConnection, ids: Sequence[str]) -> set[int]:
    query = select(matches.c.room_id).where(matches.c.id.in_(ids), matches.c.room_id.is_not(None))
    return set(await connection.scalars(query))


async def load(connection: AsyncConnection, ids: Sequence[str]) -> list[Finished]:
    """In the order given. A holder's `user` is whoever played, whatever reclaims came after the match."""
    query = select(*matches.c["id", "game", "public", "club_id", "rated", "opening", "winners", "ranks"])
    found = {match.id: match for match in await connection.execute(query.where(matches.c.id.in_(ids)))}
    holders = await _by_match(
        connection,
        select(*match_seats.c["match_id", "seat", "turn"], PRESENT_ID.label("user"), users.c.name)
        .outerjoin(users, users.c.id == _PLAYER)
        .where(match_seats.c.match_id.in_(ids))
        .order_by(match_seats.c.seat, match_seats.c.turn),
    )
    figures = await _figures(connection, ids)
    return [Finished(found[id], holders[id], figures[id]) for id in ids]


async def _figures(connection: AsyncConnection, ids: Sequence[str]) -> dict[str, Figures]:
    """Each row is added up and let go, since one long sheet takes tens of megabytes once it is parsed."""
    found: dict[str, Figures] = {id: defaultdict(Counter) for id in ids}
    query = select(*sheet_rows.c["match_id", "cells", "holders"]).where(sheet_rows.c.match_id.in_(ids))
    async for row in in_slices(await connection.execute(query)):
        for seat, (cell, turns) in enumerate(zip(row.cells, row.holders, strict=True)):
            if cell["figures"]:
                found[row.match_id][seat, tuple(turns)].update(cell["figures"])
    return found


async def counted_for_both(connection: AsyncConnection, one: str, other: str) -> list[str]:
    """The matches that are in the tallies of both people."""
    seat = match_seats.c
    theirs = select(seat.match_id).where((seat.user_id == one) | (seat.played_by == one))
    query = (
        select(seat.match_id)
        .where(seat.match_id.in_(theirs), seat.won.is_not(None), _PLAYER.in_([one, other]))
        .group_by(seat.match_id)
        .having(func.count(_PLAYER.distinct()) == 2)
    )
    return list(await connection.scalars(query))


async def set_seat_results(connection: AsyncConnection, seats: Sequence[Mapping[str, Any]]) -> None:
    """Each finds its row by `match`, `at_seat` and `at_turn`, and sets `side` and `won`."""
    if seats:
        await connection.execute(_SET_RESULT, seats)


async def clear_seat_results(connection: AsyncConnection, match: str) -> bool:
    """Returns whether it had any, which is whether the match is in somebody's tallies."""
    statement = update(match_seats).where(match_seats.c.match_id == match, match_seats.c.won.is_not(None))
    return (await connection.execute(statement.values(side=None, won=None))).rowcount > 0


async def set_unrated(connection: AsyncConnection, match: str) -> None:
    await connection.execute(update(matches).where(matches.c.id == match), {"rated": False})


async def add_to_tallies(connection: AsyncConnection, rows: Sequence[Mapping[str, Any]]) -> None:
    statement = upsert(connection, tallies)
    added = {"total": tallies.c.total + statement.excluded.total}
    if rows:
        await connection.execute(
            statement.on_conflict_do_update(index_elements=tallies.primary_key, set_=added), rows
        )


async def ratings_in(connection: AsyncConnection, game: str, people: Collection[str]) -> dict[str, Row[Any]]:
    query = select(ratings).where(ratings.c.user_id.in_(people), ratings.c.game == game)
    return {row.user_id: row for row in await connection.execute(query)}


async def set_ratings(connection: AsyncConnection, match: str, rows: Sequence[Mapping[str, Any]]) -> None:
    statement = upsert(connection, ratings)
    new = {name: statement.excluded[name] for name in ("mu", "sigma", "points", "matches")}
    await connection.execute(
        statement.on_conflict_do_update(index_elements=ratings.primary_key, set_=new), rows
    )
    now_rated = select(*ratings.c["user_id", "game", "matches"], literal(match), ratings.c.points).where(
        ratings.c.user_id.in_([row["user_id"] for row in rows]), ratings.c.game == rows[0]["game"]
    )
    await connection.execute(insert(rating_steps).from_select(list(rating_steps.c), now_rated))


async def _by_match(connection: AsyncConnection, query: Executable) -> dict[str, list[Row[Any]]]:
    found = defaultdict(list)
    for row in await connection.execute(query):
        found[row.match_id].append(row)
    return found
