"""People's tries at the daily deal. Every query is bounded by days, so none grows with the site's history."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, and_, delete, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.protocol.writes import TryDone
from app.store import outbox
from app.store.tables import dailies, daily_scores, daily_tries, journal, now, rooms, users

TOTAL = 0  # in the place of a deal's number

_FOR_PAGES = [column for column in dailies.c if column.name != "seed"]


async def room_code(connection: AsyncConnection, daily: int, user: str) -> str | None:
    query = select(rooms.c.code).join(daily_tries).filter_by(daily_id=daily, user_id=user)
    code: str | None = await connection.scalar(query)
    return code


async def add(connection: AsyncConnection, daily: int, user: str, room: int) -> None:
    values = {"room_id": room, "daily_id": daily, "user_id": user, "status": "playing"}
    await connection.execute(insert(daily_tries), values)


async def end(connection: AsyncConnection, room: int, done: TryDone) -> None:
    """A room whose try went with a merge or a deleted account has nothing to write."""
    query = select(*dailies.c["id", "closes_at"]).join(daily_tries).where(daily_tries.c.room_id == room)
    if not (daily := (await connection.execute(query.with_for_update(of=daily_tries))).first()):
        return
    status = "given-up" if done.scores is None else "done" if now() < daily.closes_at else "late"
    values = {"status": status, "match_id": done.match, "scores": done.scores, "ended_at": now()}
    await connection.execute(update(daily_tries).filter_by(room_id=room), values)
    if done.scores and status == "done":
        rows = [
            {"room_id": room, "daily_id": daily.id, "deal": deal, "score": score}
            for deal, score in enumerate((sum(done.scores), *done.scores), TOTAL)
        ]
        await connection.execute(insert(daily_scores), rows)


async def of_days(connection: AsyncConnection, first: str, last: str, user: str | None) -> Sequence[Any]:
    """What anybody played on these days, each with this person's try. `status` is None if they had none."""
    own = and_(daily_tries.c.daily_id == dailies.c.id, daily_tries.c.user_id == (user or ""))
    query = (
        select(*_FOR_PAGES, *daily_tries.c["status", "match_id", "scores"], rooms.c.code)
        .select_from(dailies.outerjoin(daily_tries, own).outerjoin(rooms))
        .where(dailies.c.day.between(first, last))
    )
    return (await connection.execute(query)).all()


async def days_done(connection: AsyncConnection, first: str, last: str, user: str) -> set[str]:
    query = select(dailies.c.day).join(daily_tries).filter_by(user_id=user, status="done")
    return set(await connection.scalars(query.where(dailies.c.day.between(first, last))))


async def spread(connection: AsyncConnection, daily: int) -> dict[int, dict[int, int]]:
    """By deal and score, how many people made it."""
    keys = daily_scores.c.deal, daily_scores.c.score
    query = select(*keys, func.count()).where(daily_scores.c.daily_id == daily).group_by(*keys)
    found: dict[int, dict[int, int]] = defaultdict(dict)
    for deal, score, people in await connection.execute(query):
        found[deal][score] = people
    return found


async def best(connection: AsyncConnection, daily: Row[Any], most: int) -> Sequence[Any]:
    """Of equals, whoever finished first comes first."""
    score = daily_scores.c.score
    query = (
        select(users.c.id, users.c.name, score)
        .select_from(daily_scores.join(daily_tries).join(users))
        .where(daily_scores.c.daily_id == daily.id, daily_scores.c.deal == TOTAL, users.c.banned_at.is_(None))
        .order_by(score if daily.lowest_wins else score.desc(), daily_tries.c.ended_at)
    )
    return (await connection.execute(query.limit(most))).all()


async def merge(connection: AsyncConnection, guest: str, heir: str) -> None:
    """Where both have tried the same deals, the try that saw the cards first stands, whatever its score.

    That is the first to have ended, or else the one that has gone further.
    """
    tries = daily_tries.c
    moves = select(func.max(journal.c.seq)).where(journal.c.room_id == tries.room_id).scalar_subquery()
    guests = daily_tries.alias()
    query = (
        select(*tries["daily_id", "room_id", "status"])
        .where(tries.user_id.in_([guest, heir]))
        .where(tries.daily_id.in_(select(guests.c.daily_id).where(guests.c.user_id == guest)))
        .order_by(tries.ended_at.nulls_last(), moves.desc(), tries.room_id)
    )
    standing: dict[int, Row[Any]] = {}
    rows = await connection.execute(query)
    dropped = [row for row in rows if standing.setdefault(row.daily_id, row) is not row]
    await connection.execute(delete(daily_tries).where(tries.room_id.in_([row.room_id for row in dropped])))
    await connection.execute(update(daily_tries).filter_by(user_id=guest), {"user_id": heir})
    await outbox.add(
        connection, *(outbox.TryDropped(row.room_id) for row in dropped if row.status == "playing")
    )
