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
    if known_since is None:
        return None
    planned = table.starts_by + table.direction.added_seconds + site.downtime - model.state.downtime
    # A room that has just been loaded has not yet heard who is with other processes.
    return max(planned, model.presence.loaded_at + site.timings.roll_call, known_since + site.timings.away)


def start(model: RoomModel, table: EventTable, now: float) -> Change:
    """With everybody, or else with the no-shows' seats forfeited or given to bots."""
    state, presence = model.state, model.presence
    since = now - model.site.timings.away  # somebody whose page is reloading has come
    no_shows = tuple(
        number
        for number, seat in enumerate(state.seats)
        if seat.is_free or (seat.user and not presence.has_been_here_since(seat.user, since))
    )
    state = state.but(event=table.but(no_shows=no_shows))
    if no_shows and all(number in no_shows or not seat.user for number, seat in enumerate(state.seats)):
        return Change("close", state)
    if table.bots_replace_no_shows:
        seats = (
            Seat(bot="normal") if number in no_shows else seat for number, seat in enumerate(state.seats)
        )
        return starting.begin(model, state.but(seats=tuple(seats)), now)
    state = starting.begin(model, state, now).state
    for number in no_shows:
        state = state.with_seat(number, Seat(state.seats[number].user, "normal"))
    return Change("start", state.but(forfeits=tuple(Forfeit(number, "forfeit") for number in no_shows)))


def directed(state: RoomState, direction: Direction) -> RoomState:
    """The same state comes back if these orders are no news."""
    if not (table := state.event) or state.event_is_done or not direction.follows(table.direction):
        return state
    for seat, _, user in direction.replacements[len(table.direction.replacements) :]:
        if user not in state.people and not state.has_forfeited(seat):
            state = state.with_seat(seat, Seat(user=user))
    state = state.but(event=table.but(direction=direction))
    return ending.ended(state, ABANDONED) if direction.closed and state.status == "playing" else state


def result(state: RoomState, table: EventTable, game: Game | None) -> TableResult:
    """Of a table that is done. `game` is None if it never began, or broke."""
    closed, outcome = table.direction.closed, state.outcome
    if game is None or outcome is None:
        nobody_came = table.no_shows and not state.last_start
        return TableResult(
            ranks=(None,) * len(state.seats) if nobody_came else (), absent=table.no_shows, closed=closed
        )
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
