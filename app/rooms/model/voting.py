"""What only the table can allow: a takeback, a change of hands in a match, a pause, an early end."""

from app.core.errors import Forbidden, Stale
from app.core.messages import Msg, Refused
from app.protocol.state import Proposal, Question, RoomState, Seat
from app.rooms.model.context import Asking
from app.rooms.model.model import Change
from app.rooms.model.playing import stand_in
from app.rooms.model.seating import handed_on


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
    # Among friends, one for whom a bot stands in has stepped away, though their page may be open.
    asked = [seat.user for seat in state.seats if seat.user and (state.public or not seat.bot)]
    if proposal.what in ("reclaim", "bot"):
        # The owner's browser may be lying open somewhere. They can say no, but need not say yes.
        asked = [user for user in asked if state.seat_of(user) != proposal.seat]
    if proposal.what == "reclaim" and state.host not in asked:
        asked.append(state.host)
    return [user for user in asked if user in asking.present and user != proposal.by]


def _is_dozing(asker: Asking, seat: int) -> bool:
    """A page left open must not hold up a private table for ever, but it takes two others to say so."""
    proposal = Proposal(id=0, what="bot", by=asker.user, seat=seat)
    is_waited_for = seat in asker.match_in_play().game.waiting()
    return not asker.state.public and is_waited_for and bool(_voters(asker, proposal))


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
            is_here = state.seats[seat].user in asking.present
            if state.seats[seat].bot or (seat != own and is_here and not _is_dozing(asker, seat)):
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
        # A member may ask for a seat that is being played, since its holder then has a vote.
        if not seat.bot and seat.user in asker.present and asker.user not in state.members:
            raise Refused(Msg("vote.seat-is-played"))
    elif seat.user:
        state = handed_on(state, seat.user, asker.user)
    else:
        raise Refused(Msg("vote.nobodys-seat"))
    return state.with_seat(number, Seat(user=asker.user))
