"""What only the table can allow: for each question, whether it may be asked, of whom, and what a yes does."""

from app.core.errors import Forbidden
from app.core.messages import Msg, Refused
from app.engine.outcome import ABANDONED, Outcome
from app.protocol.state import Proposal, RoomState, Seat
from app.rooms.model.commands import ending, people, playing, seating
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.match import Match
from app.rooms.model.model import Change, RoomModel

SEAT_REQUESTS = ("substitute", "reclaim", "join")


def voters(asker: CommandContext, proposal: Proposal) -> tuple[str, ...]:
    """Who must agree. Somebody absent is left out only where that costs them nothing."""
    state, model, now = asker.state, asker.model, asker.now
    others = [user for user in state.people if user != asker.user]
    match proposal.what:
        case "takeback" if state.is_strict:
            starters = dict.fromkeys(map(state.person, asker.match_in_play().holders.starters))
            return tuple(user for user in starters | dict.fromkeys(others) if user != asker.user)
        case "takeback" | "draw" | "join":
            return tuple(others)
        case "abandon" | "adjourn" if state.is_strict:
            return tuple(others)
        case "abandon":
            if asker.user == state.owner and all(model.is_away(user, now) for user in others):
                return ()
            long_ago = now - model.site.timings.recently
            return tuple(u for u in others if not model.is_away(u, now) or model.last_seen(u) > long_ago)
        case "adjourn":
            return tuple(_attentive(asker))
        case "claim":
            return tuple(user for user in _attentive(asker) if state.seat_of(user) not in state.overdue)
        case "bot" if proposal.seat in state.overdue:
            return ()  # its owner can take the seat back, and a vote might wait for somebody who has gone too
        case "bot":
            return tuple(user for user in _attentive(asker) if state.seat_of(user) != proposal.seat)
        case _:
            return _voters_on_a_seat(asker, proposal)


def carried_out(asker: CommandContext, proposal: Proposal) -> Change:
    """The change that the proposal asks for, or `Refused` if it cannot be made now."""
    state = asker.state.but(proposal=proposal).closing_vote("carried")
    if proposal.what == "join":
        return Change("join", _with_newcomer_for_a_bot(asker, state, proposal))
    if proposal.what in SEAT_REQUESTS:
        return Change(proposal.what, _seat_newcomer(asker, state, proposal).unrated())
    match = asker.match_in_play()
    # A host with no seat, or who resigned among friends, may still see to a match that the players have left.
    only_hosts = asker.is_host and not (state.is_strict and asker.user in state.people)
    if proposal.what in ("takeback", "draw", "claim") or not only_hosts:
        own = asker.playing_seat()
    if proposal.what in ("takeback", "draw") and state.event and not _faces_a_person(state, match, own):
        raise Refused(Msg("vote.only-bots"))  # the result is compared with other people's
    match proposal.what:
        case "takeback":
            if not match.can_take_back(own):
                raise Refused(Msg("vote.cannot-take-back"))
            return Change("takeback", state, keep=match.takeback_point(own))
        case "bot":
            return Change("stand-in", _stand_in(asker, state, proposal))
        case "claim":
            return _claimed(state, match, own, asker.existing(proposal.seat))
        case "adjourn":
            if state.event:  # the other tables would wait
                raise Refused(Msg("room.event-table"))
            if state.adjourned and asker.offering:
                raise Refused(Msg("room.adjourned"))
            return Change("adjourn", state.but(adjourned=True))
        case "draw":
            if not match.game.can_be_drawn:
                raise Refused(Msg("vote.no-draws"))
            return Change("draw", ending.ended(state, Outcome((0,) * len(state.seats), "agreed")))
        case _:
            return Change("abandon", ending.ended(state, ABANDONED))


def newcomer_gone_at(model: RoomModel, proposal: Proposal) -> float | None:
    """Nobody gives up their match for somebody who has closed the page."""
    if proposal.what != "join" or (since := model.absent_since(proposal.by)) is None:
        return None
    return max(since, proposal.asked_at) + model.site.timings.quick_seat


def _faces_a_person(state: RoomState, match: Match, seat: int) -> bool:
    sides = match.game.options.sides(len(state.seats))
    return any(state.seats[other].user for side in sides if seat not in side for other in side)


def _attentive(asker: CommandContext) -> list[str]:
    """The other players, but for those who are away, idle, or have a bot standing in.

    In a slow room only a forfeit costs a vote.
    """
    model, now, state = asker.model, asker.now, asker.state
    return [
        seat.user
        for number, seat in enumerate(state.seats)
        if seat.user and seat.user != asker.user
        if not (state.has_forfeited(number) if state.slow else seat.bot)
        if not model.is_away(seat.user, now) and not model.is_idle(number, now)
    ]


def _voters_on_a_seat(asker: CommandContext, proposal: Proposal) -> tuple[str, ...]:
    state = asker.state
    holder = state.seats[asker.existing(proposal.seat)].user
    asked = [user for user in _attentive(asker) if user != holder]
    if proposal.what == "substitute" and holder:
        asked.append(holder)
    if (proposal.what == "reclaim" or asked in ([], [holder])) and state.host != holder:
        asked.append(state.host)
    here = (user for user in asked if user != asker.user and not asker.model.is_away(user, asker.now))
    return tuple(dict.fromkeys(here))


def _stand_in(asker: CommandContext, state: RoomState, proposal: Proposal) -> RoomState:
    number = asker.existing(proposal.seat)
    seat, model = state.seats[number], asker.model
    if seat.bot or not seat.user:
        raise Refused(Msg("vote.seat-is-played"))
    is_own, is_away = seat.user == asker.user, model.is_away(seat.user, asker.now)
    if state.is_strict:
        raise Refused(Msg("vote.not-in-public" if is_own or is_away else "vote.seat-is-played"))
    if state.slow:
        if not (is_own or number in state.overdue):
            raise Refused(Msg("vote.not-overdue"))
    elif not (is_own or is_away or model.is_idle(number, asker.now) or _two_others_say_so(asker, proposal)):
        raise Refused(Msg("vote.seat-is-played"))
    return playing.stand_in(state, number, stepped_away=is_own)


def _claimed(state: RoomState, match: Match, own: int, seat: int) -> Change:
    """A seat that has run out of time among friends loses, as it would have among strangers."""
    if seat not in state.overdue or state.seats[seat].bot:
        raise Refused(Msg("vote.not-overdue"))
    if any({own, seat} <= set(side) for side in match.game.options.sides(len(state.seats))):
        raise Refused(Msg("vote.own-side"))
    if state.adjourned:
        raise Refused(Msg("room.adjourned"))
    return playing.forfeit(state, seat, "time")


def _two_others_say_so(asker: CommandContext, proposal: Proposal) -> bool:
    """Two friends need not wait out the minutes for a third whose turn it is, or whose page is closed."""
    seat = asker.existing(proposal.seat)
    is_connected = asker.state.seats[seat].user in asker.model.presence.connected
    holds_up = not is_connected or seat in asker.match_in_play().game.waiting()
    return not asker.offering and holds_up and bool(voters(asker, proposal))


def _with_newcomer_for_a_bot(asker: CommandContext, state: RoomState, proposal: Proposal) -> RoomState:
    """The bots' match counts for nothing, and the next starts by itself once everybody is connected."""
    if asker.user in state.people:
        raise Refused(Msg("vote.already-seated"))
    if (
        not state.is_seeking
        or state.quick
        or any(asker.model.is_away(user, asker.now) for user in state.people)
    ):
        raise Refused(Msg("vote.not-seeking"))
    if (gone_at := newcomer_gone_at(asker.model, proposal)) is not None and asker.now >= gone_at:
        raise Refused(Msg("room.not-here"))
    if state.status == "playing":
        state = ending.ended(state, ABANDONED)
    seat = next(number for number, seat in enumerate(state.seats) if not seat.user)
    return seating.seated(state, asker.user, seat).but(quick=True)


def _seat_newcomer(asker: CommandContext, state: RoomState, proposal: Proposal) -> RoomState:
    number = asker.existing(proposal.seat)
    seat, match, user = state.seats[number], asker.model.match, asker.user
    if state.is_strict:
        raise Refused(Msg("vote.not-in-public"))
    if user in state.removed:
        raise Forbidden(Msg("room.removed"))
    if user in state.people:
        raise Refused(Msg("vote.already-seated"))
    if match and state.status == "playing":
        if state.person(user) in map(state.person, match.holders.saw_other_hands(number)):
            raise Refused(Msg("vote.two-seats"))
        if state.has_forfeited(number):
            raise Refused(Msg("vote.seat-forfeited"))
    if proposal.what == "substitute":
        asker.match_in_play()
        # A member may ask for a seat that is being played, since its holder then has a vote.
        is_played = seat.user and not seat.bot and not asker.model.is_away(seat.user, asker.now)
        if is_played and user not in state.members:
            raise Refused(Msg("vote.seat-is-played"))
        return seating.seated(state, user, number)
    # Somebody who has had a seat under their own id is not another player in a new browser.
    if not seat.user or (asker.offering and user in state.members):
        raise Refused(Msg("vote.nobodys-seat"))
    if state.person(user) not in (user, seat.user):
        raise Refused(Msg("room.seated-elsewhere"))
    return people.handed_on(state, seat.user, user).with_seat(number, Seat(user=user))
