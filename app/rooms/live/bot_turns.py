"""Asking bots for their moves."""

import asyncio
import logging
import random
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from app.engine import Level, Sight
from app.rooms.model import delays, playing
from app.rooms.model.match import Match

if TYPE_CHECKING:
    from app.rooms.live.room import Room

log = logging.getLogger(__name__)


class Pause(NamedTuple):
    """An expert thinks during its pause, not after it, so the pause does not show how hard its choice was."""

    before: float
    thinking: float = 0


class BotSeats:
    def __init__(self, room: "Room") -> None:
        self._room = room
        self._declined: dict[int, int] = {}  # by seat, the position in which its bot chose not to move

    def may_move(self, match: Match, seat: int) -> bool:
        return seat in match.game.legal() and self._declined.get(seat) != match.changed_at

    def pause(self, match: Match, seat: int, level: Level, watching: float) -> Pause:
        pace = self._room.ledger.state.pace
        if match.game.moment:
            return Pause(delays.reacting(match.game.moment, level, pace))
        seconds = delays.thinking(pace, again=match.moved_at.get(seat) == match.changed_at)
        return Pause(watching, seconds) if level == "expert" else Pause(watching + seconds)

    async def move(self, seat: int, thinking: float) -> None:
        room, loop = self._room, asyncio.get_running_loop()
        until = loop.time() + thinking
        async with room.lock:
            await room.settle()
            seats, match, seen = room.ledger.state.seats, room.ledger.match, room.ledger.seq
            if not match or seat not in match.game.legal() or not (level := seats[seat].bot):
                return
            position = match.changed_at
            sight: Sight[Any] = match.onlooker.sight(seat)
        move = await self._choose(_without_gambles(sight) if seats[seat].user else sight, level)
        if move is None:
            self._declined[seat] = position
            return
        await asyncio.sleep(until - loop.time())
        await room.submit(partial(playing.move_for_bot, seat=seat, move=move, seen=seen))

    async def _choose(self, sight: Sight[Any], level: Level) -> str | None:
        """A table is never left waiting for a bot that fails."""
        try:
            move = await self._room.services.bots.choose(sight, level)
        except Exception:
            log.exception("A bot failed", extra={"bot": level, "game": sight.game})
            move = None
        if move in sight.legal:
            return move
        return random.choice(sight.legal) if sight.legal and sight.seat in sight.turn["waiting"] else None


def _without_gambles(sight: Sight[Any]) -> Sight[Any]:
    """A stand-in makes no move that its owner would have been asked to confirm."""
    verbs = sight.table["layout"]["verbs"]
    legal = [move for move in sight.legal if not verbs[move.split(" ")[0]].get("confirm")]
    return replace(sight, turn=sight.turn | {"legal": legal or sight.legal})
