"""The journal of every room, written with group commit."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, NamedTuple, TypeAlias

import orjson
from sqlalchemy import bindparam, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.database import Database, Unavailable, upsert
from app.store.tables import journal, rooms

Entry: TypeAlias = dict[str, Any]
# What must be stored with an entry or not at all, such as a row of the score sheet.
Effect: TypeAlias = Callable[[AsyncConnection], Awaitable[None]]

BATCH = 500
PATIENCE = 10  # seconds, after which a commit counts as doubtful

_INSERT_ARRAYS = text(
    "INSERT INTO journal SELECT * FROM"
    " unnest(CAST(:rooms AS bigint[]), CAST(:seqs AS integer[]), CAST(:entries AS text[]))"
    " ON CONFLICT DO NOTHING RETURNING room_id"
)
_NEWEST = select(
    rooms.c.id, select(func.max(journal.c.seq)).where(journal.c.room_id == rooms.c.id).scalar_subquery()
).where(rooms.c.id.in_(bindparam("ids", expanding=True)))


class Pending(NamedTuple):
    room: int
    seq: int
    entry: str
    effects: Sequence[Effect]
    stored: asyncio.Future[bool]


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pending: list[Pending] = []
        self._writer: asyncio.Task[None] | None = None

    def append(self, room: int, seq: int, entry: Entry, effects: Sequence[Effect] = ()) -> Awaitable[bool]:
        """True once committed; false if another process wrote this `seq` first."""
        stored = asyncio.get_running_loop().create_future()
        self._pending.append(Pending(room, seq, orjson.dumps(entry).decode(), effects, stored))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_all())
        return asyncio.shield(stored)

    async def read(self, room: int, after: int | None = None) -> list[tuple[int, Entry]]:
        """A room's entries after this one, or else from its checkpoint."""
        checkpoint = select(rooms.c.checkpoint).where(rooms.c.id == room).scalar_subquery()
        wanted = journal.c.seq >= checkpoint if after is None else journal.c.seq > after
        query = select(journal.c.seq, journal.c.entry).where(journal.c.room_id == room, wanted)
        async with self._database.read() as connection:
            rows = await connection.execute(query.order_by(journal.c.seq))
        return [(seq, orjson.loads(entry)) for seq, entry in rows]

    async def newest(self, room_ids: Collection[int]) -> dict[int, int]:
        async with self._database.read() as connection:
            return dict((await connection.execute(_NEWEST, {"ids": list(room_ids)})).all())

    async def drain(self) -> None:
        if self._writer:
            await self._writer

    async def _write_all(self) -> None:
        try:
            while self._pending:
                await self._write(self._next_batch())
        finally:
            self._writer = None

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
            async with asyncio.timeout(PATIENCE), self._database.write() as connection:
                won = await self._insert(connection, batch)
                for pending in batch:
                    for effect in pending.effects if pending.room in won else ():
                        await effect(connection)
        except (Unavailable, TimeoutError) as error:
            for pending in batch:
                pending.stored.set_exception(Unavailable(str(error) or "no answer in time"))
        except Exception as error:
            if len(batch) == 1:
                batch[0].stored.set_exception(error)
                return
            for pending in batch:  # one room's fault must not fail the others
                await self._write([pending])
        else:
            for pending in batch:
                pending.stored.set_result(pending.room in won)

    async def _insert(self, connection: AsyncConnection, batch: list[Pending]) -> set[int]:
        if self._database.is_sqlite:
            insert = upsert(connection, journal).on_conflict_do_nothing().returning(journal.c.room_id)
            rows = [{"room_id": room, "seq": seq, "entry": entry} for room, seq, entry, *_ in batch]
            return set(await connection.scalars(insert, rows))
        room_ids, seqs, entries, *_ = map(list, zip(*batch, strict=True))
        return set(
            await connection.scalars(_INSERT_ARRAYS, {"rooms": room_ids, "seqs": seqs, "entries": entries})
        )
