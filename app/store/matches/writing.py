"""Writing a match down as it is played."""

from collections.abc import Sequence
from datetime import UTC, datetime

from msgspec.structs import asdict
from sqlalchemy import bindparam, case, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from app.engine.outcome import ABANDONED
from app.protocol.writes import HolderAdded, MatchBegun, MatchEnded, RowScored
from app.store.database import insert_new
from app.store.tables import match_seats, matches, now, sheet_rows, users
from app.store.users import PRESENT_ID

# A room goes on naming a merged guest until the outbox has told it.
_ADD_HOLDER = insert(match_seats).values(
    user_id=select(PRESENT_ID).where(users.c.id == bindparam("user")).scalar_subquery()
)
_CHANGE = update(matches).where(matches.c.id == bindparam("match"))


async def begin(connection: AsyncConnection, room: int, begun: MatchBegun) -> None:
    copied = (
        "game",
        "players",
        "options",
        "public",
        "rated",
        "commitment",
        "opening",
        "club_id",
        "event_id",
        "sealed",
        "first_bot",
    )
    values: dict[str, object] = {name: getattr(begun, name) for name in copied} | {
        "id": begun.match,
        "room_id": room,
        "status": "playing",
        "started_at": datetime.fromtimestamp(begun.started_at, UTC),
        "totals": begun.opening["totals"],
        "winners": [],
        "bots_numbered": True,
        "withheld_until": datetime.fromtimestamp(begun.withheld_until, UTC) if begun.withheld_until else None,
    }
    await connection.execute(insert(matches), values)


async def add_holder(connection: AsyncConnection, added: HolderAdded) -> None:
    values = asdict(added) | {"started_at": datetime.fromtimestamp(added.started_at, UTC)}
    values["match_id"] = values.pop("match")
    await connection.execute(_ADD_HOLDER, values)


async def add_rows(connection: AsyncConnection, scored: Sequence[RowScored]) -> None:
    # A row once written stands, even if corrected rules come to write it again.
    values = [{**one.row, "match_id": one.match, "number": one.number} for one in scored]
    await connection.execute(insert_new(connection, sheet_rows), values)
    totals = {one.match: {"match": one.match, "totals": one.row["totals"]} for one in scored}
    await connection.execute(_CHANGE, list(totals.values()))


async def end(connection: AsyncConnection, ended: MatchEnded) -> None:
    outcome = ended.outcome or ABANDONED
    values: dict[str, object] = {"status": ended.status, "record": ended.record, "ended_at": now()}
    values |= {"ranks": outcome.ranks, "reason": outcome.reason, "winners": outcome.winners}
    values |= {"verdict": ended.verdict, "proxy_moves": ended.proxy_moves}
    if not ended.still_rated:
        values["rated"] = False
    await connection.execute(_CHANGE, {"match": ended.match, **values})


async def amend(connection: AsyncConnection, match: str, **values: object) -> None:
    """For what people write themselves: a score pad's entry, or a correction."""
    await connection.execute(_CHANGE, {"match": match, **values})


async def reassign_seats(connection: AsyncConnection, room: int, old: str, new: str) -> None:
    """The match in play passes wholly to `new`. Ended ones keep who played them, for figures and ratings."""
    seat = match_seats.c
    in_room = select(matches.c.id).where(matches.c.room_id == room)
    in_play = seat.match_id.in_(in_room.where(matches.c.status == "playing"))
    played_by = case((~in_play, func.nullif(func.coalesce(seat.played_by, seat.user_id), new)))
    statement = update(match_seats).where(seat.user_id == old, seat.match_id.in_(in_room))
    await connection.execute(statement.values(user_id=new, played_by=played_by))
    await connection.execute(update(matches).filter_by(room_id=room, keeper_id=old).values(keeper_id=new))
