"""Starting a match and moving in it."""

import secrets
import time

from app.accounts.people import Person
from app.core.errors import Illegal, Stale
from app.core.messages import Msg, Refused
from app.engine import Level
from app.games import find_game
from app.protocol.state import RoomState, Seat, Setup
from app.rooms.model.context import Asking
from app.rooms.model.model import Change, Ledger
from app.rooms.model.seating import handed_on, new_seed

EVENING = 8 * 3600  # a match that starts this long after the last one begins a new tally


def start(asking: Asking) -> Change:
    asking.must_be_host()
    return begin(asking.between_matches())


def rematch(asking: Asking, *, rotate: bool) -> Change:
    asking.own_seat()
    if asking.state.status == "playing":
        raise Stale(Msg("room.rematch-begun"))
    if not asking.state.last_start:
        raise Refused(Msg("room.no-match"))
    state = asking.between_matches()
    if rotate and not state.totals:
        # All but one move on a seat, so that in three matches each of four has had every partner.
        first, *others = state.seats
        state = state.but(seats=(first, *others[1:], *others[:1]))
    return begin(state)


def with_bots(state: RoomState, level: Level) -> RoomState:
    return state.but(seats=tuple(Seat(bot=level) if seat.is_free else seat for seat in state.seats))


def start_quick(ledger: Ledger) -> Change | None:
    return begin(with_bots(ledger.state, "normal")) if ledger.state.quick else None


def begin(state: RoomState) -> Change:
    if any(seat.is_free for seat in state.seats):
        raise Refused(Msg("room.seats-free"))
    find_game(state.game).resolve(len(state.seats), state.options)
    now, stacked = time.time(), state.stacked
    setup = Setup(
        id=secrets.token_hex(10),
        started_at=now,
        dealer=stacked.dealer if stacked else secrets.randbelow(len(state.seats)),
        seed=state.seed,
        entropy=tuple(state.entropy.get(seat.user or "", "") for seat in state.seats),
        totals=state.totals,
        decks=stacked.decks if stacked else (),
    )
    if now - state.last_start > EVENING:
        state = state.but(matches=0, wins={})
    state = state.but(
        seats=tuple(Seat(user=seat.user) if seat.user else seat for seat in state.seats),
        status="playing",
        match=setup,
        ended=None,
        adjourned=False,
        quick=False,
        last_start=now,
    )
    return Change("start", state.but(seed=new_seed(), entropy={}, totals=None, stacked=None))


def add_entropy(asking: Asking, hex: str) -> RoomState:
    asking.own_seat()
    state = asking.state
    kept = {user: given for user, given in state.entropy.items() if user in state.people}
    return state.but(entropy=kept | {asking.user: hex.lower()})


def make_move(ledger: Ledger, seat: int, move: str, seen: int) -> Change:
    """A move by a person, a bot or the clock, who last saw the room at `seen`."""
    state = ledger.state
    if seen > ledger.seq:
        raise Stale(Msg("move.from-the-future"))
    if ledger.match is None or state.ended:
        raise Illegal(Msg("room.no-match"))
    ledger.match.judge(seat, move, seen)
    if state.adjourned:
        raise Illegal(Msg("room.adjourned"))
    if state.proposal and state.proposal.what == "takeback":
        state = state.but(proposal=None)
    return Change("move", state, {"seat": seat, "move": move})


def move_own(asking: Asking, move: str, seen: int) -> Change:
    seat = asking.state.seat_of(asking.user)
    if seat is None:
        raise Illegal(Msg("room.not-seated"))
    change = make_move(asking.ledger, seat, move, seen)
    return change._replace(state=_attended(change.state, seat))


def _attended(state: RoomState, seat: int) -> RoomState:
    """The seat's owner is at the table, so no bot stands in, and it is not given away unasked."""
    owner, asked = state.seats[seat].user, state.proposal
    is_at_stake = asked and asked.what in ("bot", "substitute") and asked.seat == seat
    if asked and is_at_stake and owner not in (asked.by, *asked.voters):
        state = state.but(proposal=None)
    return state.with_seat(seat, Seat(user=owner)) if state.seats[seat].bot else state


def move_for_bot(ledger: Ledger, seat: int, move: str, seen: int) -> Change | None:
    change = make_move(ledger, seat, move, seen)
    # While it thought, the seat's owner may have come back, or somebody may have asked for a takeback.
    return change if ledger.state.seats[seat].bot and change.state is ledger.state else None


def time_out(ledger: Ledger, seat: int, seen: int) -> Change | None:
    state, match = ledger.state, ledger.match
    if not match or state.status != "playing" or state.adjourned or seat not in match.game.waiting():
        return None
    if state.seats[seat].bot or seen < max(match.moved_at.get(seat, 0), match.fresh_from):
        return None
    return Change("time-out", stand_in(state, seat))


def stand_in(state: RoomState, seat: int) -> RoomState:
    """A bot plays the seat until its owner is back."""
    return state.with_seat(seat, state.seats[seat].but(bot="normal"))


def come_back(asking: Asking) -> RoomState:
    return _attended(asking.state, asking.own_seat())


def welcome(state: RoomState, person: Person) -> Change | None:
    """Somebody connects: a bot gives their seat back, and what they held as a guest becomes theirs."""
    was = state
    for former in person.former_ids:
        if former in state.members and not {former, person.id} <= set(state.people):
            state = handed_on(state, former, person.id)
    seat = state.seat_of(person.id)
    if seat is not None and state.status == "playing":
        state = _attended(state, seat)
    return None if state is was else Change("back", state)


def resume(asking: Asking) -> RoomState:
    asking.own_seat()
    return asking.state.but(adjourned=False)


def close_broken(state: RoomState, totals: list[int] | None) -> Change:
    """Close a match that the rules cannot go on with, and offer the next from its totals."""
    kept = tuple(totals) if totals and any(totals) else None
    return Change(
        "close", state.but(status="waiting", match=None, ended="broken", proposal=None, totals=kept)
    )
