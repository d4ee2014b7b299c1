"""A club's seasons, and who stands where in one."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Row, case, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import insert_new
from app.store.matches.standings import has_result
from app.store.tables import FOREVER, club_members, match_seats, matches, now, seasons


class Season(NamedTuple):
    club: int
    number: int
    name: str | None
    started_at: datetime
    ended_at: datetime | None


async def begin(connection: AsyncConnection, club: int, number: int, name: str | None) -> None:
    """A season that has begun already stays as it is."""
    values = {"club_id": club, "number": number, "name": name, "started_at": now()}
    await connection.execute(insert_new(connection, seasons), values)


async def of_club(connection: AsyncConnection, club: int) -> list[Season]:
    """The oldest first. There is always one."""
    rows = (
        await connection.execute(select(seasons).filter_by(club_id=club).order_by(seasons.c.number))
    ).all()
    ends = [*(row.started_at for row in rows[1:]), None]
    return [
        Season(club, row.number, row.name, row.started_at, end) for row, end in zip(rows, ends, strict=True)
    ]


async def games(connection: AsyncConnection, season: Season) -> list[str]:
    """The most played first."""
    query = select(matches.c.game).where(*_finished_in(season)).group_by(matches.c.game)
    return list(await connection.scalars(query.order_by(func.count().desc(), matches.c.game)))


async def standings(
    connection: AsyncConnection, season: Season, game: str | None
) -> Sequence[Row[*tuple[Any, ...]]]:
    """Past and present members' `matches` and `wins`: the most wins first, and then the fewest matches."""
    seat = match_seats.c
    played, wins = func.count().label("matches"), func.count(case((seat.won, 1))).label("wins")
    query = (
        select(seat.user_id, played, wins)
        .join_from(matches, match_seats)
        .join(
            club_members, (club_members.c.user_id == seat.user_id) & (club_members.c.club_id == season.club)
        )
        .where(*_finished_in(season), has_result(match_seats), *([matches.c.game == game] if game else []))
        .group_by(seat.user_id)
    )
    return (await connection.execute(query.order_by(wins.desc(), played, seat.user_id))).all()


def _finished_in(season: Season) -> list[ColumnElement[bool]]:
    match = matches.c
    when = match.started_at >= season.started_at, match.started_at < (season.ended_at or FOREVER)
    return [match.club_id == season.club, *when, match.status == "over", ~match.sealed]
