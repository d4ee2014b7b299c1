"""Writing to the journals of all rooms at once, in one transaction."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from app.protocol.entries import Entry, encode_entry
from app.protocol.writes import Write
from app.store import appending, history_writes
from app.store.database import Database, Unavailable, within

BATCH = 500
MOST_WRITES = 100  # an entry with more, as after a long prelude, has a transaction of its own
# Seconds after which a commit counts as doubtful. SQLite cannot be interrupted, and waits five for a lock.
PATIENCE, SQLITE_PATIENCE = 4, 10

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


class GroupCommit:
    def __init__(self, database: Database, on_commit: Callable[[float, int], None] | None = None) -> None:
        """`on_commit` is told how many seconds each commit took, and how many entries it stored."""
        self._database = database
        self._on_commit = on_commit
        self._pending: list[Pending] = []
        self._writer: asyncio.Task[None] | None = None
        self._apart: set[asyncio.Task[None]] = set()
        self._linger = 0.0

    def append(
        self, room: int, seq: int, entry: Entry, writes: Sequence[Write] = (), due_at: float | None = None
    ) -> Awaitable[bool]:
        """True once committed; false if another process wrote this `seq` first."""
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        stored = self._writer.get_loop().create_future()  # `get_running_loop` makes a system call
        pending = Pending(room, seq, encode_entry(entry).decode(), due_at, writes, stored)
        if len(writes) > MOST_WRITES:
            self._apart.add(task := asyncio.create_task(self._write([pending])))
            task.add_done_callback(self._apart.discard)
        else:
            self._pending.append(pending)
        return stored

    def expect(self, rooms: int) -> None:
        """With more rooms at play, more entries are worth waiting for."""
        self._linger = round(min(rooms * LINGER_PER_ROOM, LONGEST_LINGER), 3)

    async def drain(self) -> None:
        await asyncio.gather(*filter(None, [self._writer, *self._apart]))

    async def _write_all(self) -> None:
        try:
            while self._pending:
                if self._linger:
                    await self._let_fill()
                await self._write(self._next_batch())
        finally:
            self._writer = None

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

    async def _write(self, batch: list[Pending]) -> None:
        try:
            won = await self._commit(batch)
        except Unavailable as error:
            for pending in batch:
                pending.finish(Unavailable(str(error)))
        except Exception as error:
            if len(batch) == 1:
                batch[0].finish(error)
                return
            for pending in batch:  # one room's fault must not fail the others
                await self._write([pending])
        else:
            for pending in batch:
                pending.finish(pending.room in won)

    async def _commit(self, batch: list[Pending]) -> set[int]:
        """Returns the rooms whose entries were new."""
        began = time.monotonic()
        async with within(SQLITE_PATIENCE if self._database.is_sqlite else PATIENCE):
            won = await self._store(batch)
        if self._on_commit:
            self._on_commit(time.monotonic() - began, len(won))
        return won

    async def _store(self, batch: list[Pending]) -> set[int]:
        """In one statement where it can be: on a busy loop, each round trip waits for all else."""
        database = self._database
        pools = database if len(batch[0].writes) > MOST_WRITES else database.for_moves
        entries = [(one.room, one.seq, one.entry, one.due_at) for one in batch]
        writes = [(one.room, write) for one in batch for write in one.writes]
        ends = [(room, write) for room, write in writes if isinstance(write, appending.DealEnd)]
        if not writes:
            async with pools.write_once() as connection:
                return await appending.append(connection, entries)
        if len(writes) == len(ends) <= history_writes.AT_ONCE and not database.is_sqlite:
            async with pools.write_once() as connection:
                return await appending.append_with_deal_ends(connection, entries, ends)
        async with pools.write() as connection:
            won = await appending.append(connection, entries)
            await history_writes.apply_all(connection, (write for write in writes if write[0] in won))
        return won
