"""Reading who stands where. Only a room's standings look at matches, and only at that room's."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, FromClause, Row, Select, and_, case, exists, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.matches.access import Access
from app.store.tables import match_seats, matches, rating_steps, ratings, tallies, users

Rows: TypeAlias = Sequence[Row[*tuple[Any, ...]]]

ROOM_ROWS = 50  # in each of a room's tables; a public room may have seen hundreds of people

_one, _other = match_seats.alias("one"), match_seats.alias("other")
_PAIR = _one.c.user_id.label("one"), _other.c.user_id.label("other")


async def figures(connection: AsyncConnection, user: str, *, private_too: bool) -> dict[str, dict[str, int]]:
    """By game and figure. One that is missing is 0."""
    query = select(*tallies.c["game", "figure", "total"]).where(
        tallies.c.user_id == user, tallies.c.total != 0
    )
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for game, figure, total in await connection.execute(
        query if private_too else query.where(tallies.c.public)
    ):
        found[game][figure] = found[game].get(figure, 0) + total
    return found


async def ratings_of(connection: AsyncConnection, user: str) -> dict[str, Row[Any]]:
    return {
        row.game: row for row in await connection.execute(select(ratings).where(ratings.c.user_id == user))
    }


async def last_steps(connection: AsyncConnection, user: str, game: str, most: int) -> dict[int, int]:
    """A rating after each of its latest matches, by the match's number, the oldest first."""
    query = select(*rating_steps.c["number", "points"]).filter_by(user_id=user, game=game)
    latest = await connection.execute(query.order_by(rating_steps.c.number.desc()).limit(most))
    return {step.number: step.points for step in reversed(latest.all())}


async def rated_games(connection: AsyncConnection) -> set[str]:
    """Hops along the index from one game to the next, where DISTINCT would read every rating."""
    found = select(func.min(ratings.c.game).label("game")).cte(recursive=True)
    following = select(func.min(ratings.c.game)).where(ratings.c.game > found.c.game).scalar_subquery()
    found = found.union_all(select(following).where(found.c.game.is_not(None)))
    return set(await connection.scalars(select(found.c.game).where(found.c.game.is_not(None))))


async def leaders(connection: AsyncConnection, game: str, most: int) -> Rows:
    query = (
        select(*ratings.c["user_id", "points", "matches"], users.c.name)
        .join(users)
        .where(ratings.c.game == game, users.c.banned_at.is_(None))
        .order_by(ratings.c.points.desc(), ratings.c.user_id.desc())
    )
    return (await connection.execute(query.limit(most))).all()


class RoomStandings:
    """Standings over the matches that a room has played to their end."""

    def __init__(self, connection: AsyncConnection, room: int, access: Access) -> None:
        self._connection = connection
        self._visible = [matches.c.room_id == room, matches.c.status == "over", access.listed(matches)]

    async def games(self) -> list[str]:
        """The most played first."""
        query = select(matches.c.game).where(*self._visible).group_by(matches.c.game)
        return list(await self._connection.scalars(query.order_by(func.count().desc(), matches.c.game)))

    async def people(self, game: str | None) -> Rows:
        seat = match_seats.c
        played, wins = func.count().label("matches"), _times(seat.won).label("wins")
        query = (
            select(seat.user_id, played, wins)
            .join_from(matches, match_seats)
            .where(*self._chosen(game), has_result(match_seats))
            .group_by(seat.user_id)
        )
        return await self._first(query.order_by(wins.desc(), played, seat.user_id))

    async def partners(self, game: str | None) -> Rows:
        played, wins = func.count().label("matches"), _times(_one.c.won).label("wins")
        query = self._pairs(game).add_columns(played, wins)
        # Two who held one seat, one after the other, did not play together.
        query = query.where(_one.c.side == _other.c.side, _one.c.seat != _other.c.seat)
        return await self._first(query.order_by(wins.desc(), played, *_PAIR))

    async def rivals(self, game: str | None) -> Rows:
        query = self._pairs(game).add_columns(
            _times(_one.c.won & ~_other.c.won).label("one_ahead"),
            _times(_other.c.won & ~_one.c.won).label("other_ahead"),
        )
        return await self._first(
            query.where(_one.c.side != _other.c.side).order_by(func.count().desc(), *_PAIR)
        )

    def _pairs(self, game: str | None) -> Select[Any, Any]:
        return (
            select(*_PAIR)
            .join_from(matches, _one)
            .join(_other, and_(_other.c.match_id == matches.c.id, _one.c.user_id < _other.c.user_id))
            .where(*self._chosen(game), has_result(_one), has_result(_other))
            .group_by(*_PAIR)
        )

    async def _first(self, query: Select[*tuple[Any, ...]]) -> Rows:
        return (await self._connection.execute(query.limit(ROOM_ROWS))).all()

    def _chosen(self, game: str | None) -> list[ColumnElement[bool]]:
        return [*self._visible, matches.c.game == game] if game else self._visible


def has_result(seats: FromClause) -> ColumnElement[bool]:
    """True of one row of a person in a match. A reclaim after the match may have given them a second."""
    row, later = seats.c, match_seats.alias().c
    superseded = exists().where(
        later.match_id == row.match_id,
        later.user_id == row.user_id,
        later.started_at == row.started_at,
        later.won.is_not(None),
        tuple_(later.seat, later.turn) > tuple_(row.seat, row.turn),
    )
    return and_(row.won.is_not(None), ~superseded)


def _times(condition: ColumnElement[bool]) -> ColumnElement[int]:
    return func.count(case((condition, 1)))
