"""A room's house rules."""

from random import Random
from typing import Any

from app.core.codes import new_code
from app.core.errors import Malformed
from app.core.messages import Msg, Refused
from app.engine.clock import Bank
from app.games import find_game
from app.protocol.commands import HouseRules
from app.protocol.state import DAY, RoomState, SavedRules, Seat
from app.rooms.model.commands.context import CommandContext
from app.texts.typed import clean_link, clean_room_name


def new_room(owner: str, rules: HouseRules, random: Random, seat: int = 0) -> RoomState:
    state = preview(rules).but(code=new_code(random), seed=new_seed(random), host=owner, owner=owner)
    return state.with_seat(seat, Seat(user=owner))


def preview(rules: HouseRules) -> RoomState:
    """An empty room under these rules, or `Refused` with the reason."""
    return _under(rules, RoomState(code="", host="", game="", options={}, seats=(), members=(), seed=""))


def new_seed(random: Random) -> str:
    return random.randbytes(32).hex()


def configure(context: CommandContext, rules: HouseRules) -> RoomState:
    context.must_be_host()
    before = context.between_matches()
    state = _under(rules, before)
    if state.public != before.public:
        context.must_be_owner()  # it decides who sees the room's matches
    if state.public and not before.public:  # strangers learn nothing of what went before
        state = state.but(public_since=context.now, matches=0, wins={}, pinned=None)
    # Whoever asked for a rematch asked for one by the old rules, and a stranger sat down to the old game.
    strangers = state.people if before.public and state.game != before.game else ()
    # A slow match may start while they are out, so nobody is held to rules that they have not seen.
    unaware = [user for user in state.people if user != context.user] if state.slow else ()
    changed = _terms(state) != _terms(before)
    unconfirmed = tuple(
        dict.fromkeys((*state.unconfirmed, *state.rematch, *strangers, *(unaware if changed else ())))
    )
    return without_match(state).but(unconfirmed=unconfirmed, rematch={}, ended=None)


def pin(context: CommandContext, url: str | None) -> RoomState:
    """Strangers are never handed a link to tap."""
    context.must_be_host()
    context.must_not_be_daily()
    if context.state.public:
        raise Refused(Msg("room.no-public-links"))
    return context.state.but(pinned=None if url is None else clean_link(url))


def without_match(state: RoomState) -> RoomState:
    return state.but(
        status="waiting",
        match=None,
        outcome=None,
        forfeits=(),
        time_outs=(),
        timed_out=(),
        low_on_time=(),
        overdue=(),
        adjourned=False,
        summary=None,
        skipping=False,
        proposal=None,
        decision=None,
    )


def unseated_by(state: RoomState, players: int) -> list[str]:
    """Who would lose their seat at a table of this size."""
    kept = {seat.user for seat in _resized(state.seats, players)}
    return [user for user in state.people if user not in kept]


def _terms(state: RoomState) -> tuple[object, ...]:
    return state.game, state.options, len(state.seats), state.public, state.slow, state.clock


def _under(rules: HouseRules, state: RoomState) -> RoomState:
    given = rules.model_fields_set
    state = _with_game(rules, state)
    state = state.but(**{name: getattr(rules, name) for name in given & {"public", "pace", "hints"}})
    if "name" in given:
        state = state.but(name=clean_room_name(rules.name) if rules.name and rules.name.strip() else None)
    state = _with_time_limit(rules, state).but(stacked=None, quick=False, seeking=False)
    if not state.slow:
        return state.but(automatic={})
    listing = find_game(state.game)
    if listing.is_real_time(listing.options.resolve(state.options)):
        raise Refused(Msg("room.too-quick-for-slow"))
    return state.but(away={})


def _with_game(rules: HouseRules, state: RoomState) -> RoomState:
    given = rules.model_fields_set
    listing = find_game(rules.game or state.game)
    saved = state.saved_rules | {state.game: SavedRules(len(state.seats), state.options)}
    earlier = saved.pop(listing.id, None)
    saved.pop("", None)
    options = listing.options.resolve(
        rules.options if "options" in given else _still_valid(listing.id, earlier)
    )
    players = rules.players
    if players is None:
        counts = options.seat_counts() or list(options.seats)
        # The size at which the room last played this game, unless that would unseat somebody.
        wanted = [earlier.players] if earlier and earlier.players >= len(state.people) else []
        fitting = [count for count in (*wanted, len(state.seats)) if count in counts]
        players = fitting[0] if fitting else listing.default_players(counts)
    options.check(players)
    same_table = listing.id == state.game and players == len(state.seats)
    totals = rules.totals if "totals" in given or not same_table else state.totals
    if totals is not None:
        options.check_totals(players, totals)
    return state.but(
        game=listing.id,
        options=options.listed(),
        saved_rules=saved,
        seats=_resized(state.seats, players),
        totals=tuple(totals) if totals and any(totals) else None,
    )


def _still_valid(game: str, rules: SavedRules | None) -> dict[str, Any]:
    """A correction may have ruled out what was saved, and that must not keep a room from the game."""
    try:
        return find_game(game).options.resolve(rules.options).listed() if rules else {}
    except Refused:
        return {}


def _with_time_limit(rules: HouseRules, state: RoomState) -> RoomState:
    """Choosing one kind of limit takes the other away."""
    given = rules.model_fields_set
    if rules.clock and rules.bank:
        raise Refused(Msg("room.clock-or-bank"))
    if "slow" in given and rules.slow != state.slow:  # neither's limits suit the other
        state = state.but(slow=rules.slow, clock=None, bank=None)
    if state.slow and rules.bank:
        raise Refused(Msg("room.slow-bank"))
    if not state.slow and (rules.clock or 0) > DAY:
        raise Malformed(Msg("input.wrong", name="clock", cause=Msg("room.clock-over-a-day")))
    clock = rules.clock if "clock" in given or rules.bank else state.clock
    bank = None if "bank" in given or rules.clock else state.bank
    if rule := rules.bank:
        bank = Bank(rule.seconds, rule.increment, rule.byoyomi, max(rule.periods, 1) if rule.byoyomi else 0)
    return state.but(clock=state.strict_clock if state.public and not (clock or bank) else clock, bank=bank)


def _resized(seats: tuple[Seat, ...], players: int) -> tuple[Seat, ...]:
    """A smaller table loses its free seats first, then its bots, then its last people."""
    keep = sorted(range(len(seats)), key=lambda number: (not seats[number].user, not seats[number].bot))
    kept = [seats[number] for number in sorted(keep[:players])]
    return (*kept, *[Seat()] * (players - len(kept)))
