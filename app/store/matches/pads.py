"""A match on real cards is stored like any other, with the entries that its sheet follows from."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import match_seats, matches, now, pads, sheet_rows

_PADS = select(matches, *pads.c["code", "version", "entries"]).join_from(pads, matches)
_NEWEST_FIRST = matches.c.started_at.desc(), matches.c.id.desc()


class Player(NamedTuple):
    """A user, or else a plain name."""

    user: str | None
    name: str | None


async def create(
    connection: AsyncConnection, code: str, match: Mapping[str, Any], players: Sequence[Player]
) -> None:
    """`match` has columns of `matches`. If its id is there already, nothing is stored."""
    values = {"status": "playing", "started_at": now(), "public": False, "commitment": "", "winners": []}
    statement = upsert(connection, matches).values(**values, **match).on_conflict_do_nothing()
    if created := (await connection.execute(statement.returning(matches))).first():
        await connection.execute(insert(pads).values(match_id=created.id, code=code, version=0, entries=[]))
        await set_players(connection, created, players)


async def by_code(connection: AsyncConnection, code: str) -> Row[Any] | None:
    return (await connection.execute(_PADS.where(pads.c.code == code))).first()


async def code_of(connection: AsyncConnection, match: str) -> str | None:
    code: str | None = await connection.scalar(select(pads.c.code).filter_by(match_id=match))
    return code


async def last_kept(connection: AsyncConnection, keeper: str, game: str | None) -> Row[Any] | None:
    query = _PADS.where(matches.c.keeper_id == keeper, *([matches.c.game == game] if game else []))
    return (await connection.execute(query.order_by(*_NEWEST_FIRST).limit(1))).first()


async def unfinished_of(connection: AsyncConnection, keeper: str, most: int) -> Sequence[Row[Any]]:
    return await _unfinished(connection, matches.c.keeper_id == keeper, most)


async def unfinished_in(connection: AsyncConnection, club: int, most: int) -> Sequence[Row[Any]]:
    return await _unfinished(connection, matches.c.club_id == club, most)


async def _unfinished(
    connection: AsyncConnection, whose: ColumnElement[bool], most: int
) -> Sequence[Row[Any]]:
    """Among the latest few matches only, so that a forgotten pad does not stay on top for ever."""
    latest = select(matches.c.id).where(whose).order_by(*_NEWEST_FIRST).limit(3 * most).correlate(None)
    query = _PADS.where(matches.c.id.in_(latest), matches.c.status == "playing")
    return (await connection.execute(query.order_by(*_NEWEST_FIRST).limit(most))).all()


async def advance(connection: AsyncConnection, pad: Row[Any], entries: Sequence[Any]) -> bool:
    """Store the next version, unless somebody has changed the pad since it was read."""
    statement = update(pads).filter_by(match_id=pad.id, version=pad.version)
    return (
        await connection.execute(statement.values(version=pad.version + 1, entries=entries))
    ).rowcount == 1


async def set_players(connection: AsyncConnection, match: Row[Any], players: Sequence[Player]) -> None:
    await connection.execute(delete(match_seats).filter_by(match_id=match.id))
    common = {"match_id": match.id, "turn": 0, "game": match.game, "started_at": match.started_at}
    seats = [
        common | {"seat": seat, "user_id": one.user, "name": one.name} for seat, one in enumerate(players)
    ]
    await connection.execute(insert(match_seats), seats)


async def set_sheet(connection: AsyncConnection, match: Row[Any], rows: Sequence[Mapping[str, Any]]) -> None:
    await connection.execute(delete(sheet_rows).filter_by(match_id=match.id))
    common = {"match_id": match.id, "holders": [[0]] * match.players, "amendment": None}
    if rows:
        await connection.execute(
            insert(sheet_rows), [{**common, **row, "number": n} for n, row in enumerate(rows)]
        )
