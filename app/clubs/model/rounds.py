"""An event's course: its start, each table's result, the end of a round, and its own end."""

from collections.abc import Collection
from random import Random, SystemRandom
from statistics import fmean

import msgspec

from app.accounts.ratings import Rating
from app.clubs.model import calendar, entries, lineups
from app.clubs.model.roster import Roster
from app.clubs.model.state import Event, Plan, Table
from app.clubs.pairing import draws
from app.core.messages import Msg, Refused
from app.protocol.tables import TableResult

LAPSES_AFTER = 6 * 3600  # an evening for which too few have come


def start(event: Event, roster: Roster, now: float, random: Random) -> Event:
    """The first round is then due. Asking twice changes nothing."""
    if event.status == "playing":
        return event
    if event.status == "over":
        raise Refused(Msg("event.is-over"))
    if event.plan.format == "social":
        absent = [id for id, entrant in event.entrants.items() if roster.here.isdisjoint(entrant.users)]
        event = entries.mark_absent(event, absent)
    event = entries.with_partners_found(event)
    if len(event.active) < lineups.fewest(event.plan):
        people = (lineups.fewest(event.plan) - 1) * event.plan.entrant_size + 1
        raise Refused(Msg("event.too-few", count=people))

    def strength(id: int) -> float:
        return fmean(roster.ratings.get(user, Rating().points) for user in event.entrants[id].users)

    # Equals are seeded by lot, so that entering early is no advantage.
    seeded = sorted(random.sample(list(event.entrants), len(event.entrants)), key=strength, reverse=True)
    draw = {"round-robin": draws.circle, "knockout": draws.bracket}.get(event.plan.format)
    return event.but(
        status="playing",
        entrants={id: event.entrants[id] for id in seeded},
        draw=draw(seeded) if draw else (),
        next_round_at=now,
    )


def with_result(event: Event, code: str, result: TableResult) -> Event:
    """A table's room has finished. Being told twice changes nothing."""
    table = next((table for table in event.tables() if table.code == code), None)
    if table is None or table.result:
        return event
    if result.match is None and result.absent:
        result = result.but(ranks=_walkover(event.plan, table, result.absent))
    table = table.but(result=result)
    # Somebody whom the organiser has placed may have played on real cards.
    absent = [table.entrants[seat] for seat in result.absent if table.ranks[seat] is None or not table.ruling]
    return entries.mark_absent(event.with_table(table), absent)


def _walkover(plan: Plan, table: Table, absent: Collection[int]) -> tuple[int | None, ...]:
    """The ranks at a table that never began: those who came are level, and ahead of those who did not."""
    came = {seat for seat, user in enumerate(table.seats) if user and seat not in absent}
    if plan.format != "social":
        whole = (side for side in plan.rules.sides if set(side).isdisjoint(absent))
        came = {seat for side in whole if came.intersection(side) for seat in side}
    return tuple(0 if seat in came else None for seat in range(len(table.seats)))


def progress(event: Event, roster: Roster, now: float, random: Random) -> Event:
    """Do all that has fallen due but pairing, which is slow: see `is_round_due`."""
    if event.status == "open" and (starts_at := event.plan.starts_at) is not None and starts_at <= now:
        if now >= starts_at + LAPSES_AFTER:
            return event.but(status="over", cancelled=True)
        try:
            return start(event, roster, now, random)
        except Refused:
            return event  # it starts when enough have come
    if not event.current:
        return event
    if event.plan.format == "knockout" and event.status == "playing":
        event = lineups.with_replays(event, random)
    return _round_ended_if_played(event, now)


def _round_ended_if_played(event: Event, now: float) -> Event:
    if not all(table.result for table in event.rounds[-1].tables):
        return event
    event = event.with_last_round(ended_at=now)
    if event.status == "over" or len(event.rounds) >= (total_rounds(event) or 0):
        return finished(event)
    return event.but(next_round_at=calendar.next_round_at(event.plan, event.rounds[0].began_at, now))


def is_round_due(event: Event, now: float) -> bool:
    return event.next_round_at is not None and event.next_round_at <= now


def next_round(event: Event, now: float, random: Random | None = None) -> Event:
    """The event with its next round paired, or else over, if too few are left."""
    if event.plan.is_league:  # missing one week does not end a season
        absent = [id for id, entrant in event.entrants.items() if entrant.attendance == "absent"]
        for id in absent:
            event = event.with_entrant(id, attendance="in")
    event = entries.with_partners_found(event)
    if not event.draw and len(event.active) < 2:
        return finished(event)
    round = lineups.new_round(event, now, random or SystemRandom())
    # A drawn round may be all byes.
    return _round_ended_if_played(event.but(rounds=(*event.rounds, round), next_round_at=None), now)


def next_round_in_json(event: str, now: float) -> str:
    """For a worker: pickling a large event would hold the server's interpreter in one piece."""
    return msgspec.json.encode(next_round(msgspec.json.decode(event, type=Event), now)).decode()


def finished(event: Event) -> Event:
    return event.but(status="over", next_round_at=None)


def total_rounds(event: Event) -> int | None:
    """None until the start, where it depends on the number of entrants."""
    if not event.draw:
        return event.plan.rounds
    return len(event.draw) - 1 if event.plan.format == "round-robin" else len(event.draw).bit_length() - 1


def due_at(event: Event, now: float) -> float | None:
    """When `progress` or pairing will next have something to do with nobody asking."""
    starts_at = event.plan.starts_at
    if event.status == "open" and starts_at is not None:
        return starts_at if starts_at > now else starts_at + LAPSES_AFTER
    return event.next_round_at
