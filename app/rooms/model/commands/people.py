"""Who belongs to a room and who runs it: the owner, the host, comings and goings, and changes of id."""

from collections.abc import Iterable

from app.core.codes import new_code
from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.protocol.state import Forfeit, RoomState, Seat
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.model import RoomModel

MOST_REMEMBERED = 1000  # removed people, and earlier ids


def hand_over(context: CommandContext, user: str) -> RoomState:
    """The owner gives the room away. An acting host gives away only that."""
    context.must_be_host()
    state = context.state
    if user not in state.members:
        raise Refused(Msg("room.host-not-member"))
    return state.but(host=user, owner=user if context.user == state.owner else state.owner)


def relink(context: CommandContext) -> RoomState:
    context.must_be_owner()
    context.must_not_be_daily()
    return context.state.but(code=new_code(context.model.site.random))


def remove(context: CommandContext, user: str) -> RoomState:
    context.must_be_host()
    state = context.state
    if must_know(context, user) == context.user:
        raise Refused(Msg("room.remove-self"))
    if state.person(user) == state.owner != context.user:
        raise Forbidden(Msg("room.remove-owner"))
    if user in state.people:
        context.between_matches()
    if context.offering:
        return state
    return left(state, user).but(removed=(*_but(state.removed, user), user)[-MOST_REMEMBERED:])


def readmit(context: CommandContext, user: str) -> RoomState:
    context.must_be_owner()
    if user not in context.state.removed:
        raise Refused(Msg("room.not-removed"))
    return context.state.but(removed=_but(context.state.removed, user))


def must_know(context: CommandContext, user: str) -> str:
    state = context.state
    if user in state.removed or (user not in context.model.presence.connected and user not in state.members):
        raise Refused(Msg("room.not-here"))
    return user


def left(state: RoomState, user: str) -> RoomState:
    """The room without a member. What they owned passes to the longest-standing one."""
    if (seat := state.seat_of(user)) is not None:
        state = _vacated(state, seat)
        if state.is_strict and state.status == "playing" and not state.has_forfeited(seat):
            state = state.but(forfeits=(*state.forfeits, Forfeit(seat, "forfeit")))
    if state.proposal and state.proposal.by == user:
        state = state.closing_vote("dropped")
    members = _but(state.members, user)
    owner = members[0] if state.owner == user and members else state.owner
    return state.but(members=members, owner=owner, host=owner if state.host == user else state.host)


def returned(state: RoomState, user: str) -> RoomState:
    """Somebody is connected. The same state comes back if that is no news."""
    if user in state.away:
        state = state.but(away={other: since for other, since in state.away.items() if other != user})
    return state.but(host=user) if user == state.owner != state.host else state


def gone_away(state: RoomState, user: str, since: float) -> RoomState:
    if user in state.rematch:
        rematch = {other: rotate for other, rotate in state.rematch.items() if other != user}
        state = state.but(rematch=rematch, unconfirmed=(*state.unconfirmed, user))
    away = {other: left_at for other, left_at in state.away.items() if other in state.members}
    return state.but(away=away | {user: since})


def next_host(model: RoomModel) -> str | None:
    state = model.state
    candidates = (state.owner, *state.people, *state.members)
    return next((user for user in candidates if user in model.presence.connected), None)


def merged(state: RoomState, user: str, former_ids: Iterable[str]) -> RoomState:
    """Guests have signed in as `user`. The same state comes back if the room knows none of them."""
    for former in former_ids:
        if former in state.removed:
            also = () if user in (*state.members, *state.removed) else (user,)
            state = state.but(removed=(*_but(state.removed, former), *also))
        if former in state.aliases:
            # The guest's seat was reclaimed, and the account is one more id of whoever has it now.
            if user not in (*state.aliases, *state.members):
                state = state.but(aliases=state.aliases | {user: state.aliases[former]})
        elif user in state.removed and former in state.members and former != state.owner:
            state = left(state, former)  # a new guest is no way back for a removed account
        elif former in (*state.members, state.owner, *state.aliases.values()):
            state = handed_on(state, former, user)
        elif state.proposal and state.proposal.by == former:
            state = state.closing_vote("dropped")
    return state


def handed_on(state: RoomState, old: str, new: str) -> RoomState:
    """The room with one id in the place of another, which is the same person's."""
    if new in state.people and (second := state.seat_of(old)) is not None:
        state = _vacated(state, second).unrated()

    def renamed(users: Iterable[str]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(new if user == old else user for user in users))

    return known_as(state.closing_vote("dropped"), old, new).but(
        seats=tuple(seat.but(user=new) if seat.user == old else seat for seat in state.seats),
        members=renamed(state.members),
        removed=_but(state.removed, new) if old in state.members else state.removed,
        host=new if state.host == old else state.host,
        owner=new if state.owner == old else state.owner,
        away={user: since for user, since in state.away.items() if user not in (old, new)},
        unconfirmed=renamed(state.unconfirmed),
        automatic={new if user == old else user: wish for user, wish in state.automatic.items()},
    )


def known_as(state: RoomState, old: str, new: str) -> RoomState:
    """From now on the room's sheets and tally name this person by `new`."""
    aliases = {alias: new if user == old else user for alias, user in state.aliases.items() if alias != new}
    wins = {user: count for user, count in state.wins.items() if user != old}
    if old in state.wins:
        wins[new] = wins.get(new, 0) + state.wins[old]
    return state.but(aliases=dict([*aliases.items(), (old, new)][-MOST_REMEMBERED:]), wins=wins)


def _vacated(state: RoomState, seat: int) -> RoomState:
    return state.with_seat(seat, Seat(bot="normal") if state.status == "playing" else Seat())


def _but(users: tuple[str, ...], user: str) -> tuple[str, ...]:
    return tuple(other for other in users if other != user)
