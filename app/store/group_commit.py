"""Writing to the journals of all rooms at once, in one transaction."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

import orjson
from msgspec import Struct
from sqlalchemy import text

from app.protocol.entries import Entry, encode_entry
from app.protocol.writes import Write
from app.store import history_writes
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

# Rows go to the database as one JSON array of arrays, which is far cheaper to send than as many parameters.
_ROWS = {
    "postgresql": "SELECT CAST(item->>0 AS bigint) AS room, CAST(item->>1 AS integer) AS number,"
    " item->>2 AS entry, CAST(item->>3 AS double precision) AS due_at"
    " FROM jsonb_array_elements(CAST(:rows AS jsonb)) AS item",
    "sqlite": "SELECT json_extract(value, '$[0]') AS room, json_extract(value, '$[1]') AS number,"
    " json_extract(value, '$[2]') AS entry, json_extract(value, '$[3]') AS due_at FROM json_each(:rows)",
}
# An entry that has been packed no longer conflicts, so any later one refuses its `seq` too.
_INSERT = {
    dialect: text(
        f"INSERT INTO journal (room_id, seq, entry, due_at) SELECT * FROM ({rows}) AS batch"
        " WHERE (SELECT seq FROM journal WHERE room_id = room AND seq > number ORDER BY seq LIMIT 1) IS NULL"
        " ON CONFLICT DO NOTHING RETURNING room_id"
    )
    for dialect, rows in _ROWS.items()
}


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
        database, began = self._database, time.monotonic()
        rows = {"rows": orjson.dumps([(one.room, one.seq, one.entry, one.due_at) for one in batch]).decode()}
        pools = database if len(batch[0].writes) > MOST_WRITES else database.for_moves
        writing = pools.write if any(pending.writes for pending in batch) else pools.write_once
        async with within(SQLITE_PATIENCE if database.is_sqlite else PATIENCE), writing() as connection:
            won = set((await connection.scalars(_INSERT[connection.dialect.name], rows)).all())
            writes = ((one.room, write) for one in batch if one.room in won for write in one.writes)
            await history_writes.apply_all(connection, writes)
        if self._on_commit:
            self._on_commit(time.monotonic() - began, len(won))
        return won
