"""An event's table: a room that starts by itself, takes the organiser's orders, and reports a result."""

from app.engine.game import Game
from app.engine.outcome import ABANDONED, rank_seats
from app.engine.sheet import deal_scores
from app.protocol.state import Forfeit, RoomState, Seat
from app.protocol.tables import Direction, EventTable, TableResult
from app.rooms.model.commands import ending, starting
from app.rooms.model.model import Change, RoomModel


def starts_by(model: RoomModel, table: EventTable) -> float | None:
    """When it starts without those who have not come. None while it cannot be told who has."""
    site, known_since = model.site, model.site.presence_known_since
    # A room that has just been loaded has not yet heard who is with other processes.
    heard_at = model.presence.loaded_at + site.timings.roll_call
    if table.closing:
        return heard_at
    if known_since is None:
        return None
    planned = table.starts_by + table.direction.added_seconds + site.downtime - model.state.downtime
    return max(planned, heard_at, known_since + site.timings.away)


def start(model: RoomModel, table: EventTable, now: float) -> Change:
    """With everybody, or else with the no-shows' seats forfeited or given to bots."""
    state, presence = model.state, model.presence
    since = now - model.site.timings.away  # somebody whose page is reloading has come
    no_shows = tuple(
        number
        for number, seat in enumerate(state.seats)
        if seat.is_free
        or (seat.user and not state.slow and not presence.has_been_here_since(seat.user, since))
    )
    if table.closing:
        known_since = model.site.presence_known_since
        no_shows = no_shows if known_since is not None and known_since <= since else ()
        table = table.but(no_shows=no_shows, direction=table.direction.but(closed=True))
        return Change("close", state.but(event=table))
    state = state.but(event=table.but(no_shows=no_shows))
    if no_shows and all(number in no_shows or not seat.user for number, seat in enumerate(state.seats)):
        return Change("close", state)
    if table.bots_replace_no_shows:
        seats = (
            Seat(bot="normal") if number in no_shows else seat for number, seat in enumerate(state.seats)
        )
        late = tuple((number, user) for number in no_shows if (user := state.seats[number].user))
        table = table.but(no_shows=no_shows, latecomers=late)
        return starting.begin(model, state.but(seats=tuple(seats), event=table), now)
    state = starting.begin(model, state, now).state
    for number in no_shows:
        state = state.with_seat(number, Seat(state.seats[number].user, "normal"))
    return Change("start", state.but(forfeits=tuple(Forfeit(number, "forfeit") for number in no_shows)))


def directed(state: RoomState, direction: Direction) -> RoomState:
    """The same state comes back if these orders are no news."""
    if not (table := state.event) or state.event_is_done or not direction.follows(table.direction):
        return state
    if direction.closed and state.status == "waiting":
        state = state.but(event=table.but(direction=direction.but(closed=False), closing=True))
    else:
        state = state.but(event=table.but(direction=direction))
    for seat, _, user in direction.replacements[len(table.direction.replacements) :]:
        state = _taken_over(state, seat, user).unrated()
    return ending.ended(state, ABANDONED) if direction.closed and state.status == "playing" else state


def with_latecomer(state: RoomState, user: str) -> RoomState:
    """A bot gives up the seat that it has kept for them."""
    kept = state.event.latecomers if state.event and state.status == "playing" else ()
    seat = next((seat for seat, late in kept if state.person(late) == user), None)
    return state if seat is None else _taken_over(state, seat, user)


def _taken_over(state: RoomState, seat: int, user: str) -> RoomState:
    """Nothing that was held against the seat is held against them."""
    if not (table := state.event) or user in state.people:
        return state
    return state.with_seat(seat, Seat(user=user)).but(
        event=table.but(
            no_shows=tuple(other for other in table.no_shows if other != seat),
            latecomers=tuple(kept for kept in table.latecomers if kept[0] != seat),
        ),
        forfeits=tuple(forfeit for forfeit in state.forfeits if forfeit.seat != seat),
        time_outs=tuple(other for other in state.time_outs if other != seat),
    )


def result(state: RoomState, table: EventTable, game: Game | None) -> TableResult:
    """Of a table that is done. `game` is None if it never began, or broke."""
    closed, outcome = table.direction.closed, state.outcome
    if game is None or outcome is None:
        return TableResult(absent=() if state.last_start else table.no_shows, closed=closed)
    sides, forfeited = game.options.sides(game.players), [forfeit.seat for forfeit in state.forfeits]
    ranks = outcome.ranks
    if closed and not ranks:
        ranks = rank_seats(sides, game.totals, (), lowest_wins=game.lowest_wins, forfeited=forfeited)
    unranked = {*table.no_shows, *(seat for side in sides if set(side) & set(forfeited) for seat in side)}
    gone = {*table.no_shows, *(forfeit.seat for forfeit in state.forfeits if forfeit.reason == "forfeit")}
    finished = game.deals if outcome.reason == "played" else game.deals - 1
    return TableResult(
        match=state.match_id,
        ranks=tuple(None if seat in unranked else rank for seat, rank in enumerate(ranks)),
        absent=tuple(sorted(gone)),
        totals=tuple(game.totals),
        deals=tuple(
            deal_scores(game.sheet, deal, game.players)
            for deal in range(1, finished + 1)
            if table.is_duplicate
        ),
        lowest_wins=game.lowest_wins,
        closed=closed,
    )
