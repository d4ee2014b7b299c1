"""Who sits where, who hosts, and by what rules, between matches."""

import secrets

from app.core.codes import new_code
from app.core.messages import Msg, Refused
from app.engine import Level
from app.games import find_game
from app.protocol.commands import HouseRules
from app.protocol.state import RoomState, Seat
from app.rooms.model.context import Asking

MOST_MEMBERS = 100


def new_room(host: str, rules: HouseRules, seat: int = 0) -> RoomState:
    empty = RoomState(code=new_code(), host=host, game="", options={}, seats=(), members=(), seed=new_seed())
    return _under(rules, empty).with_seat(seat, Seat(user=host))


def new_seed() -> str:
    return secrets.token_hex(32)


def configure(asking: Asking, rules: HouseRules) -> RoomState:
    asking.must_be_host()
    return _under(rules, asking.between_matches())


def _under(rules: HouseRules, state: RoomState) -> RoomState:
    given = rules.model_fields_set
    listing = find_game(rules.game or state.game)
    same_game = listing.id == state.game
    options = listing.options.resolve(
        state.options if same_game and "options" not in given else rules.options
    )
    players = rules.players
    if players is None:
        counts = options.seat_counts() or list(options.seats)
        players = len(state.seats) if len(state.seats) in counts else listing.default_players(counts)
    options.check(players)
    same_table = same_game and players == len(state.seats)
    totals = rules.totals if "totals" in given or not same_table else state.totals
    if totals is not None:
        options.check_totals(players, totals)
    return state.but(
        game=listing.id,
        options=options.listed(),
        seats=_resized(state.seats, players),
        totals=tuple(totals) if totals and any(totals) else None,
        stacked=None,
        quick=False,
        ended=None,
        **{name: getattr(rules, name) for name in given & {"public", "clock", "pace", "hints"}},
    )


def _resized(seats: tuple[Seat, ...], players: int) -> tuple[Seat, ...]:
    """A smaller table loses its free seats first, then its bots, then its last people."""
    keep = sorted(range(len(seats)), key=lambda number: (not seats[number].user, not seats[number].bot))
    kept = [seats[number] for number in sorted(keep[:players])]
    return (*kept, *[Seat()] * (players - len(kept)))


def sit(asking: Asking, seat: int) -> RoomState:
    state = asking.between_matches()
    if not state.seats[asking.existing(seat)].is_free:
        raise Refused(Msg("room.seat-taken"))
    return _seated(state, asking.user, seat)


def stand(asking: Asking) -> RoomState:
    return asking.between_matches().with_seat(asking.own_seat(), Seat())


def seat_bot(asking: Asking, seat: int, level: Level) -> RoomState:
    asking.must_be_host()
    state = asking.between_matches()
    if state.seats[asking.existing(seat)].user:
        raise Refused(Msg("room.seat-taken"))
    return state.with_seat(seat, Seat(bot=level))


def place(asking: Asking, user: str, seat: int) -> RoomState:
    """The host seats somebody, in place of whoever is there."""
    asking.must_be_host()
    return _seated(asking.between_matches(), _known(asking, user), asking.existing(seat))


def swap(asking: Asking, one: int, other: int) -> RoomState:
    asking.must_be_host()
    state = asking.between_matches()
    first, second = state.seats[asking.existing(one)], state.seats[asking.existing(other)]
    return state.with_seat(one, second).with_seat(other, first)


def clear(asking: Asking, seat: int) -> RoomState:
    asking.must_be_host()
    return asking.between_matches().with_seat(asking.existing(seat), Seat())


def remove(asking: Asking, user: str) -> RoomState:
    """They are a member no more, so a new link will not reach them."""
    asking.must_be_host()
    if _known(asking, user) == asking.user:
        raise Refused(Msg("room.remove-self"))
    state = asking.state if asking.state.seat_of(user) is None else _unseated(asking.between_matches(), user)
    return state.but(members=tuple(member for member in state.members if member != user))


def hand_over(asking: Asking, user: str) -> RoomState:
    asking.must_be_host()
    if user not in asking.state.members:
        raise Refused(Msg("room.host-not-member"))
    return asking.state.but(host=user)


def relink(asking: Asking) -> RoomState:
    asking.must_be_host()
    return asking.state.but(code=new_code())


def handed_on(state: RoomState, old: str, new: str) -> RoomState:
    """The room with one person in the place of another, who is the same human under a new id."""
    seats = tuple(seat.but(user=new) if seat.user == old else seat for seat in state.seats)
    wins = {user: count for user, count in state.wins.items() if user != old}
    if old in state.wins:
        wins[new] = wins.get(new, 0) + state.wins[old]
    return state.but(
        seats=seats,
        members=tuple(dict.fromkeys(new if member == old else member for member in state.members)),
        host=new if state.host == old else state.host,
        wins=wins,
        proposal=None,
    )


def _known(asking: Asking, user: str) -> str:
    if user not in asking.present and user not in asking.state.members:
        raise Refused(Msg("room.not-here"))
    return user


def _unseated(state: RoomState, user: str) -> RoomState:
    seat = state.seat_of(user)
    return state if seat is None else state.with_seat(seat, Seat())


def _seated(state: RoomState, user: str, seat: int) -> RoomState:
    state = _unseated(state, user).with_seat(seat, Seat(user=user))
    if len(state.members) <= MOST_MEMBERS:
        return state
    oldest = next(member for member in state.members if member not in (*state.people, state.host))
    return state.but(members=tuple(member for member in state.members if member != oldest))
