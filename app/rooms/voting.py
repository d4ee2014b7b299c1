"""What only the table can allow: a takeback, a change of hands in a match, a pause, an early end."""

from app.engine import Msg, Refused
from app.rooms.asking import Asking
from app.rooms.errors import Forbidden, Stale
from app.rooms.ledger import Change
from app.rooms.playing import stand_in
from app.rooms.seating import handed_on
from app.rooms.state import Proposal, Question, RoomState, Seat


def propose(asking: Asking, what: Question, seat: int | None) -> Change:
    if asking.state.proposal:
        raise Refused(Msg("vote.one-at-a-time"))
    proposal = Proposal(id=asking.ledger.seq + 1, what=what, by=asking.user, seat=seat)
    _outcome(asking, proposal)  # refuses now what could not be done later
    voters = _voters(asking, proposal)
    if voters:
        return Change("propose", asking.state.but(proposal=proposal.but(voters=tuple(voters))))
    if asking.state.seat_of(asking.user) is None:
        raise Refused(Msg("vote.nobody-to-ask"))
    return _outcome(asking, proposal)


def vote(asking: Asking, id: int, *, agree: bool) -> Change:
    state, proposal = asking.state, asking.state.proposal
    if proposal is None or proposal.id != id:
        raise Stale(Msg("vote.closed"))
    # Anyone at the table may say no, and so may the asker; so an unanswered question never blocks others.
    if not agree and asking.user in (*state.people, state.host, proposal.by):
        return Change("decline", state.but(proposal=None))
    if asking.user not in proposal.voters:
        raise Forbidden(Msg("vote.not-a-voter"))
    proposal = proposal.but(agreed=tuple({*proposal.agreed, asking.user}))
    missing = set(proposal.voters) - set(proposal.agreed)
    if proposal.what != "takeback":
        missing &= set(asking.present)
    if missing and not (proposal.what == "reclaim" and asking.user == state.host):
        return Change("vote", state.but(proposal=proposal))
    return _outcome(asking, proposal)


def _voters(asking: Asking, proposal: Proposal) -> list[str]:
    state = asking.state
    if proposal.what == "takeback":
        return [seat.user for seat in state.seats if seat.user and not seat.bot and seat.user != proposal.by]
    asked = dict.fromkeys([*state.people, *([state.host] if proposal.what == "reclaim" else [])])
    if proposal.what == "reclaim" and proposal.seat is not None:
        # The old browser may be lying open somewhere, so it is asked only if it is the host's.
        owner = state.seats[proposal.seat].user
        asked = {user: None for user in asked if user != owner or user == state.host}
    return [user for user in asked if user in asking.present and user != proposal.by]


def _outcome(asking: Asking, proposal: Proposal) -> Change:
    """The change that the proposal asks for, or `Refused`."""
    asker = asking._replace(user=proposal.by)
    state = asking.state.but(proposal=None)
    if proposal.what in ("reclaim", "substitute"):
        return Change(proposal.what, _seat_newcomer(asker, state, proposal))
    match, own = asker.match_in_play(), asker.own_seat()
    match proposal.what:
        case "takeback":
            keep = match.takeback_point(own)
            if keep is None:
                raise Refused(Msg("vote.cannot-take-back"))
            return Change("takeback", state, {"keep": keep})
        case "bot":
            seat = asking.existing(proposal.seat)
            if state.seats[seat].bot or (seat != own and state.seats[seat].user in asking.present):
                raise Refused(Msg("vote.seat-is-played"))
            return Change("stand-in", stand_in(state, seat))
        case "adjourn":
            return Change("adjourn", state.but(adjourned=True))
        case _:
            return Change("abandon", state.but(status="over", ended="abandoned", adjourned=False))


def _seat_newcomer(asker: Asking, state: RoomState, proposal: Proposal) -> RoomState:
    number = asker.existing(proposal.seat)
    seat, match = state.seats[number], asker.ledger.match
    if state.seat_of(asker.user) is not None:
        raise Refused(Msg("vote.already-seated"))
    if match and state.status == "playing" and match.has_seen_another_hand(asker.user, number):
        raise Refused(Msg("vote.two-seats"))
    if proposal.what == "substitute":
        asker.match_in_play()
        if not seat.bot and seat.user in asker.present:
            raise Refused(Msg("vote.seat-is-played"))
    elif seat.user:
        state = handed_on(state, seat.user, asker.user)
    else:
        raise Refused(Msg("vote.nobodys-seat"))
    return state.with_seat(number, Seat(user=asker.user))
