"""A try at the daily deal: a room for one person, which starts by itself and reports their scores."""

from app.engine.game import Game
from app.engine.outcome import ABANDONED
from app.engine.sheet import deal_scores
from app.protocol.state import RoomState
from app.protocol.writes import TryDone
from app.rooms.model.commands import ending

SEAT = 0  # the person's


def closed(state: RoomState) -> RoomState:
    """The same state comes back if the try has ended anyway."""
    if not state.daily or state.daily_is_done:
        return state
    state = state.but(daily=state.daily.but(closed=True))
    return ending.ended(state, ABANDONED) if state.status == "playing" else state


def result(state: RoomState, game: Game | None) -> TryDone:
    """Giving up earns no score, or it would pay where the lowest wins. `game` is None if it broke."""
    if not (game and state.outcome and state.outcome.reason == "played") or state.forfeits:
        return TryDone(state.match_id, None)
    by_deal = (deal_scores(game.sheet, deal, game.players) for deal in range(1, game.deals + 1))
    return TryDone(state.match_id, tuple(scores[SEAT] for scores in by_deal))
