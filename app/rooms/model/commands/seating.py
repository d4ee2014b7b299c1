"""Who sits where between matches. The last match's result stays on the table meanwhile."""

from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.engine import Level
from app.protocol.state import RoomState, Seat
from app.rooms.model.commands import people
from app.rooms.model.commands.context import CommandContext

MOST_MEMBERS = 100
MOST_NEWCOMERS = 3  # so many times can a quick table be kept waiting


def sit(context: CommandContext, seat: int) -> RoomState:
    state = context.between_matches()
    if not state.seats[context.existing(seat)].is_free:
        raise Refused(Msg("room.seat-taken"))
    return confirmed(seated(state, context.user, seat), context.user)


def join_quick_table(context: CommandContext) -> RoomState:
    state = context.state
    if state.quick and context.user in state.people:
        return state
    if not state.quick or state.is_full:
        raise Refused(Msg("room.seat-taken"))
    free = next(number for number, seat in enumerate(state.seats) if seat.is_free)
    return people.returned(sit(context, free), context.user)


def await_newcomer(state: RoomState, now: float) -> RoomState:
    if not state.quick or state.is_full or len(state.newcomers_at) >= MOST_NEWCOMERS:
        return state
    return state.but(newcomers_at=(*state.newcomers_at, now))


def stand(context: CommandContext) -> RoomState:
    return context.between_matches().with_seat(context.own_seat(), Seat())


def seat_bot(context: CommandContext, seat: int, level: Level) -> RoomState:
    context.must_be_host()
    state = context.between_matches()
    if state.seats[context.existing(seat)].user:
        raise Refused(Msg("room.seat-taken"))
    return state.with_seat(seat, Seat(bot=level))


def place(context: CommandContext, user: str, seat: int) -> RoomState:
    """The host seats somebody, in place of whoever is there."""
    context.must_be_host()
    state = context.between_matches()
    if state.public and user != context.user:
        raise Forbidden(Msg("room.own-seat-only"))
    state = confirmed(seated(state, people.must_know(context, user), context.existing(seat)), user)
    # It matters only if the room is then made public.
    return state if user == context.user else state.but(unconfirmed=(*state.unconfirmed, user))


def swap(context: CommandContext, one: int, other: int) -> RoomState:
    context.must_be_host()
    state = context.between_matches()
    first, second = state.seats[context.existing(one)], state.seats[context.existing(other)]
    return state.with_seat(one, second).with_seat(other, first)


def clear(context: CommandContext, seat: int) -> RoomState:
    context.must_be_host()
    return context.between_matches().with_seat(context.existing(seat), Seat())


def without(state: RoomState, users: frozenset[str]) -> RoomState:
    """Nobody loses a seat in the middle of a match."""
    if state.status == "playing":
        return state
    return state.but(seats=tuple(Seat() if seat.user in users else seat for seat in state.seats))


def confirmed(state: RoomState, user: str) -> RoomState:
    return state.but(unconfirmed=tuple(other for other in state.unconfirmed if other != user))


def seated(state: RoomState, user: str, seat: int) -> RoomState:
    """The person leaves any other seat, and becomes a member."""
    if user in state.removed:
        raise Forbidden(Msg("room.removed"))
    if (other_id := state.person(user)) != user:
        if other_id in state.people and state.seats[seat].user != other_id:
            raise Refused(Msg("room.seated-elsewhere"))
        state = people.known_as(state, other_id, user)
    if (before := state.seat_of(user)) is not None:
        state = state.with_seat(before, Seat())
    state = state.with_seat(seat, Seat(user=user))
    if state.owner not in state.members:  # the owner left a room that had no other member
        state = state.but(owner=user, host=user)
    if len(state.members) > MOST_MEMBERS:
        kept = (*state.people, state.host, state.owner)
        state = people.left(state, next(member for member in state.members if member not in kept))
    return state
