"""Entries that wait for a commit, and how they are gathered into batches."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from app.protocol.writes import Write

BATCH = 500

# A commit costs about as much as a few moves, so a busy process lets a small batch fill for a moment.
FULL_ENOUGH = 100
LINGER_PER_ROOM = 0.00006
LONGEST_LINGER = 0.015
QUIET_SECONDS = 0.001


class Pending(Struct):
    room: int
    seq: int
    entry: str
    due_at: float | None
    writes: Sequence[Write]  # stored with the entry or not at all
    stored: asyncio.Future[bool]

    def finish(self, outcome: bool | Exception) -> None:
        if self.stored.cancelled():
            return
        if isinstance(outcome, Exception):
            self.stored.set_exception(outcome)
        else:
            self.stored.set_result(outcome)


class CommitQueue:
    """It writes one batch at a time."""

    def __init__(self, write: Callable[[list[Pending]], Awaitable[None]]) -> None:
        self.writer: asyncio.Task[None] | None = None
        self._write = write
        self._pending: list[Pending] = []
        self._linger = 0.0

    def add(self, pending: Pending) -> None:
        self._pending.append(pending)
        if self.writer is None:
            self.writer = asyncio.create_task(self._write_all())

    def expect(self, rooms: int) -> None:
        """With more rooms at play, more entries are worth waiting for."""
        self._linger = round(min(rooms * LINGER_PER_ROOM, LONGEST_LINGER), 3)

    async def _write_all(self) -> None:
        try:
            while self._pending:
                if self._linger:
                    await self._let_fill()
                await self._write(self._next_batch())
        finally:
            self.writer = None

    async def _let_fill(self) -> None:
        """For the usual time, and then for as long as entries keep coming."""
        ends, seconds, had = time.monotonic() + LONGEST_LINGER, self._linger, 0
        while had < len(self._pending) < FULL_ENOUGH and time.monotonic() < ends:
            had = len(self._pending)
            await asyncio.sleep(seconds)
            seconds = QUIET_SECONDS

    def _next_batch(self) -> list[Pending]:
        """One entry a room, in room order: processes that insert in the same order cannot deadlock."""
        batch: dict[int, Pending] = {}
        waiting, self._pending = self._pending, []
        for pending in waiting:
            if pending.room in batch or len(batch) == BATCH:
                self._pending.append(pending)
            else:
                batch[pending.room] = pending
        return [batch[room] for room in sorted(batch)]
