"""Everything that is one person's: to move to another, to hand to them, or to erase."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, case, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store import results
from app.store.database import upsert
from app.store.tables import chat, match_seats, matches, members, rating_steps, ratings, rooms, tallies, users


async def move(connection: AsyncConnection, guest: str, heir: str) -> None:
    """Hold `results.lock`. Journals are left as they are: a room makes the change when the heir connects."""
    for column in (match_seats.c.user_id, chat.c.user_id, rooms.c.host_id, users.c.merged_into):
        await connection.execute(update(column.table).where(column == guest).values({column: heir}))
    await _move_rooms(connection, guest, heir)
    taken = await connection.execute(delete(tallies).filter_by(user_id=guest).returning(tallies))
    await results.add_to_tallies(connection, [{**row, "user_id": heir} for row in taken.mappings()])
    await _move_ratings(connection, guest, heir)


async def _move_rooms(connection: AsyncConnection, guest: str, heir: str) -> None:
    taken = await connection.execute(delete(members).filter_by(user_id=guest).returning(members))
    statement = upsert(connection, members)
    own, new = members.c, statement.excluded
    both = {
        "seat": case((own.seat.is_(None), new.seat), else_=own.seat),
        "removed": own.removed & new.removed,
    }
    if rows := [{**row, "user_id": heir} for row in taken.mappings()]:
        await connection.execute(
            statement.on_conflict_do_update(index_elements=members.primary_key, set_=both), rows
        )


async def _move_ratings(connection: AsyncConnection, guest: str, heir: str) -> None:
    """Two ratings cannot be added up, so in each game the one with more matches behind it stays."""
    query = select(*ratings.c["game", "user_id"]).where(ratings.c.user_id.in_([guest, heir]))
    best_last = await connection.execute(query.order_by(ratings.c.matches, ratings.c.user_id == heir))
    kept = {rating.game: rating.user_id for rating in best_last}
    games = [game for game, user in kept.items() if user == guest]
    for table in (ratings, rating_steps):
        await connection.execute(delete(table).where(table.c.user_id == heir, table.c.game.in_(games)))
        await connection.execute(
            update(table).where(table.c.user_id == guest, table.c.game.in_(games)).values(user_id=heir)
        )
        await connection.execute(delete(table).where(table.c.user_id == guest))


async def erase(connection: AsyncConnection, user: str) -> None:
    """Hold `results.lock`. Seats stay, so that other people's sheets are whole."""
    ids = select(users.c.id).where((users.c.id == user) | (users.c.merged_into == user))
    for table in (chat, tallies, ratings, rating_steps):
        await connection.execute(delete(table).where(table.c.user_id.in_(ids)))


async def about(connection: AsyncConnection, user: str) -> dict[str, list[dict[str, Any]]]:
    """All but the matches, by kind."""
    link = case((~members.c.removed, rooms.c.code)).label("code")  # a new link must not reach the removed
    queries = {
        "rooms": select(*members.c["room_id", "seat", "removed"], link).join(rooms),
        "chat": select(*chat.c["room_id", "said_at", "text"]).order_by(chat.c.id),
        "tallies": select(*tallies.c["game", "public", "figure", "total"]),
        "ratings": select(*ratings.c["game", "mu", "sigma", "points", "matches"]),
        "rating_steps": select(*rating_steps.c["game", "number", "match_id", "points"]),
    }
    return {
        kind: [row._asdict() for row in await connection.execute(query.filter_by(user_id=user))]
        for kind, query in queries.items()
    }


async def match_ids(connection: AsyncConnection, user: str) -> list[str]:
    query = select(match_seats.c.match_id).filter_by(user_id=user).order_by(match_seats.c.started_at)
    return list(dict.fromkeys(await connection.scalars(query)))


async def whole_matches(connection: AsyncConnection, ids: Sequence[str]) -> Sequence[Row[Any]]:
    """The record, with its decks, is there only once a match has ended."""
    columns = [column for column in matches.c if column.name != "opening"]
    query = select(*columns).where(matches.c.id.in_(ids)).order_by(matches.c.started_at)
    return (await connection.execute(query)).all()
