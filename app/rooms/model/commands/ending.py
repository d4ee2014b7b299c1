"""How a match ends: by its rules, by forfeits, by agreement, or because the rules cannot go on."""

from app.engine.game import Game
from app.engine.outcome import ABANDONED, Outcome, rank_seats
from app.protocol.state import RoomState
from app.rooms.model.commands.rules import without_match
from app.rooms.model.model import Change


def outcome_of(state: RoomState, game: Game) -> Outcome | None:
    """None while the match goes on. A side that has forfeited is last, whatever a bot made of its cards."""
    if not state.forfeits:
        return game.outcome()
    sides = game.options.sides(game.players)
    forfeited = [forfeit.seat for forfeit in state.forfeits]
    standing = [side for side in sides if not set(side) & set(forfeited)]
    has_people = any(seat.user for number, seat in enumerate(state.seats) if number not in forfeited)
    if len(standing) > 1 and has_people and not game.over:
        return None
    ranks = rank_seats(sides, game.totals, game.winners, lowest_wins=game.lowest_wins, forfeited=forfeited)
    if not standing:  # everybody was on one side, so nobody wins
        ranks = tuple(rank + 1 for rank in ranks)
    return Outcome(ranks, "played" if game.over else state.forfeits[-1].reason)


def ended(state: RoomState, outcome: Outcome) -> RoomState:
    if outcome.reason == "abandoned":
        state = state.but(ended="abandoned")
    else:
        wins = {
            seat.user: state.wins.get(seat.user, 0) + (number in outcome.winners)
            for number, seat in enumerate(state.seats)
            if seat.user
        }
        state = state.but(matches=state.matches + 1, wins=state.wins | wins)
    state = _stopped(state).closing_vote("dropped")
    return state.but(
        status="over", outcome=outcome, adjourned=False, timed_out=(), low_on_time=(), overdue=()
    )


def close_broken(state: RoomState, match: str, totals: list[int] | None) -> Change | None:
    """The room offers the next match from the totals that the sheet had reached."""
    if state.status != "playing":
        # The match failed as it was dealt, and a room that starts by itself must not try for ever.
        return Change("close", not_starting(state)) if not_starting(state) != state else None
    if state.match_id != match:
        return None
    kept = tuple(totals) if totals and any(totals) else None
    return Change("close", without_match(_stopped(state)).but(ended="broken", totals=kept))


def closed_for_good(state: RoomState) -> RoomState:
    """A match in play is abandoned, and keeps its sheet."""
    state = not_starting(state).closing_vote("dropped").but(closed=True, seeking=False)
    return ended(state, ABANDONED) if state.status == "playing" else state


def not_starting(state: RoomState) -> RoomState:
    """A room that no longer starts by itself."""
    if (table := state.event) and not state.event_is_done:
        return state.but(event=table.but(direction=table.direction.but(closed=True)))
    if state.daily and not state.daily_is_done:
        return state.but(daily=state.daily.but(closed=True))
    return state.but(quick=False, rematch={})


def _stopped(state: RoomState) -> RoomState:
    """A stranger is not taken to want another match, nor is somebody who may not look in for days."""
    return state.but(unconfirmed=tuple(state.people) if state.public or state.slow else state.unconfirmed)
