"""Everything that is one person's: to move to another, to hand to them, or to erase."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, case, delete, or_, select, union, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.slices import in_slices
from app.store import members as memberships
from app.store.clubs import members as club_memberships
from app.store.clubs import ratings as ratings_in_clubs
from app.store.daily import tries
from app.store.matches import history, results
from app.store.moderation import blocks as blocks_between
from app.store.moderation import reports as reports_about
from app.store.tables import (
    blocks,
    chat,
    club_members,
    club_ratings,
    clubs,
    dailies,
    daily_tries,
    last_rules,
    match_seats,
    matches,
    members,
    now,
    operator_log,
    rating_steps,
    ratings,
    report_lines,
    reports,
    rooms,
    subscriptions,
    tallies,
    tokens,
    users,
)

CHAT_BATCH = 500


async def move(connection: AsyncConnection, guest: str, heir: str) -> None:
    """Hold `results.lock`, and `rooms.lock` on the guest's rooms. The outbox tells their journals."""
    for column in (
        *match_seats.c["user_id", "played_by"],
        matches.c.keeper_id,
        *rooms.c["host_id", "owner_id"],
        chat.c.user_id,
        last_rules.c.user_id,
        users.c.merged_into,
        *reports.c["user_id", "about_id"],
        report_lines.c.user_id,
        *operator_log.c["operator_id", "user_id"],
    ):
        await connection.execute(update(column.table).where(column == guest).values({column: heir}))
    await memberships.merge(connection, guest, heir)
    taken = await connection.execute(delete(tallies).filter_by(user_id=guest).returning(tallies))
    await results.add_to_tallies(connection, [{**row, "user_id": heir} for row in taken.mappings()])
    await _move_ratings(connection, guest, heir)
    await club_memberships.merge(connection, guest, heir)
    await ratings_in_clubs.merge(connection, guest, heir)
    await tries.merge(connection, guest, heir)
    await blocks_between.merge(connection, guest, heir)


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
    for table in (chat, last_rules, tallies, ratings, rating_steps, club_ratings, daily_tries):
        await connection.execute(delete(table).where(table.c.user_id.in_(ids)))
    await club_memberships.erase(connection, user)
    await blocks_between.erase(connection, user)
    await reports_about.erase(connection, user)
    await connection.execute(update(operator_log).filter_by(user_id=user).values(detail=None))  # their names


async def about(connection: AsyncConnection, user: str) -> dict[str, list[dict[str, Any]]]:
    """All but the chat and the matches, by kind."""
    link = case((~members.c.removed, rooms.c.code)).label("code")  # a new link must not reach the removed
    queries = {
        "rooms": select(*members.c["room_id", "seat", "removed"], link).join(rooms),
        "notifications": select(
            *subscriptions.c["endpoint", "language", "zone", "muted", "quiet_from", "quiet_until"]
        ).join(tokens),
        "last_rules": select(*last_rules.c["game", "players", "options"]).order_by(last_rules.c.id),
        "tallies": select(*tallies.c["game", "public", "figure", "total"]),
        "ratings": select(*ratings.c["game", "mu", "sigma", "points", "matches"]),
        "rating_steps": select(*rating_steps.c["game", "number", "match_id", "points"]),
        "clubs": select(*club_members.c["club_id", "role", "joined_at", "seen_at"], clubs.c.name)
        .select_from(clubs)
        .join(club_members),
        "club_ratings": select(*club_ratings.c["club_id", "game", "mu", "sigma", "points", "matches"]),
        "blocks": select(blocks.c.blocked_id),
        "reports": select(*reports.c["about_id", "text", "match_id", "created_at", "closed_at"]),
        "daily_deals": select(
            *dailies.c["day", "game"], *daily_tries.c["status", "scores", "match_id", "ended_at"]
        )
        .select_from(dailies)
        .join(daily_tries)
        .order_by(dailies.c.id),
    }
    found = {}
    for kind, query in queries.items():
        rows = await connection.execute(query.filter_by(user_id=user))
        found[kind] = [row._asdict() async for row in in_slices(rows)]
    return found


async def chat_lines(connection: AsyncConnection, user: str, after: int) -> Sequence[Row[Any]]:
    """The next of them, by `id`."""
    query = select(chat).where(chat.c.user_id == user, chat.c.id > after).order_by(chat.c.id)
    return (await connection.execute(query.limit(CHAT_BATCH))).all()


async def match_ids(connection: AsyncConnection, user: str) -> list[str]:
    seat = match_seats.c
    played = select(seat.match_id, seat.started_at).where(or_(seat.user_id == user, seat.played_by == user))
    kept = select(matches.c.id, matches.c.started_at).filter_by(keeper_id=user)
    return list(await connection.scalars(union(played, kept).order_by("started_at")))


async def whole_matches(connection: AsyncConnection, ids: Sequence[str]) -> Sequence[Row[Any]]:
    """The record, with its decks, is there only once a match has ended and is not withheld."""
    left_out = "opening", "bots_numbered", "first_bot", "record", "sealed", "withheld_until", "proxy_moves"
    is_free = or_(matches.c.withheld_until.is_(None), matches.c.withheld_until <= now())
    record = case((is_free, history.RECORD)).label("record")
    columns: list[Any] = [*(column for column in matches.c if column.name not in left_out), record]
    query = select(*columns).where(matches.c.id.in_(ids)).order_by(matches.c.started_at)
    return [row async for row in in_slices(await connection.execute(query))]
