"""Moves, by people and by bots, and what becomes of a seat that does not make its own."""

from app.core.errors import Illegal, Stale
from app.core.messages import Msg, Refused
from app.protocol.state import Automatic, Forfeit, ForfeitReason, RoomState, Seat
from app.rooms.model.commands import people
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.model import Change, RoomModel

MOST_TIME_OUTS = 3  # at a public table, so many forfeit the match


def move(context: CommandContext, move: str, seen: int) -> Change:
    state = context.state
    seat = state.seat_of(context.user)
    if seat is None:
        raise Illegal(Msg("room.not-seated"))
    _judge(context.model, seat, move, seen)
    if state.forfeits and state.has_forfeited(seat):
        raise Illegal(Msg("room.forfeited"))
    return Change("move", _attended(after_a_move(state), seat), seat, move)


def after_a_move(state: RoomState) -> RoomState:
    """A person who plays on has not agreed to a takeback."""
    return state.closing_vote("dropped") if state.proposal and state.proposal.what == "takeback" else state


def automate(context: CommandContext, moves: Automatic) -> RoomState:
    state, user = context.state, context.user
    context.own_seat()
    if not state.slow:
        raise Refused(Msg("room.not-slow"))
    wishes = state.automatic | {user: moves}
    return state.but(
        automatic={who: wish for who, wish in wishes.items() if wish != "off" and who in state.members}
    )


def move_for_bot(model: RoomModel, seat: int, move: str | None, seen: int) -> Change | None:
    """While the bot thought, the seat's owner may have come back, or a takeback been asked for."""
    state, match = model.state, model.match
    if not match or seat not in bot_seats(model):
        return None
    if move is None:
        if match.changed_at <= seen:
            match.passed_at[seat] = match.changed_at
        return None
    if state.daily and match.changed_at > seen:
        return None  # it must answer the position as it stands, as it would for anybody else
    _judge(model, seat, move, seen)
    return Change("move", state, seat, move, by_bot=not state.seats[seat].bot)


def bot_seats(model: RoomModel) -> list[int]:
    """The seats at which a bot is to look for a move now."""
    state, match = model.state, model.match
    if not match or not state.is_running or state.summary or not (match.has_bots or state.timed_out):
        return []
    # Among friends, bots wait for the answer to a takeback. A stranger could stall the table that way.
    waits = bool(state.proposal and state.proposal.what == "takeback" and not state.is_strict)
    return [
        number
        for number, seat in enumerate(state.seats)
        if number in state.timed_out or (seat.bot and not waits)
        if number in match.game.legal() and match.passed_at.get(number) != match.changed_at
    ]


def time_out(state: RoomState, seat: int) -> Change:
    is_rated = state.match is not None and state.match.rated  # a club's friendly room can be
    if state.bank or (state.slow and state.clock and (state.is_strict or is_rated)):
        return forfeit(state, seat, "time")
    if state.slow:  # it is for the friends to say what follows
        return Change("overdue", state.but(overdue=(*state.overdue, seat)))
    state = state.but(time_outs=(*state.time_outs, seat))
    if state.is_strict and state.time_outs.count(seat) >= MOST_TIME_OUTS:
        return forfeit(state, seat, "forfeit")
    state = state.but(timed_out=(*state.timed_out, seat))
    return Change("time-out", state if state.is_strict else stand_in(state, seat))


def resign(context: CommandContext) -> Change:
    return forfeit(context.state, context.playing_seat(), "resigned")


def forfeit(state: RoomState, seat: int, reason: ForfeitReason) -> Change:
    """A bot finishes the seat, unless that ends the match."""
    state = stand_in(state, seat).but(forfeits=(*state.forfeits, Forfeit(seat, reason)))
    return Change("resign" if reason == "resigned" else "forfeit", state)


def stand_in(state: RoomState, seat: int, *, stepped_away: bool = False) -> RoomState:
    return state.with_seat(seat, Seat(state.seats[seat].user, "normal", stepped_away))


def come_back(context: CommandContext) -> RoomState:
    state, seat = context.state, context.own_seat()
    if state.status == "playing":
        context.playing_seat()
    if context.offering and not (state.status == "playing" and state.seats[seat].bot):
        raise Refused(Msg("room.no-match"))
    return _attended(state, seat)


def welcome(state: RoomState, user: str) -> RoomState:
    """Somebody connects: a bot that they did not ask for gives their seat back."""
    state, seat = people.returned(state, user), state.seat_of(user)
    if seat is None or state.status != "playing":
        return state
    return state if state.seats[seat].stepped_away or state.has_forfeited(seat) else _attended(state, seat)


def resume(context: CommandContext) -> RoomState:
    if not context.is_host:
        context.own_seat()
    state = context.state
    if state.adjourned:
        return state.but(adjourned=False, downtime=context.model.site.downtime)
    if context.offering:
        raise Refused(Msg("room.no-match"))
    return state


def _judge(model: RoomModel, seat: int, move: str, seen: int) -> None:
    state = model.state
    if seen > model.seq:
        raise Stale(Msg("move.from-the-future"))
    if model.match is None or state.ended:
        raise Illegal(Msg("room.no-match"))
    # A refusal by the rules would tell of the cards that are withheld.
    if state.summary and seen >= model.match.moved_at.get(seat, 0):
        raise (Stale if seen < model.match.changed_at else Illegal)(Msg("room.summary"))
    model.match.judge(seat, move, seen)
    if state.status != "playing":
        raise Illegal(Msg("room.no-match"))
    if state.adjourned:
        raise Illegal(Msg("room.adjourned"))


def _attended(state: RoomState, seat: int) -> RoomState:
    """The seat's owner is at the table, so no bot stands in, and the seat is not given away unasked."""
    owner, asked = state.seats[seat].user, state.proposal
    is_at_stake = asked and asked.what in ("bot", "substitute") and asked.seat == seat
    if asked and is_at_stake and owner not in (asked.by, *asked.voters):
        state = state.closing_vote("dropped")
    return state.with_seat(seat, Seat(user=owner)) if state.seats[seat].bot else state
