"""Two ratings in one game cannot be added up, so a merge keeps the one with more matches behind it."""

from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import club_ratings, clubs, ratings


class Held(NamedTuple):
    game: str
    club: str | None  # its name; None for the site's own rating
    points: int
    matches: int


class Clash(NamedTuple):
    kept: Held
    dropped: Held


async def held_by(connection: AsyncConnection, user: str) -> dict[tuple[int | None, str], Held]:
    """By club and game."""
    on_the_site = select(ratings).filter_by(user_id=user).order_by(ratings.c.game)
    in_clubs = select(club_ratings, clubs.c.name).join(clubs).where(club_ratings.c.user_id == user)
    held: dict[tuple[int | None, str], Held] = {}
    for row in await connection.execute(on_the_site):
        held[None, row.game] = Held(row.game, None, row.points, row.matches)
    for row in await connection.execute(in_clubs.order_by(clubs.c.id, club_ratings.c.game)):
        held[row.club_id, row.game] = Held(row.game, row.name, row.points, row.matches)
    return held


async def between(connection: AsyncConnection, guest: str, heir: str) -> list[Clash]:
    """What a merge would do. Of two with as many matches, the heir's stays."""
    guests, heirs = await held_by(connection, guest), await held_by(connection, heir)
    pairs = ((heirs[key], rating) for key, rating in guests.items() if key in heirs)
    return [Clash(*sorted(pair, key=lambda rating: -rating.matches)) for pair in pairs]
