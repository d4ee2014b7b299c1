"""The machine's two transitions: `enter` makes a new entry of what a command asks, and `follow` reads one.

Both go through `_play`, so a room that is loaded from its journal is the room that wrote it. For a start,
either may be handed the match's `Rehearsal`, and otherwise makes it there and then.
"""

import logging
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct, convert
from msgspec.structs import asdict, replace

from app.engine.game import CLOCK, Event
from app.engine.outcome import ABANDONED, Outcome
from app.protocol.entries import Entry
from app.protocol.internal import Asked, RoomCommand
from app.protocol.state import PUBLIC_CLOCK, RoomState, Stacked
from app.protocol.writes import Write
from app.rooms.model import deadlines, history_writes, notices, turns
from app.rooms.model.commands import ending, pacing, starting, voting
from app.rooms.model.match import Match, Played
from app.rooms.model.model import Change, RoomModel
from app.rooms.model.presence import Presence, Site
from app.rooms.model.rehearsal import Rehearsal

TableChange: TypeAlias = Literal["events", "new", "replaced"]
PermissionChange: TypeAlias = Literal["none", "takebacks", "any"]

log = logging.getLogger(__name__)


class RulesFailed(Exception):
    """A game raised. The model is half changed, and must be loaded again."""


class Step(Struct):
    """An entry, and all that it changed."""

    entry: Entry
    events: Sequence[Event]
    rows: int  # added to the sheet
    room_changed: bool = False
    table: TableChange = "events"
    reseated: frozenset[str] = frozenset()  # those who now see the table from another seat
    permissions: PermissionChange = "any"
    outcome: Outcome | None = None  # if it ended the match
    # The process that made the entry stores these with it.
    writes: Sequence[Write] = ()
    due_at: float | None = None


def enter(
    model: RoomModel, command: RoomCommand, change: Change, now: float, rehearsal: Rehearsal | None = None
) -> Step:
    """`change` is what `decide` made of the command. Raises `RulesFailed`."""
    try:
        return _enter(model, change, now, command.user if isinstance(command, Asked) else None, rehearsal)
    except Exception as error:
        raise RulesFailed from error


def load(
    seq: int,
    checkpoint: Entry,
    presence: Presence,
    site: Site,
    now: float,
    rehearsal: Rehearsal | None = None,
) -> RoomModel:
    """A room from an entry that sets every field."""
    model = RoomModel(seq - 1, convert(checkpoint.set, RoomState), presence, site)
    follow(model, checkpoint, now, rehearsal)
    return model


def follow(model: RoomModel, entry: Entry, now: float, rehearsal: Rehearsal | None = None) -> Step:
    """Catch up with a stored entry. One that has no time of its own counts as made `now`."""
    before, viewpoints = model.state, {} if entry.type == "move" else _viewpoints(model)
    state = convert(asdict(before) | entry.set, RoomState) if entry.set else before
    model.seq += 1
    model.state = _upgraded(state, entry) if entry.at is None and entry.set else state
    if model.unplayable_record is not None and entry.type == "move":
        model.unplayable_record["moves"].append([entry.seat, entry.move])
    had_idle_seat = entry.type == "move" and _has_idle_seat(model, entry.at or now)
    try:
        played = _play(model, entry, before, entry.at or now, rehearsal)
        if (match := model.match) and (before.status == "playing" or entry.type == "start"):
            _check_ending(model, match, entry)
    except Exception as error:
        cause = {"game": state.game, "seq": model.seq, "cause": type(error).__name__}
        log.warning("A stored match does not play under these rules", extra=cause)
        model.unplayable_record = model.match.record() if model.match else {"game": state.game, "moves": []}
        model.match = None
        return Step(entry, (), 0, room_changed=True, table="replaced")
    result = _finish(model, entry, before, played, viewpoints, entry.at or now, had_idle_seat)
    if model.match:
        model.match.holders.take_added()
    return result


def _enter(
    model: RoomModel, change: Change, now: float, user: str | None, rehearsal: Rehearsal | None
) -> Step:
    before, match = model.state, model.match
    is_move = change.type == "move"
    viewpoints = {} if is_move else _viewpoints(model)
    had_idle_seat = is_move and _has_idle_seat(model, now)
    given_up = model.unplayable_record if not match or change.type != "close" else match.record()
    entry = Entry(
        change.type, now, None, change.seat, change.move, change.by_bot, change.keep, change.automatic
    )
    awaited = turns.awaited(model) if before.slow else ()
    model.seq, model.state = model.seq + 1, change.state
    played = _play(model, entry, before, now, rehearsal)
    _draw_consequences(model, entry, before, played, now)
    if change.type == "start":
        entry.set = asdict(model.state)
    elif model.state is not before:
        changed = {
            name: value for name, value in asdict(model.state).items() if value != getattr(before, name)
        }
        entry.set = changed or None
    result = _finish(model, entry, before, played, viewpoints, now, had_idle_seat)
    _note_awaited(model, entry)
    played = played if played.rows == result.rows else replace(played, rows=result.rows)
    result.writes = writes = history_writes.of_step(model, entry, before, played, user, given_up)
    if model.state.slow or not is_move:
        writes += notices.of_step(before, model.state, entry, awaited, user)
    result.due_at = deadlines.due_at(model, now)
    return result


def _note_awaited(model: RoomModel, entry: Entry) -> None:
    entry.awaited = turns.awaited(model)
    if model.state.slow and model.match:
        ends = model.match.clocks.deadlines()
        entry.deadlines = tuple(round(ends[seat] - model.state.downtime) for seat in entry.awaited)


def _play(
    model: RoomModel, entry: Entry, before: RoomState, now: float, rehearsal: Rehearsal | None
) -> Played:
    """Bring the match into line with an entry whose state is already in the model."""
    state, legacy = model.state, entry.at is None
    if state.match is None or entry.type == "start":
        model.match = model.unplayable_record = None
    if state.match and entry.type == "start":
        rehearsal = rehearsal or Rehearsal(state, state.match)
        model.match = Match(state, state.match, rehearsal.finish(), model.seq, now, legacy=legacy)
        if model.match.moves:
            return Played(inherited=rehearsal.deals)
        return Played(list(rehearsal.game.opening), len(rehearsal.game.sheet))
    match = model.match
    if match is None or before.status != "playing":
        return Played()
    if state.seats is not before.seats and entry.type != "join":  # who joins sits down for the next match
        match.reseat(state, legacy=legacy)
    if state.slow:
        _note_slow_entry(state, match, entry, now)
    if entry.seat is not None and entry.move is not None:
        return match.play(entry.seat, entry.move, model.seq, now, by_bot=entry.by_bot, legacy=legacy)
    if entry.keep is not None:
        match.take_back(entry.keep, model.seq, now)
    elif entry.type == "time-back":
        match.clocks.give_back(state.downtime - before.downtime, now)
    elif entry.type == "direct" and state.event and before.event:
        match.add_time(state.event.direction.added_seconds - before.event.direction.added_seconds, now)
    return Played()


def _note_slow_entry(state: RoomState, match: Match, entry: Entry, now: float) -> None:
    seat = entry.seat
    if seat is not None and seat != CLOCK and not (entry.automatic or state.seats[seat].bot):
        match.note_own_move(seat, now)
    # An automatic move that followed one of these at once would be seen for what it is.
    if entry.type not in ("entropy", "low-time", "pin", "relink", "host"):
        match.stirred_at = now


def _draw_consequences(model: RoomModel, entry: Entry, before: RoomState, played: Played, now: float) -> None:
    """Add to a new entry's state whatever follows from its change, so that no reader need work that out."""
    state, match = model.state, model.match
    if match and state.status == "playing":
        if state.timed_out or state.low_on_time or state.overdue:
            state = _without_ended_turns(state, match, entry, model.seq)
        if (match.game.over or state.forfeits) and (outcome := ending.outcome_of(state, match.game)):
            state = ending.ended(state, outcome)
    if match and (played.rows or state.summary or state.skipping):
        state = pacing.kept(model, state, match, played, now)
    if state.seats is not before.seats:
        state = state.but(rematch={}) if state.rematch else state
        about = state.proposal.seat if state.proposal else None
        if about is not None and [seat.user for seat in state.seats[about : about + 1]] != [
            seat.user for seat in before.seats[about : about + 1]
        ]:
            state = state.closing_vote("dropped")
    model.state = state
    if state.proposal:
        model.state = voting.revised(model, now)


def _without_ended_turns(state: RoomState, match: Match, entry: Entry, seq: int) -> RoomState:
    running = () if match.fresh_from == seq else match.clocks.turn_starts
    for name in ("timed_out", "low_on_time", "overdue"):
        still = tuple(seat for seat in getattr(state, name) if seat in running and seat != entry.seat)
        state = state if still == getattr(state, name) else state.but(**{name: still})
    return state


def _check_ending(model: RoomModel, match: Match, entry: Entry) -> None:
    """Raises if today's rules do not end a stored match where its journal does."""
    state = model.state
    if entry.at is None and state.status == "over":
        model.state = state = state.but(outcome=ABANDONED if state.ended else match.game.outcome())
    if match.game.over != (
        state.status == "over" and (not state.outcome or state.outcome.reason == "played")
    ):
        raise ValueError("the match no longer ends where it did")


def _finish(
    model: RoomModel,
    entry: Entry,
    before: RoomState,
    played: Played,
    viewpoints: dict[str, int],
    now: float,
    had_idle_seat: bool,
) -> Step:
    """Apply the entry's final state to the clocks, the game and presence, and say what has changed."""
    state, match = model.state, model.match
    if entry.type == "move" and not entry.set:
        permissions: PermissionChange = "takebacks" if played.affects_takebacks else "none"
        if had_idle_seat or played.affects_skipping:
            permissions = "any"
        return Step(entry, played.events, played.rows, permissions=permissions)
    result = Step(entry, played.events, played.rows, room_changed=True)
    if entry.type == "start":
        result.table = "replaced" if match and match.moves else "new"
    elif entry.type == "takeback" or (before.match and (not state.match or state.aliases != before.aliases)):
        result.table = "replaced"
    elif entry.type != "move":
        result.reseated = frozenset(user for user, _ in viewpoints.items() ^ _viewpoints(model).items())
    signed_in = {user for alias, user in state.aliases.items() if alias not in before.aliases}
    for user in ({*state.people} - {*before.people}) | (before.away.keys() - state.away.keys()) | signed_in:
        model.presence.saw(user, now)
    if match and state.summary and played.rows:
        result.events = match.hold(played, now)
    elif match and before.summary and not state.summary:
        result.events = match.release(now)
    if match and state.status == "playing":
        _pause_or_resume(match, state, before, now)
    elif match and state.outcome and (before.status == "playing" or entry.type == "start"):
        result.outcome = state.outcome
        if state.outcome.reason != "abandoned" and (state.forfeits or not match.game.over):
            overruled = match.overrule(state.outcome)
            result.events, result.rows = [*result.events, *overruled.events], result.rows + overruled.rows
    return result


def _pause_or_resume(match: Match, state: RoomState, before: RoomState, now: float) -> None:
    """A friendly clock also stands still from when the last player left, once they all prove to be away."""
    left_at = [state.away.get(user) for user in state.people]
    if state.adjourned:
        match.clocks.pause(now)
    elif left_at and None not in left_at and not state.runs_unattended:
        match.clocks.pause(max(at or 0 for at in left_at))
    else:
        match.clocks.resume(now)
    if before.adjourned and not state.adjourned:
        match.resumed_at = now


def _upgraded(state: RoomState, entry: Entry) -> RoomState:
    """Fill in what entries of schema 0001 do not say."""
    state = state.but(owner=state.host, clock=state.clock or (PUBLIC_CLOCK if state.public else None))
    if entry.type == "start" and (setup := state.match):
        as_it_began = state.but(totals=setup.totals, stacked=Stacked(0, ()) if setup.decks else None)
        state = state.but(match=setup.but(rated=starting.would_be_rated(as_it_began)))
    is_between_strangers = state.public and state.status == "over"
    return state.but(
        outcome=state.outcome if state.status == "over" else None,
        unconfirmed=tuple(state.people) if is_between_strangers else (),
    )


def _viewpoints(model: RoomModel) -> dict[str, int]:
    users = (*model.state.members, *model.state.removed)
    return {user: seat for user in users if (seat := model.viewpoint(user)) is not None}


def _has_idle_seat(model: RoomModel, now: float) -> bool:
    """It errs on the side of yes, and is quick, being on a move's path."""
    starts = model.match.clocks.turn_starts if model.match else None
    return bool(starts and min(starts.values()) + model.site.timings.idle <= now)
