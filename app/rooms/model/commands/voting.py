"""The life of a proposal: asked, answered, judged again as people come and go, and closed."""

from app.core.errors import Forbidden, Stale
from app.core.messages import Msg, Refused
from app.protocol.state import Proposal, Question, RoomState
from app.rooms.model.commands import proposals
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.commands.proposals import SEAT_REQUESTS
from app.rooms.model.model import Change, RoomModel


def propose(context: CommandContext, what: Question, seat: int | None) -> Change:
    context.must_not_be_daily()
    state, model = context.state, context.model
    # A player's question displaces a watcher's, so that watchers cannot keep the table from its own. One
    # about an overdue seat displaces any other, which may be waiting for that very player.
    is_pressing = what in ("bot", "claim") and seat in state.overdue and state.seat_of(context.user) != seat
    earlier = state.proposal
    if earlier and not is_pressing and (earlier.what not in SEAT_REQUESTS or what in SEAT_REQUESTS):
        raise Refused(Msg("vote.one-at-a-time"))
    proposal = Proposal(id=model.seq + 1, what=what, by=context.user, seat=seat, asked_at=context.now)
    wants_a_seat = what in SEAT_REQUESTS and not state.is_strict and context.user not in state.people
    can_answer = frozenset(state.members) if state.slow else model.presence.connected
    if wants_a_seat and can_answer.isdisjoint(proposals.voters(context, proposal)):
        raise Refused(Msg("vote.nobody-to-ask"))
    change = proposals.carried_out(context, proposal)  # refuses now what could not be done later
    proposal = _updated(context, proposal)
    if not proposal.voters:
        return change
    return Change("propose", state.closing_vote("dropped").but(proposal=proposal))


def vote(context: CommandContext, id: int, *, agree: bool) -> Change:
    state, proposal, user = context.state, context.state.proposal, context.user
    if proposal is None or proposal.id != id:
        raise Stale(Msg("vote.closed"))
    if not agree and user == proposal.by:
        return Change("decline", state.closing_vote("withdrawn"))
    # Anyone at the table may say no, so an unanswered question need not block others.
    if not agree and (user in (*state.people, *proposal.voters) or context.is_host):
        return Change("decline", state.closing_vote("declined", user))
    if user not in proposal.voters or (context.offering and user in proposal.agreed):
        raise Forbidden(Msg("vote.not-a-voter"))
    asker = CommandContext(context.model, proposal.by, context.now)
    proposal = _updated(asker, proposal.but(agreed=tuple(dict.fromkeys((*proposal.agreed, user)))))
    if _is_agreed(state, proposal) and context.now >= (proposal.refusable_until or 0):
        return proposals.carried_out(asker, proposal)
    return Change("vote", state.but(proposal=proposal))


def closes_at(model: RoomModel, proposal: Proposal) -> float | None:
    """When it is carried, if it has its votes, or else lapses. In a slow room it never does."""
    if _is_agreed(model.state, proposal):
        return proposal.refusable_until or proposal.asked_at
    return None if model.state.slow else proposal.asked_at + model.site.timings.vote


def must_tell_old_browser(model: RoomModel, proposal: Proposal) -> bool:
    """Whether a reclaimed seat's holder may be connected, and has not yet been given time to refuse."""
    if proposal.what != "reclaim" or proposal.refusable_until is not None or proposal.seat is None:
        return False
    holder = model.state.seats[proposal.seat].user
    return holder is not None and model.absent_since(holder) is None


def judge(model: RoomModel, now: float) -> Change:
    """The proposal's time has come: carry it, let it lapse, or find that it must wait longer."""
    state = revised(model, now)
    if not (proposal := state.proposal):
        return Change("lapse", state)
    if (at := closes_at(model, proposal)) is None or now < at:
        return Change("vote", state)
    if _is_agreed(state, proposal):
        return proposals.carried_out(CommandContext(model, proposal.by, now), proposal)
    return Change("lapse", state.closing_vote("lapsed"))


def revised(model: RoomModel, now: float) -> RoomState:
    """The state with its proposal's voters brought up to date, or with the proposal dropped if it is moot."""
    state, proposal = model.state, model.state.proposal
    if proposal is None:
        return state
    asker = CommandContext(model, proposal.by, now)
    try:
        proposals.carried_out(asker, proposal)
    except Refused:
        return state.closing_vote("dropped")
    updated = _updated(asker, proposal)
    nobody_to_ask = proposal.what in SEAT_REQUESTS and not (updated.voters or updated.agreed)
    if nobody_to_ask or proposal.by in state.away:
        return state.closing_vote("dropped")
    return state if updated == proposal else state.but(proposal=updated)


def _updated(asker: CommandContext, proposal: Proposal) -> Proposal:
    if must_tell_old_browser(asker.model, proposal):
        proposal = proposal.but(refusable_until=asker.now + asker.model.site.timings.reclaim_notice)
    return proposal.but(voters=proposals.voters(asker, proposal))


def _is_agreed(state: RoomState, proposal: Proposal) -> bool:
    if proposal.what == "reclaim" and state.host in proposal.agreed:
        return True
    return set(proposal.voters) <= set(proposal.agreed)
