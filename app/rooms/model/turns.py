"""Whose turn it is, and the moves that a slow room makes for a player who wants that.

That somebody had no choice is a fact about their hand. So an automatic move looks like any other, comes after
a pause like those that its player takes over real choices, and nobody is shown whether that player is there.
"""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from app.protocol.state import LONGEST_SLOW_CLOCK, RoomState
from app.rooms.model.match import Match
from app.rooms.model.model import RoomModel

# In seconds.
OPEN_PAUSE = 1.5  # where there is nothing to hide, or nobody to hide it from
SHORTEST_PAUSE = 60  # for somebody whose own pauses are not known yet
LONGEST_PAUSE = 2 * 3600
ENOUGH_PAUSES = 3


class AutomaticMove(NamedTuple):
    at: float
    move: str
    is_forced: bool


def awaited(model: RoomModel) -> tuple[int, ...]:
    """The seats of the people who have to move. It tells of forced moves, so each learns only their own."""
    state, match = model.state, model.match
    if not match or not state.is_running:
        return ()
    seats = tuple(match.clocks.turn_starts)
    if not (match.has_bots or state.timed_out or state.automatic):
        return seats
    forced = {seat for seat, move in automatic_moves(model) if move.is_forced}
    return tuple(
        seat for seat in seats if not state.seats[seat].bot and seat not in (*state.timed_out, *forced)
    )


def unseen(state: RoomState) -> frozenset[str]:
    """Those whose coming and going is not shown: a move made while they are out would be a forced one."""
    return frozenset(state.automatic if state.slow and state.status == "playing" else ())


def automatic_moves(model: RoomModel) -> Iterator[tuple[int, AutomaticMove]]:
    state, match = model.state, model.match
    if not (match and state.slow and state.automatic and state.is_running) or state.summary:
        return
    if state.proposal and state.proposal.what == "takeback" and not state.is_strict:
        return  # as bots do, they wait for the answer
    for seat, deadline in match.clocks.deadlines().items():
        holder = state.seats[seat]
        if not holder.bot and (move := _automatic_move(state, match, seat)):
            yield seat, move._replace(at=min(move.at, deadline - 0.001))


def _automatic_move(state: RoomState, match: Match, seat: int) -> AutomaticMove | None:
    game, wanted = match.game, state.automatic.get(state.seats[seat].user or "")
    legal = game.legal().get(seat, []) if wanted else []
    is_forced = len(legal) == 1 and not game.is_gamble(legal[0])
    move = next(filter(game.is_pass, legal), None) if wanted == "passes" else None
    if not (is_forced or move):
        return None
    longest = min(LONGEST_PAUSE, (state.clock or LONGEST_SLOW_CLOCK) / 4)
    if is_forced and (len(state.people) == 1 or not game.has_secrets(seat)):
        pause = min(OPEN_PAUSE, longest)
    else:
        # A pass that comes at the same time whatever its player holds tells nothing at all.
        pause = longest / 2 if move else _pause_like_their_own(match, seat, longest)
    return AutomaticMove(max(match.stirred_at, match.ready_at) + pause, move or legal[0], is_forced)


def _pause_like_their_own(match: Match, seat: int, longest: float) -> float:
    """Drawn from the match's secret seed, so that every process agrees and no player can foresee it."""
    random = Random(f"{match.setup.seed} {len(match.moves)} {seat}")
    own = match.own_moves.pauses.get(seat, []) if match.own_moves else []
    own = [pause for pause in own if pause <= longest]
    if len(own) >= ENOUGH_PAUSES:
        return max(random.choice(own), min(OPEN_PAUSE, longest)) * random.uniform(0.7, 1.3)
    return math.exp(random.uniform(math.log(min(SHORTEST_PAUSE, longest / 10)), math.log(longest)))
