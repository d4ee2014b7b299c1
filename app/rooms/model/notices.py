"""Whom a change of the room is news to. A live match's moves notify nobody: its players are there."""

from collections.abc import Iterable, Iterator

from app.protocol.entries import Entry
from app.protocol.notices import Cause, Notice
from app.protocol.state import LONGEST_SLOW_CLOCK, RoomState
from app.protocol.writes import Notify

LIVE_SECONDS = 15 * 60  # for so long a live room's news is worth hearing


def notify(
    state: RoomState, users: Iterable[str | None], cause: Cause, now: float, by: str | None = None
) -> Notify:
    seconds = LONGEST_SLOW_CLOCK if state.slow else LIVE_SECONDS
    return Notify(tuple(user for user in users if user and user != by), Notice(cause, now + seconds, by))


def of_step(
    before: RoomState, state: RoomState, entry: Entry, awaited: tuple[int, ...], user: str | None
) -> list[Notify]:
    """`awaited` is from before the entry, and `user` gave the command."""
    found = [*_of_slow_room(before, state, entry, awaited)] if state.slow else []
    if entry.type == "sit" and user and _is_an_arrival(before, user):
        found.append(([state.owner], "seated", user))
    # Whoever gave the command has just seen what came of it.
    notices = (
        notify(state, (other for other in users if other != user), cause, entry.at or 0, by)
        for users, cause, by in found
    )
    return [each for each in notices if each.users]


def _of_slow_room(
    before: RoomState, state: RoomState, entry: Entry, awaited: tuple[int, ...]
) -> Iterator[tuple[list[str | None], Cause, str | None]]:
    def at(seats: Iterable[int]) -> list[str | None]:
        return [state.seats[seat].user for seat in seats]

    playing = at(seat for seat in range(len(state.seats)) if not state.has_forfeited(seat))
    yield at(seat for seat in entry.awaited if seat not in awaited or seat == entry.seat), "turn", None
    yield at(set(state.low_on_time) - set(before.low_on_time)), "low-time", None
    for late in at(set(state.overdue) - set(before.overdue)):
        yield playing, "overdue", late
    if entry.type == "propose" and state.proposal:
        yield [*state.proposal.voters], "vote", state.proposal.by
    if before.status == "playing" != state.status:
        yield [*state.people], "over", None


def _is_an_arrival(before: RoomState, user: str) -> bool:
    """Not a change of seats, nor a stranger who keeps standing up and sitting down."""
    return not before.quick and user not in (before.members if before.public else before.people)
