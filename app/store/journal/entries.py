"""Reading the journals of rooms, and packing what is past."""

from collections.abc import Mapping

from sqlalchemy import Integer, bindparam, exists, select, text, tuple_, update

from app.core.slices import in_slices
from app.protocol.entries import Entry, decode_entry
from app.store.database import Database, json_text
from app.store.packs import PackedRows
from app.store.tables import journal, journal_packs, rooms

_ENTRIES = PackedRows(journal, journal_packs, str.encode, longest_run=1500)
_SINCE = _ENTRIES.since(bindparam("first", type_=Integer))
_SINCE_CHECKPOINT = _ENTRIES.since(
    select(rooms.c.checkpoint).where(rooms.c.id == bindparam("room")).scalar_subquery()
)

# The LIMIT keeps it one look into the index for each room, whatever the planner believes about the table.
_LATEST = {
    "postgresql": text(
        "SELECT room_id, seq FROM jsonb_array_elements(CAST(:rows AS jsonb)) AS item, LATERAL ("
        " SELECT room_id, seq FROM journal WHERE room_id = CAST(item->>0 AS bigint)"
        " AND seq > CAST(item->>1 AS integer) ORDER BY seq DESC LIMIT 1) AS later"
    ),
    "sqlite": text(
        "SELECT room_id, max(seq) FROM json_each(:rows) CROSS JOIN journal"
        " WHERE room_id = json_extract(value, '$[0]') AND seq > json_extract(value, '$[1]') GROUP BY room_id"
    ),
}


async def pack(database: Database, room: int, before: int) -> None:
    """`before` is a stored entry's `seq`. So the room keeps its last entry, which refuses earlier ones."""
    await _ENTRIES.pack(database, room, before)


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, room: int, after: int | None = None) -> list[tuple[int, Entry]]:
        """A room's entries after this one, or else from its checkpoint."""
        async with self._database.read() as connection:
            if after is None:
                rows = await _ENTRIES.read(connection, _SINCE_CHECKPOINT, owner=room, room=room)
            else:
                rows = await _ENTRIES.read(connection, _SINCE, owner=room, first=after + 1)
        return [(seq, decode_entry(entry)) async for seq, entry in in_slices(rows)]

    async def behind(self, known: Mapping[int, int]) -> dict[int, int]:
        """Given the last `seq` known of each room, the latest one of those rooms that have gone on."""
        if not known:
            return {}
        async with self._database.read() as connection:
            rows = {"rows": json_text(list(known.items()))}
            return dict((await connection.execute(_LATEST[connection.dialect.name], rows)).all())

    async def due(self, by: float) -> list[tuple[int, int]]:
        """The room and `seq` of each last entry that is due, the longest overdue first."""
        row, later = journal.c, journal.alias().c
        is_superseded = exists().where(later.room_id == row.room_id, later.seq > row.seq)
        query = select(row.room_id, row.seq, is_superseded).where(row.due_at <= by).order_by(row.due_at)
        async with self._database.read() as connection:
            rows = (await connection.execute(query)).all()
        if any(superseded for _, _, superseded in rows):
            # Cleared here, so that a move's commit stays one insert. Locked rows are another process's.
            passed = select(row.room_id, row.seq).where(row.due_at <= by, is_superseded).correlate(None)
            clear = update(journal).values(due_at=None)
            async with self._database.write_once() as connection:
                chosen = tuple_(row.room_id, row.seq).in_(passed.with_for_update(skip_locked=True))
                await connection.execute(clear.where(chosen))
        return [(room, seq) for room, seq, superseded in rows if not superseded]
