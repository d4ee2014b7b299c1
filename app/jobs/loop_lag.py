"""Measures how late the event loop is, and logs where it was when that held up the tables."""

import asyncio
import logging
import sys
import threading
import time
import traceback
from collections.abc import Callable

BEAT_SECONDS = 0.1
MOST_FRAMES = 12

log = logging.getLogger(__name__)


class LagWatch:
    """Only another thread can see what the loop is doing while it is held."""

    def __init__(self, observe: Callable[[float], None], stall_seconds: float) -> None:
        self._observe = observe
        self._stall_seconds = stall_seconds
        self._due = time.monotonic() + BEAT_SECONDS
        self._stack: list[str] = []

    async def run(self) -> None:
        """Until cancelled."""
        stopped = threading.Event()
        threading.Thread(target=self._watch, args=(threading.get_ident(), stopped), daemon=True).start()
        try:
            while True:
                self._due, self._stack = time.monotonic() + BEAT_SECONDS, []
                await asyncio.sleep(BEAT_SECONDS)
                self._observe(lag := max(time.monotonic() - self._due, 0))
                if lag >= self._stall_seconds:
                    log.warning(
                        "The tables were held up", extra={"seconds": round(lag, 3), "in": self._stack}
                    )
        finally:
            stopped.set()

    def _watch(self, loop_thread: int, stopped: threading.Event) -> None:
        while not stopped.wait(self._stall_seconds / 3):
            if not self._stack and time.monotonic() - self._due > self._stall_seconds / 2:
                self._stack = _stack_of(loop_thread)


def _stack_of(thread: int) -> list[str]:
    """The innermost call, then those of ours that led to it. Names only: a value could be a hidden card."""
    frames = traceback.walk_stack(sys._current_frames()[thread])
    calls = [f"{frame.f_globals.get('__name__')}.{frame.f_code.co_name}:{line}" for frame, line in frames]
    return [calls[0], *(call for call in calls[1:] if call.startswith("app."))][:MOST_FRAMES]
