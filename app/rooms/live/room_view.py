"""A frame's `room`. It is built field by field, since the state holds seeds."""

from collections.abc import Mapping

from app.bots import levels
from app.bots.experts import expert_for
from app.core.faces import bot_at
from app.core.messages import Refused
from app.engine import Level
from app.engine.shuffles import commitment
from app.games import all_games, find_game
from app.protocol.frames import Evening, EventView, Fairness, Holder, Person, ProposalView, Result, RoomView
from app.protocol.state import Proposal, RoomState
from app.rooms.model.commands.starting import EVENING, all_willing, fixed_dealer, would_be_rated
from app.rooms.model.model import RoomModel


def room_view(
    model: RoomModel, names: Mapping[str, str], now: float, faces: Mapping[str, str] = {}
) -> RoomView:
    state, setup = model.state, model.state.match
    sides, bot_levels, coached = _from_the_rules(state)
    dealer = fixed_dealer(state)
    # Those who come back next week are not shown last week's tally as tonight's.
    is_tonight = state.status == "playing" or now - state.last_start <= EVENING
    return RoomView(
        code=state.code,
        name=state.name,
        host=state.host,
        owner=state.owner,
        game=state.game,
        options=state.options,
        public=state.public,
        in_club=state.club is not None,
        event=_event(state),
        daily=state.daily.day if state.daily else None,
        rated=setup.rated if setup and state.status == "playing" else _next_is_rated(model),
        quick=state.quick,
        seeking=state.is_seeking,
        pinned=state.pinned,
        clock=state.clock,
        bank=state.bank,
        slow=state.slow,
        pace=state.pace,
        hints=state.hints,
        allows_hints=state.allows_hints,
        totals=state.totals,
        sides=sides,
        levels=bot_levels,
        coached=coached,
        shuffled=state.game not in all_games() or find_game(state.game).has_cards,
        next_black=None if dealer is None else 1 - dealer,
        seats=[Holder(seat.user, seat.user and names.get(seat.user), seat.bot) for seat in state.seats],
        members=[Person(user, names.get(user), faces.get(user)) for user in state.members],
        removed=[Person(user, names.get(user), faces.get(user)) for user in state.removed],
        names={user: names.get(user) for user in users_in(state)},
        faces={user: faces[user] for user in users_in(state) if user in faces},
        bots=[bot_at(seat, state.first_bot) for seat in range(len(state.seats))],
        away=list(state.away),
        adjourned=state.adjourned,
        skipping=state.skipping,
        ended=state.ended,
        result=_result(model, names),
        forfeits=state.forfeits,
        time_outs=[state.time_outs.count(seat) for seat in range(len(state.seats))],
        timed_out=list(state.timed_out),
        overdue=list(state.overdue),
        proposal=_proposal(state.proposal) if state.proposal else None,
        decision=state.decision,
        rematch=list(state.rematch),
        unconfirmed=[user for user in state.people if state.public and user in state.unconfirmed],
        evening=Evening(state.matches, state.wins) if is_tonight else Evening(0, {}),
        fairness=Fairness(
            match=commitment(bytes.fromhex(setup.seed)) if setup else None,
            next=commitment(bytes.fromhex(state.seed)),
            added=list(state.entropy),
        ),
    )


def users_in(state: RoomState) -> list[str]:
    """Everybody whom `room` mentions, members first."""
    users: list[str | None] = [*state.members, state.host, state.owner, *state.wins, *state.removed]
    if asked := state.proposal:
        users += [asked.by, *asked.voters]
    if decided := state.decision:
        users += [decided.by, decided.declined_by]
    return [user for user in dict.fromkeys(users) if user]


def holder_view(state: RoomState, user: str | None, bot: Level | None, names: Mapping[str, str]) -> Holder:
    """For somebody who has played in this match, by the id that the room knows them by now."""
    person = user and state.person(user)
    return Holder(person, person and names.get(person), bot)


def _next_is_rated(model: RoomModel) -> bool:
    """A friendly slow match may start without somebody's tap, and is then not rated."""
    state = model.state
    return would_be_rated(state) and (state.is_strict or not state.slow or all_willing(model, state))


def _event(state: RoomState) -> EventView | None:
    if not (table := state.event):
        return None
    return EventView(
        table.event,
        table.round,
        table.number,
        table.is_duplicate,
        state.event_is_done,
        table.direction.closed,
        table.no_shows,
    )


def _proposal(asked: Proposal) -> ProposalView:
    return ProposalView(asked.id, asked.what, asked.by, asked.seat, asked.voters, asked.agreed)


def _result(model: RoomModel, names: Mapping[str, str]) -> Result | None:
    state, match = model.state, model.match
    if not (match and state.match and state.outcome):
        return None
    seats = []
    for number, seat in enumerate(match.holders.seats):
        # A deleted account has left its seat, but a forfeit is still its own and not a bot's.
        user = seat.user or (match.holders.by_seat[number][0].user if state.has_forfeited(number) else None)
        seats.append(holder_view(state, user, None if user else seat.bot, names))
    outcome = state.outcome
    return Result(
        outcome.reason, outcome.winners, outcome.ranks, state.match.rated and not state.ended, seats
    )


def _from_the_rules(state: RoomState) -> tuple[list[list[int]], tuple[Level, ...], bool]:
    players = len(state.seats)
    try:
        options = find_game(state.game).resolve(players, state.options)
    except Refused:  # house rules that a correction no longer allows; the host can still choose others
        return [[seat] for seat in range(players)], ("easy", "normal"), False
    return options.sides(players), levels(state.game, options), bool(expert_for(state.game, options))
