"""The room that is opened for an event's table."""

import hmac
import time
from collections.abc import Sequence
from random import Random

from msgspec.structs import asdict
from sqlalchemy.ext.asyncio import AsyncConnection

from app.clubs.model.state import Event, Table
from app.core.slices import in_slices
from app.protocol.entries import Entry, encode_entry
from app.protocol.state import RoomState, Seat
from app.protocol.tables import EventTable
from app.protocol.writes import MemberChanged
from app.rooms.model import notices
from app.rooms.model.commands.rules import new_seed
from app.rooms.model.history_writes import listing
from app.store import members, rooms, subscriptions


def table_room(event: Event, club: int, table: Table, starts_by: float, random: Random) -> RoomState:
    """For a table of the latest round."""
    plan, rules, round = event.plan, event.plan.rules, len(event.rounds)
    is_duplicate = plan.format == "duplicate"
    return RoomState(
        code=table.code,
        name=plan.name,
        host="",
        seats=tuple(Seat(user=user) if user else Seat(bot="normal") for user in table.seats),
        members=tuple(user for user in table.seats if user),
        game=rules.game,
        options=rules.options,
        clock=rules.clock,
        bank=rules.bank,
        slow=rules.slow,
        pace=rules.pace,
        hints=False,
        seed=_seed_of_round(event.seed, round) if is_duplicate else new_seed(random),
        club=club,
        event=EventTable(
            event=event.id,
            round=round,
            number=event.rounds[-1].tables.index(table) + 1,
            starts_by=starts_by,
            bots_replace_no_shows=plan.format == "social",
            deal_limit=plan.deals,
            duplicate_dealer=(round - 1) * (plan.deals or 0) % rules.players if is_duplicate else None,
        ),
    )


async def store_tables(connection: AsyncConnection, states: Sequence[RoomState]) -> None:
    """`store_room` for a whole round, in a few statements: on SQLite every move waits for them."""
    if not states:
        return
    now = time.time()
    ids = await rooms.create_all(connection, [_new_room(state, now) async for state in in_slices(states)])
    opened = dict(zip(ids, states, strict=True))
    await members.add_first(
        connection,
        {
            id: [MemberChanged(user, state.seat_of(user), False, state.public) for user in state.members]
            for id, state in opened.items()
        },
    )
    await subscriptions.notify_rooms(
        connection, {id: notices.notify(state, state.people, "table", now) for id, state in opened.items()}
    )


def _new_room(state: RoomState, now: float) -> rooms.NewRoom:
    first = encode_entry(Entry("open", round(now, 3), asdict(state)))
    return rooms.NewRoom(listing(state), first, state.event.starts_by if state.event else None)


def _seed_of_round(seed: str, round: int) -> str:
    """It is revealed with the round's records, and tells nothing of the event's seed or of later rounds."""
    return hmac.digest(bytes.fromhex(seed), str(round).encode(), "sha256").hex()
