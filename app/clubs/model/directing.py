"""What an organiser can do when things go wrong. Rounds and tables are numbered from 1."""

from collections.abc import Sequence

from app.clubs.model import lineups, rounds
from app.clubs.model.roster import Roster
from app.clubs.model.state import Event, Ruling, Table
from app.core.errors import NotFound, Stale
from app.core.messages import Msg, Refused
from app.texts.typed import clean_note

MOST_ADDED_SECONDS = 4 * 3600


def add_time(event: Event, round: int, number: int | None, seconds: int) -> Event:
    """For one table or for all: to come in, and on every clock. Between rounds, it lengthens the pause."""
    if number is None and event.next_round_at is not None and round == len(event.rounds):
        return event.but(next_round_at=event.next_round_at + seconds)
    _must_be_current(event, round)
    tables = event.rounds[-1].tables if number is None else [_unfinished(_table(event, round, number))]
    chosen = {table.code for table in tables if not table.result}

    def given_time(table: Table) -> Table:
        total = min(table.direction.added_seconds + seconds, MOST_ADDED_SECONDS)
        return (
            table.but(direction=table.direction.but(added_seconds=total)) if table.code in chosen else table
        )

    return event.with_last_round(tables=tuple(map(given_time, event.rounds[-1].tables)))


def replace(event: Event, roster: Roster, old: str, new: str) -> Event:
    """The newcomer takes over the entry, with its points, and its seat at a table that has not finished."""
    if event.status == "over":
        raise Refused(Msg("event.is-over"))
    id = event.entrant_of([old])
    if id is None:
        raise Refused(Msg("event.not-entered"))
    if new not in roster.members:
        raise Refused(Msg("event.not-a-member"))
    if (own := event.entrant_of([new])) is not None:
        if own == id or own in lineups.still_in(event):
            raise Refused(Msg("event.already-entered"))
        event = event.with_entrant(own, attendance="out")
    if new in map(roster.person, _seated_this_round(event)):
        raise Refused(Msg("event.has-seen-cards"))
    users = tuple(new if user == old else user for user in event.entrants[id].users)
    event = event.with_entrant(id, users=users, attendance="in")
    for table in event.current.tables if event.current else ():
        seated = next((user for user in table.seats if user and roster.person(user) == old), None)
        if seated and not table.is_decided:
            order = table.seats.index(seated), seated, new
            direction = table.direction.but(replacements=(*table.direction.replacements, order))
            seats = tuple(new if user == seated else user for user in table.seats)
            event = event.with_table(table.but(seats=seats, direction=direction))
    return event


def set_result(event: Event, round: int, number: int, places: Sequence[int | None], note: str) -> Event:
    """`places` are by side, from 1, with None for a side that scores nothing. It ends a match in play."""
    table, sides = _table(event, round, number), event.plan.rules.sides
    if len(places) != len(sides) or not all(place is None or 1 <= place <= len(sides) for place in places):
        raise Refused(Msg("event.bad-places", count=len(sides)))
    if event.plan.format == "knockout":
        later = event.rounds[round - 1].tables[number:]
        if round < len(event.rounds) or any(other.playing == table.playing for other in later):
            raise Refused(Msg("event.bracket-has-moved"))
        if event.current is None and places[0] is not None and places[0] == places[1]:
            raise Refused(Msg("event.needs-a-winner"))
    by_seat = {seat: place for side, place in zip(sides, places, strict=True) for seat in side}
    ranks = tuple(None if (place := by_seat[seat]) is None else place - 1 for seat in sorted(by_seat))
    return event.with_table(_closed(table).but(ruling=Ruling(ranks, clean_note(note))))


def end_round(event: Event, round: int) -> Event:
    """Matches in play are scored as they stand. The round ends when their rooms have said how that is."""
    _must_be_current(event, round)
    return event.with_last_round(tables=tuple(map(_closed, event.rounds[-1].tables)))


def skip_pause(event: Event, round: int, now: float) -> Event:
    """Pair the round after this one now."""
    if event.next_round_at is None or round != len(event.rounds):
        raise Stale(Msg("event.round-has-moved"))
    return event.but(next_round_at=now)


def end_event(event: Event, *, series: bool = False) -> Event:
    """Before its start this cancels it and, with `series`, the weeks after it."""
    if event.status == "open":
        plan = event.plan.but(weekly=event.plan.weekly and not series)
        return event.but(status="over", cancelled=True, plan=plan)
    return rounds.finished(end_round(event, len(event.rounds)) if event.current else event)


def _table(event: Event, round: int, number: int) -> Table:
    if not (1 <= round <= len(event.rounds) and 1 <= number <= len(event.rounds[round - 1].tables)):
        raise NotFound(Msg("event.no-such-table"))
    return event.rounds[round - 1].tables[number - 1]


def _must_be_current(event: Event, round: int) -> None:
    """An order names its round, so that one sent twice or late does not fall on the next."""
    if event.current is None or round != len(event.rounds):
        raise Stale(Msg("event.round-has-moved"))


def _unfinished(table: Table) -> Table:
    if table.result:
        raise Stale(Msg("event.table-has-ended"))
    return table


def _closed(table: Table) -> Table:
    return table if table.result else table.but(direction=table.direction.but(closed=True))


def _seated_this_round(event: Event) -> list[str]:
    tables = event.current.tables if event.current else ()
    earlier = [old for table in tables for _, old, _ in table.direction.replacements]
    return [*earlier, *(user for table in tables for user in table.seats if user)]
