"""Writing to the journals of many rooms at once, in one transaction."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import cached_property, partial

from app.protocol.entries import Entry, encode_entry
from app.protocol.writes import Write
from app.store import history_writes
from app.store.database import Connections, Database, Unavailable, within
from app.store.journal import appending
from app.store.journal.commit_queue import CommitQueue, Pending

MOST_WRITES = 100  # an entry with more, as after a long prelude, has a transaction of its own
# Seconds after which a commit counts as doubtful. SQLite cannot be interrupted, and waits five for a lock.
PATIENCE, SQLITE_PATIENCE = 4, 10


class GroupCommit:
    """On a busy loop each round trip waits for all else. So moves, which need one, have their own queue."""

    def __init__(self, database: Database, on_commit: Callable[[float, int], None] | None = None) -> None:
        """`on_commit` is told how many seconds each commit took, and how many entries it stored."""
        self._database = database
        self._on_commit = on_commit
        write = partial(self._write, database.for_journal)
        self._moves = CommitQueue(write)
        self._others = self._moves if database.is_sqlite else CommitQueue(write)
        self._apart: set[asyncio.Task[None]] = set()

    def append(
        self, room: int, seq: int, entry: Entry, writes: Sequence[Write] = (), due_at: float | None = None
    ) -> Awaitable[bool]:
        """True once committed; false if another process wrote this `seq` first."""
        pending = Pending(room, seq, encode_entry(entry).decode(), due_at, writes, self._loop.create_future())
        if len(writes) > MOST_WRITES:
            self._apart.add(task := asyncio.create_task(self._write(self._database, [pending])))
            task.add_done_callback(self._apart.discard)
        elif writes and not all(isinstance(write, appending.DealEnd) for write in writes):
            self._others.add(pending)
        else:
            self._moves.add(pending)
        return pending.stored

    def expect(self, rooms: int) -> None:
        self._moves.expect(rooms)

    async def drain(self) -> None:
        await asyncio.gather(*filter(None, [self._moves.writer, self._others.writer, *self._apart]))

    @cached_property
    def _loop(self) -> asyncio.AbstractEventLoop:
        return asyncio.get_running_loop()  # which makes a system call each time

    async def _write(self, pools: Connections, batch: list[Pending]) -> None:
        try:
            won = await self._commit(pools, batch)
        except Unavailable as error:
            for pending in batch:
                pending.finish(Unavailable(str(error)))
        except Exception as error:
            if len(batch) == 1:
                batch[0].finish(error)
                return
            for pending in batch:  # one room's fault must not fail the others
                await self._write(pools, [pending])
        else:
            for pending in batch:
                pending.finish(pending.room in won)

    async def _commit(self, pools: Connections, batch: list[Pending]) -> set[int]:
        """Returns the rooms whose entries were new."""
        began = time.monotonic()
        async with within(SQLITE_PATIENCE if self._database.is_sqlite else PATIENCE):
            won = await self._store(pools, batch)
        if self._on_commit:
            self._on_commit(time.monotonic() - began, len(won))
        return won

    async def _store(self, pools: Connections, batch: list[Pending]) -> set[int]:
        """In one statement where that can be done, and else in a transaction."""
        entries = [(one.room, one.seq, one.entry, one.due_at) for one in batch]
        writes = [(one.room, write) for one in batch for write in one.writes]
        ends = [(room, write) for room, write in writes if isinstance(write, appending.DealEnd)]
        if not writes:
            async with pools.write_once() as connection:
                return await appending.append(connection, entries)
        if len(writes) == len(ends) <= history_writes.AT_ONCE and not self._database.is_sqlite:
            async with pools.write_once() as connection:
                return await appending.append_with_deal_ends(connection, entries, ends)
        async with pools.write() as connection:
            won = await appending.append(connection, entries)
            await history_writes.apply_all(connection, (write for write in writes if write[0] in won))
        return won
