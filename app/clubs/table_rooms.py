"""The room that is opened for an event's table."""

import hmac
from random import Random

from app.clubs.model.state import Event, Table
from app.protocol.state import RoomState, Seat
from app.protocol.tables import EventTable
from app.rooms.model.commands.rules import new_seed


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


def _seed_of_round(seed: str, round: int) -> str:
    """It is revealed with the round's records, and tells nothing of the event's seed or of later rounds."""
    return hmac.digest(bytes.fromhex(seed), str(round).encode(), "sha256").hex()
