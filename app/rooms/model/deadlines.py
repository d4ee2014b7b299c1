"""What a room will do by itself, and when. All of it follows from the model, so no timer holds any state."""

from collections.abc import Iterator
from typing import Literal, NamedTuple, TypeAlias

from app.core.messages import Refused
from app.engine.game import CLOCK
from app.protocol.state import DAY, Summary
from app.rooms.model import delays, turns
from app.rooms.model.commands import ending, event_table, pacing, people, playing, proposals, starting, voting
from app.rooms.model.match import Match
from app.rooms.model.model import Change, RoomModel

AT_ONCE = 0.0

Kind: TypeAlias = Literal[
    "time-back",  # an outage is given back to the clocks
    "return",  # somebody who was away is connected
    "away",
    "host",  # a member acts for a host who has left
    "unseat",  # somebody has not come to their quick table
    "start",
    "vote",
    "summary",  # its time is up
    "reader",  # somebody has closed their page on a summary
    "moment",
    "negotiation",
    "clock",
    "low-time",  # a quarter of the time for a slow move is left, or a day
    "automatic",  # a move is made for somebody who wants that
    "forfeit",  # a player has stayed away from a public match
    "recheck",  # nothing is stored, but viewers may now be allowed more
]


class Deadline(NamedTuple):
    at: float
    kind: Kind
    user: str = ""
    seat: int = CLOCK


def deadlines(model: RoomModel) -> list[Deadline]:
    """In no order. Bots' turns are apart from these: see `queries.bot_turns`."""
    state, match = model.state, model.match
    found = [*_of_match(model, match)] if match and is_ticking(model) else []
    found += _of_people(model)
    if state.quick:
        found += _of_quick_table(model)
    elif state.event and state.status == "waiting" and not state.event_is_done:
        is_ready = state.is_full and starting.all_connected(model)
        if (at := AT_ONCE if is_ready else event_table.starts_by(model, state.event)) is not None:
            found.append(Deadline(at, "start"))
    elif state.daily:
        if state.status == "waiting" and not state.daily_is_done:
            found.append(Deadline(AT_ONCE, "start"))
    elif state.rematch and starting.all_confirmed(state) and starting.all_connected(model):
        found.append(Deadline(AT_ONCE, "start"))
    if proposal := state.proposal:
        at = AT_ONCE if voting.must_tell_old_browser(model, proposal) else voting.closes_at(model, proposal)
        if at is not None:
            found.append(Deadline(at, "vote"))
        if (gone_at := proposals.newcomer_gone_at(model, proposal)) is not None:
            found.append(Deadline(gone_at, "vote"))
    return found


def is_ticking(model: RoomModel) -> bool:
    """A friendly match with no bank rests while nobody watches."""
    state = model.state
    return state.is_running and (state.runs_unattended or model.presence.watched_since is not None)


def due_at(model: RoomModel, now: float) -> float | None:
    """When some process must load the room, should the one that has it die. It is stored with each entry."""
    state, match = model.state, model.match
    if state.slow:
        return _slow_due_at(model, now)
    if state.event and state.status == "waiting" and not state.event_is_done:
        if state.event.closing:
            return now + model.site.timings.reload
        return state.event.starts_by + state.event.direction.added_seconds
    if not match or not state.is_running or not state.runs_unattended:
        return None
    if state.summary:
        return now + model.site.timings.reload
    if match.game.moment or playing.bot_seats(model):
        return match.ready_at
    return min([now + model.site.timings.forfeit, *match.clocks.deadlines().values()])


def _slow_due_at(model: RoomModel, now: float) -> float | None:
    """A slow room leaves memory between moves, so the sweep keeps all of its deadlines."""
    times, match = [due.at for due in deadlines(model)], model.match
    # A bot that is not waited for may choose not to move, and that would leave the room due for ever.
    if match and set(playing.bot_seats(model)) & set(match.game.waiting()):
        times.append(match.ready_at)
    if model.state.summary:
        times.append(now + model.site.timings.reload)
    return max(min(times), now) if times else None


def tick(model: RoomModel, now: float) -> Change | None:
    """The change that the earliest deadline calls for, if one has passed. Each change clears its deadline."""
    passed = [due for due in deadlines(model) if due.at <= now and due.kind != "recheck"]
    if not passed:
        model.checked_at = now
        return None
    state = model.state
    _, kind, user, seat = min(passed, key=lambda due: due.at)
    match kind:
        case "time-back":
            return Change("time-back", state.but(downtime=model.site.downtime))
        case "return":
            return Change("back", people.returned(state, user))
        case "away":
            return Change("away", people.gone_away(state, user, model.last_seen(user)))
        case "host":
            return Change("host", state.but(host=user))
        case "unseat":
            return Change("leave", people.left(state, user))
        case "start":
            return _start(model, now)
        case "vote":
            return voting.judge(model, now)
        case "summary":
            return Change("ready", state.but(summary=None))
        case "reader":
            return Change("ready", pacing.without_reader(state, seat))
        case "moment" | "negotiation":
            return Change("move", state, CLOCK, "time")
        case "clock":
            return playing.time_out(state, seat)
        case "low-time":
            return Change("low-time", state.but(low_on_time=(*state.low_on_time, seat)))
        case "automatic":
            move = dict(turns.automatic_moves(model))[seat].move
            return Change("move", playing.after_a_move(state), seat, move, automatic=True)
        case _:
            return playing.forfeit(state, seat, "forfeit")


def clock_deadlines(model: RoomModel, match: Match) -> dict[int, float]:
    """By seat. A stand-in stops a seat's clock but not its bank, or stepping away would save time."""
    state = model.state
    return {
        number: at
        for number, at in match.clocks.deadlines().items()
        if (seat := state.seats[number]).user
        and number not in state.timed_out
        and number not in state.overdue
        if not seat.bot or (state.bank and not state.has_forfeited(number))
    }


def forfeit_deadlines(model: RoomModel, match: Match) -> dict[int, float]:
    """By seat, for those who are absent from a public match."""
    state = model.state
    return {
        number: max(max(since, match.resumed_at) + model.site.timings.forfeit, match.excused_until)
        for number, seat in enumerate(state.seats if state.is_strict else ())
        if seat.user and (since := model.absent_since(seat.user)) is not None
        if not state.has_forfeited(number)
    }


def quick_start_at(model: RoomModel) -> float | None:
    """The countdown begins when somebody first looks at the table."""
    state, since, timings = model.state, model.presence.watched_since, model.site.timings
    if since is None or state.is_full:
        return since
    return max([since + timings.quick_start, *(at + timings.newcomer for at in state.newcomers_at)])


def _of_match(model: RoomModel, match: Match) -> Iterator[Deadline]:
    state = model.state
    if match.is_timed:
        if model.site.downtime > state.downtime:
            yield Deadline(AT_ONCE, "time-back")
        kind: Kind = "clock" if match.game.negotiation is None else "negotiation"
        yield from (Deadline(at, kind, seat=seat) for seat, at in clock_deadlines(model, match).items())
    if state.slow:
        yield from _of_slow_turns(model, match)
    if state.summary:
        yield from _of_summary(model, state.summary)
    elif moment := match.game.moment:
        # A moment that nobody could see starts afresh. Reactions made in time may still be on their way.
        opened_at = max(match.moment_opened_at or 0, model.presence.watched_since or 0, match.resumed_at)
        length = delays.moment_length(moment, state.pace_now) + delays.hold(0, state.pace_now)
        yield Deadline(opened_at + length, "moment")
    # After a restart all are absent alike, and then it is whoever holds up the table who forfeits.
    absent = forfeit_deadlines(model, match)
    for seat in sorted(absent, key=lambda seat: seat not in match.clocks.turn_starts):
        yield Deadline(absent[seat], "forfeit", seat=seat)
    if not state.is_strict:
        yield from _rechecks(model, *model.idle_from().values())


def _of_slow_turns(model: RoomModel, match: Match) -> Iterator[Deadline]:
    state = model.state
    yield from (Deadline(move.at, "automatic", seat=seat) for seat, move in turns.automatic_moves(model))
    for seat, at in clock_deadlines(model, match).items():
        if state.clock and seat not in state.low_on_time:
            yield Deadline(at - min(state.clock / 4, DAY), "low-time", seat=seat)


def _of_summary(model: RoomModel, summary: Summary) -> Iterator[Deadline]:
    if (at := pacing.ends_at(model, summary)) is not None:
        yield Deadline(at, "summary")
    for seat in summary.seats:
        if (at := pacing.gives_up_at(model, model.state.seats[seat].user or "")) is not None:
            yield Deadline(at, "reader", seat=seat)


def _of_people(model: RoomModel) -> Iterator[Deadline]:
    state, timings, connected = model.state, model.site.timings, model.presence.connected
    for user in dict.fromkeys((*state.people, state.host, state.owner, *state.away)):
        if user in connected:
            if user in state.away or user == state.owner != state.host:
                yield Deadline(AT_ONCE, "return", user)
        elif user in state.members and (since := model.absent_since(user)) is not None:
            if user in state.away:  # but counted as present for a while after an outage
                yield from _rechecks(model, since + timings.away)
            else:
                yield Deadline(since + timings.away, "away", user)
    if state.event:
        return  # its table has no host
    if (since := model.absent_since(state.host)) is not None and (heir := people.next_host(model)):
        yield Deadline(since + timings.host_away, "host", heir)


def _of_quick_table(model: RoomModel) -> Iterator[Deadline]:
    absent = [user for user in model.state.people if user not in model.presence.connected]
    for user in absent:
        yield Deadline(model.last_seen(user) + model.site.timings.quick_seat, "unseat", user)
    if model.state.people and starting.all_connected(model) and (at := quick_start_at(model)):
        yield Deadline(at, "start")


def _rechecks(model: RoomModel, *times: float) -> Iterator[Deadline]:
    if model.presence.watched_since is not None:
        yield from (Deadline(at, "recheck") for at in times if at > model.checked_at)


def _start(model: RoomModel, now: float) -> Change:
    state = model.state
    try:
        if state.event:
            return event_table.start(model, state.event, now)
        if state.daily:
            return starting.begin(model, state, now)
        if state.quick:
            return starting.begin(model, starting.with_bots(state, "normal"), now)
        return starting.begin_as_asked(model, state, now)
    except Refused:  # house rules that a correction no longer allows; the host can still choose others
        return Change("configure", ending.not_starting(state))
