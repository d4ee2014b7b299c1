"""Ratings within a club. Writers hold `results.lock`."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import Row, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import upsert
from app.store.tables import club_ratings


async def in_game(connection: AsyncConnection, club: int, game: str) -> dict[str, Row[Any]]:
    """By user."""
    rows = await connection.execute(select(club_ratings).filter_by(club_id=club, game=game))
    return {row.user_id: row for row in rows}


async def save(connection: AsyncConnection, club: int, rows: Sequence[Mapping[str, Any]]) -> None:
    if not rows:
        return
    statement = upsert(connection, club_ratings)
    new = {name: statement.excluded[name] for name in ("mu", "sigma", "points", "matches")}
    await connection.execute(
        statement.on_conflict_do_update(index_elements=club_ratings.primary_key, set_=new),
        [{**row, "club_id": club} for row in rows],
    )


async def merge(connection: AsyncConnection, guest: str, heir: str) -> None:
    """As on the site, the rating with more matches behind it stays."""
    query = select(club_ratings).where(club_ratings.c.user_id.in_([guest, heir]))
    best_last = await connection.execute(
        query.order_by(club_ratings.c.matches, club_ratings.c.user_id == heir)
    )
    for (club, game), kept in {(row.club_id, row.game): row.user_id for row in best_last}.items():
        if kept == guest:
            await connection.execute(delete(club_ratings).filter_by(club_id=club, game=game, user_id=heir))
            guests = update(club_ratings).filter_by(club_id=club, game=game, user_id=guest)
            await connection.execute(guests.values(user_id=heir))
    await connection.execute(delete(club_ratings).filter_by(user_id=guest))
