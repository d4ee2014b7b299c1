"""A room's timers. They keep nothing but times, and fire by calling whoever can submit a command."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TypeAlias

from app.rooms.live.bot_turns import Pause, pause_before
from app.rooms.model.queries import BotTurn, TurnKey

OnBotTurn: TypeAlias = Callable[[TurnKey, int, Pause], None]


class RoomTimers:
    __slots__ = ("_bots", "_on_bot_turn", "_on_tick", "_tick", "_tick_at", "due_at")

    def __init__(self, on_tick: Callable[[], None], on_bot_turn: OnBotTurn) -> None:
        self.due_at: float | None = None  # the earliest deadline
        self._on_tick = on_tick
        self._on_bot_turn = on_bot_turn
        self._tick: asyncio.TimerHandle | None = None
        self._tick_at = 0.0
        self._bots: dict[TurnKey, asyncio.TimerHandle] = {}

    @property
    def are_running(self) -> bool:
        return self.due_at is not None or bool(self._bots)

    def fire_by(self, at: float) -> bool:
        return bool(self._bots) or (self.due_at is not None and self.due_at <= at)

    def set_tick(self, due_at: float | None, now: float) -> None:
        """A timer that will fire too soon is left alone: that costs less than setting one for each move."""
        self.due_at = due_at
        if due_at is None or (self._tick and self._tick_at <= due_at):
            return
        if self._tick:
            self._tick.cancel()
        # The extra millisecond keeps a loop that rounds down from firing before the deadline.
        self._tick = asyncio.get_running_loop().call_later(max(due_at - now, 0) + 0.001, self._fire)
        self._tick_at = due_at

    def ticks_by(self, at: float) -> bool:
        return self._tick is not None and self._tick_at <= at

    def set_bots(self, turns: Mapping[TurnKey, BotTurn], now: float) -> None:
        """A turn that goes on keeps its timer."""
        for key in self._bots.keys() - turns.keys():
            self._bots.pop(key).cancel()
        for key in turns.keys() - self._bots.keys():
            pause = pause_before(turns[key], now)
            self._bots[key] = asyncio.get_running_loop().call_later(
                pause.before, self._on_bot_turn, key, turns[key].seat, pause
            )

    def forget_bot(self, key: TurnKey) -> bool:
        """The bot has had its go. Returns whether its turn is still on, so that it needs a new timer."""
        return self._bots.pop(key, None) is not None

    def stop(self) -> None:
        self.set_bots({}, 0)
        if self._tick:
            self._tick.cancel()
        self._tick = self.due_at = None

    def _fire(self) -> None:
        self._tick = None
        self._on_tick()
