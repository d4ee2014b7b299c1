"""A club itself: its link, its notice, its house rules and its open tables."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal, TypeAlias

from sqlalchemy import Row, and_, delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.state import SavedRules
from app.store.database import upsert
from app.store.rooms import LISTED_FOR
from app.store.tables import club_rules, clubs, members, now, rooms

Joining: TypeAlias = Literal["open", "approved"]

# A room's row is not touched by moves, so a match that began longer ago is taken to have been left.
MATCH_LISTED_FOR = timedelta(hours=4)
MOST_TABLES = 50


async def create(connection: AsyncConnection, code: str, name: str) -> int:
    values = {"code": code, "name": name, "notice": "", "joining": "open", "created_at": now()}
    club: int = (await connection.execute(insert(clubs).returning(clubs.c.id), values)).scalar_one()
    return club


async def find(connection: AsyncConnection, id: int, *, lock: bool = False) -> Row[Any]:
    """Lock it before changing who belongs to it."""
    query = select(clubs).where(clubs.c.id == id)
    return (await connection.execute(query.with_for_update(key_share=True) if lock else query)).one()


async def by_code(connection: AsyncConnection, code: str) -> Row[Any] | None:
    return (await connection.execute(select(clubs).where(clubs.c.code == code))).first()


async def change(connection: AsyncConnection, club: int, **values: object) -> None:
    await connection.execute(update(clubs).where(clubs.c.id == club), values)


async def house_rules(connection: AsyncConnection, club: int) -> dict[str, SavedRules]:
    """By game."""
    rows = await connection.execute(select(club_rules).filter_by(club_id=club).order_by(club_rules.c.game))
    return {row.game: SavedRules(row.players, row.options) for row in rows}


async def save_rules(connection: AsyncConnection, club: int, game: str, rules: SavedRules) -> None:
    values = {"players": rules.players, "options": rules.options}
    statement = upsert(connection, club_rules).values(club_id=club, game=game, **values)
    await connection.execute(
        statement.on_conflict_do_update(index_elements=club_rules.primary_key, set_=values)
    )


async def forget_rules(connection: AsyncConnection, club: int, game: str) -> None:
    await connection.execute(delete(club_rules).filter_by(club_id=club, game=game))


async def live_tables(connection: AsyncConnection, club: int) -> Sequence[Row[Any]]:
    """Its members' own rooms that wait for players or are in play. An event lists its tables itself."""
    is_live = or_(
        and_(rooms.c.status == "waiting", rooms.c.active_at > now() - LISTED_FOR), rooms.c.status == "playing"
    )
    query = select(rooms).where(
        rooms.c.club_id == club,
        rooms.c.active_at > now() - MATCH_LISTED_FOR,
        rooms.c.event_id.is_(None),
        rooms.c.closed_at.is_(None),
        is_live,
    )
    return (await connection.execute(query.order_by(rooms.c.id).limit(MOST_TABLES))).all()


async def seated_at(connection: AsyncConnection, ids: Sequence[int]) -> dict[int, list[str]]:
    """By room, the people who have a seat, in order."""
    seated: dict[int, list[str]] = {id: [] for id in ids}
    query = select(members).where(members.c.room_id.in_(ids), members.c.seat.is_not(None), ~members.c.removed)
    for row in await connection.execute(query.order_by(members.c.seat)):
        seated[row.room_id].append(row.user_id)
    return seated
