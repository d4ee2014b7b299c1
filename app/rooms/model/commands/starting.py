"""Starting a match, and whether it counts for ratings."""

from app.core.errors import Stale
from app.core.faces import first_bot
from app.core.messages import Msg, Refused
from app.engine import Level
from app.games import all_games, find_game
from app.protocol.state import RoomState, Seat, Setup
from app.rooms.model.commands import seating
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.commands.rules import new_seed, without_match
from app.rooms.model.model import Change, RoomModel

EVENING = 8 * 3600  # a match that starts this long after the last one begins a new tally


def start(context: CommandContext) -> Change:
    state = context.state
    if (state.public and not state.slow) or not state.is_full or context.user not in state.people:
        context.must_be_host()
    context.between_matches()
    _must_be_full(state)
    if not state.public:
        return begin(context.model, state, context.now)
    if not all_connected(context.model):
        raise Refused(Msg("room.not-connected"))
    return _ask_for_match(context, rotate=False)


def rematch(context: CommandContext, *, rotate: bool) -> Change:
    context.own_seat()
    state = context.state
    if state.status == "playing":
        raise Stale(Msg("room.rematch-begun"))
    context.between_matches()
    if not state.last_start and not (state.public and context.user in state.unconfirmed):
        raise Refused(Msg("room.no-match"))
    _must_be_full(state)
    if state.public:
        return _ask_for_match(context, rotate=rotate)
    return begin(context.model, _rotated(state) if rotate else state, context.now)


def all_connected(model: RoomModel) -> bool:
    """Or need not be, in a slow room."""
    return model.state.slow or model.presence.with_sockets.issuperset(model.state.people)


def all_willing(model: RoomModel, state: RoomState) -> bool:
    """Whether every player is connected or, in a slow room, has taken their own seat for the next match."""
    out = set(state.people) - model.presence.with_sockets
    return out.isdisjoint(state.unconfirmed) if state.slow else all_connected(model)


def all_confirmed(state: RoomState) -> bool:
    return state.is_full and not any(user in state.unconfirmed for user in state.people)


def begin_as_asked(model: RoomModel, state: RoomState, now: float) -> Change:
    """Partners change only if everybody who asked wants that."""
    return begin(model, _rotated(state) if all(state.rematch.values()) else state, now)


def with_bots(state: RoomState, level: Level) -> RoomState:
    return state.but(seats=tuple(Seat(bot=level) if seat.is_free else seat for seat in state.seats))


def would_be_rated(state: RoomState) -> bool:
    """Public or a club's, among people alone, from nothing, with honest shuffles, and with somebody to beat.

    The one other condition is `all_willing`.
    """
    if not (state.public or state.club) or state.totals or state.stacked:
        return False
    if any(seat.bot and not seat.user for seat in state.seats):
        return False
    try:
        return len(find_game(state.game).options.resolve(state.options).sides(len(state.seats))) > 1
    except Refused:  # house rules that a correction no longer allows
        return False


def begin(model: RoomModel, state: RoomState, now: float) -> Change:
    find_game(state.game).resolve(len(state.seats), state.options)
    random, stacked, table = model.site.random, state.stacked, state.event
    dealer = stacked.dealer if stacked else table.duplicate_dealer if table else fixed_dealer(state)
    entropy = {} if table and table.is_duplicate else state.entropy  # every table must have the same cards
    if daily := state.daily:
        dealer, entropy = daily.dealer, {}
    setup = Setup(
        id=random.randbytes(10).hex(),
        started_at=now,
        dealer=random.randrange(len(state.seats)) if dealer is None else dealer,
        seed=state.seed,
        entropy=tuple(entropy.get(seat.user or "", "") for seat in state.seats),
        totals=state.totals,
        decks=stacked.decks if stacked else (),
        prelude=stacked.prelude if stacked else None,
        rated=would_be_rated(state) and all_willing(model, state),
        first_bot=first_bot(daily.day if daily else state.code),
    )
    if now - state.last_start > EVENING:
        state = state.but(matches=0, wins={})
    state = without_match(state).but(
        seats=tuple(Seat(user=seat.user) if seat.user else seat for seat in state.seats),
        status="playing",
        match=setup,
        ended=None,
        quick=False,
        newcomers_at=(),
        seeking=state.seeking and len(state.people) < len(state.seats),
        downtime=model.site.downtime,
        last_start=now,
    )
    # A private match is no yes to a public one, or the host could pass through one to get it.
    unconfirmed = () if state.public else tuple(user for user in state.people if user in state.unconfirmed)
    state = state.but(
        seed=new_seed(random), entropy={}, totals=None, stacked=None, unconfirmed=unconfirmed, rematch={}
    )
    return Change("start", state)


def fixed_dealer(state: RoomState) -> int | None:
    """Of the next match, where that decides colours: a rematch changes them, and friends choose by seat."""
    listing = all_games().get(state.game)
    if not listing or not listing.rules.has_colours:
        return None
    if state.match:
        return 1 - state.match.dealer
    return None if state.is_strict else 1


def add_entropy(context: CommandContext, hex: str) -> RoomState:
    context.own_seat()
    state = context.state
    kept = {user: given for user, given in state.entropy.items() if user in state.people}
    return state.but(entropy=kept | {context.user: hex.lower()})


def _ask_for_match(context: CommandContext, *, rotate: bool) -> Change:
    """Among strangers a match waits until each has said that they will play, and is connected."""
    state = seating.confirmed(context.state, context.user)
    state = state.but(rematch=state.rematch | {context.user: rotate})
    if all_confirmed(state) and all_connected(context.model):
        return begin_as_asked(context.model, state, context.now)
    return Change("rematch", state)


def _rotated(state: RoomState) -> RoomState:
    """All but one move on a seat, so that in three matches each of four has had every partner."""
    first, *others = state.seats
    return state if state.totals else state.but(seats=(first, *others[1:], *others[:1]))


def _must_be_full(state: RoomState) -> None:
    if not state.is_full:
        raise Refused(Msg("room.seats-free"))
