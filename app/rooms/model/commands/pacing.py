"""The players' pace: the table waits while they read a deal's summary, and hurries once they are out."""

from app.core.errors import Stale
from app.core.messages import Msg, Refused
from app.protocol.state import RoomState, Summary
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.match import Match, Played
from app.rooms.model.model import RoomModel


def ready(context: CommandContext, row: int) -> RoomState:
    """The sender has read the summary. `row` keeps a late tap from dismissing the next one unread."""
    state, seat = context.state, context.own_seat()
    if not state.summary or state.summary.row != row or seat not in state.summary.seats:
        raise Stale(Msg("room.no-summary"))
    return without_reader(state, seat)


def skip(context: CommandContext) -> RoomState:
    context.own_seat()
    if not context.match_in_play().people_are_out:
        raise Refused(Msg("room.still-playing"))
    if context.state.adjourned:
        raise Refused(Msg("room.adjourned"))
    if context.state.skipping and context.offering:
        raise Refused(Msg("room.still-playing"))
    return context.state.but(skipping=True, summary=None)


def without_reader(state: RoomState, seat: int) -> RoomState:
    if not (summary := state.summary):
        return state
    seats = tuple(other for other in summary.seats if other != seat)
    return state.but(summary=summary.but(seats=seats) if seats else None)


def kept(model: RoomModel, state: RoomState, match: Match, played: Played, now: float) -> RoomState:
    """The state after any change: with a summary for a new row, and without a wait or a skip that is moot."""
    if not state.is_running:
        return state.but(summary=None, skipping=False)
    if state.skipping and not match.people_are_out:
        state = state.but(skipping=False)
    for seat in state.summary.seats if state.summary else ():
        if state.seats[seat].bot:
            state = without_reader(state, seat)
    if played.rows and state.pace_now != "instant" and (readers := _readers(model, state, now)):
        state = state.but(
            summary=Summary(len(match.game.sheet), readers, now + match.pause_for(played.events))
        )
    return state


def ends_at(model: RoomModel, summary: Summary) -> float | None:
    """Somebody alone with bots keeps nobody waiting, and so has no limit. An outage starts the limit anew."""
    state = model.state
    if sum(bool(seat.user) and not state.has_forfeited(at) for at, seat in enumerate(state.seats)) < 2:
        return None
    return max(summary.shown_at, model.site.presence_known_since or 0) + model.site.timings.summary


def gives_up_at(model: RoomModel, user: str) -> float | None:
    """When a reader whose page has closed is no longer waited for. None while it is open, or may be."""
    presence, known_since = model.presence, model.site.presence_known_since
    if user in presence.readers or (known_since is None and user not in presence.connected):
        return None
    # A table that rests while nobody watches shows its summary again to whoever comes back.
    woken_at = 0 if model.state.runs_unattended else presence.watched_since or 0
    return max(presence.last_read(user), known_since or 0, woken_at) + model.site.timings.reload


def _readers(model: RoomModel, state: RoomState, now: float) -> tuple[int, ...]:
    if state.slow and len(state.people) > 1:
        return ()  # each reads it in their own time
    presence, since = model.presence, now - model.site.timings.reload
    return tuple(
        number
        for number, seat in enumerate(state.seats)
        if seat.user and not seat.bot and presence.has_read_since(seat.user, since)
    )
