"""How long a bot pauses, and how it is asked for its move. A pause never depends on a hidden card."""

import logging
import random
from typing import NamedTuple

from app.bots.pool import Pool
from app.bots.repeatable import choose_repeatably
from app.rooms.model import delays
from app.rooms.model.queries import BotTurn, BotView

SKIPPED_SECONDS = 0.02  # between moves that nobody waits to see, so that other tables have their turn

log = logging.getLogger(__name__)


class Pause(NamedTuple):
    """An expert thinks during its pause, not after it, so the pause does not show how hard its choice was."""

    before: float
    thinking: float = 0
    is_flat_out: bool = False  # such bots queue, or one guest's tables of them could fill the process


def pause_before(turn: BotTurn, now: float) -> Pause:
    if turn.is_skipped:
        return Pause(SKIPPED_SECONDS, is_flat_out=True)
    if turn.pace == "instant" or turn.is_late:
        return Pause(0, is_flat_out=not turn.is_late)
    if turn.moment:
        slowness = (1.5 if turn.level == "easy" else 1) * random.uniform(0.7, 1.4)
        return Pause(delays.LAG_CAP + turn.moment.reaction / 1000 * slowness * delays.REACTIONS[turn.pace])
    watching = max(turn.ready_at - now, 0)
    is_quick = turn.again or turn.is_answer
    seconds = random.uniform(*((0.35, 0.6) if is_quick else (0.8, 1.4))) * delays.PAUSES[turn.pace]
    return Pause(watching, seconds) if turn.searches else Pause(watching + seconds)


async def choose_move(pool: Pool, view: BotView) -> str | None:
    """A table is never left waiting for a bot that fails."""
    sight = view.sight
    try:
        if view.is_repeatable:
            move = choose_repeatably(sight, view.level)
        else:
            move = await pool.choose(sight, view.level)
    except Exception:
        log.exception("A bot failed", extra={"bot": view.level, "game": sight.game})
        move = None
    if move in sight.legal:
        return move
    return random.choice(sight.legal) if sight.legal and sight.seat in sight.turn["waiting"] else None
