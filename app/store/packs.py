"""Packs: runs of numbered JSON rows that will not change again, each compressed into one row.

A pack is stored in the transaction that deletes its rows, and one statement reads both kinds. So a reader
finds each row exactly once, whatever is being packed meanwhile.
"""

import asyncio
import bz2
from collections.abc import Callable, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Executable, Table, bindparam, delete, insert, null, select
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.slices import in_slices
from app.store.database import Database

# bzip2 leaves a third less than zlib or LZMA, but is slow. It takes half the time once the commonest
# phrases are single bytes, of the kind that JSON never holds. Packs are stored: only ever add at the end.
_PHRASES = (
    b'{"event":"move","from":"',
    b'{"event":"act","seat":',
    b'{"type":"move","at":',
    b',"verb":"',
    b',"move":"',
    b'"],"zones":{"',
    b'":{"count":',
    b',"cards":[',
    b'"],"slots":[',
    b'","to":"',
    b'","awaited":[',
    b'","',
)
_CODES = dict(zip(_PHRASES, (bytes([code]) for code in range(0x0E, 0x20)), strict=False))


def compress(lines: Sequence[bytes]) -> bytes:
    text = b"\n".join(lines)
    for phrase, code in _CODES.items():
        text = text.replace(phrase, code)
    return bz2.compress(text)


def expand(pack: bytes) -> list[bytes]:
    text = bz2.decompress(pack)
    for phrase, code in _CODES.items():
        text = text.replace(code, phrase)
    return text.split(b"\n")


class PackedRows:
    """A table of rows `(owner, number, value)`, together with its table of packs `(owner, last, pack)`."""

    def __init__(self, loose: Table, packs: Table, to_json: Callable[[Any], bytes], longest_run: int) -> None:
        """`to_json` reads a loose row's value. `longest_run` bounds what one pack asks of the event loop."""
        self._packs, self._to_json = packs, to_json
        self._owner, self._number, self._value = list(loose.c)[:3]
        self._pack_owner = packs.c[self._owner.name]
        owned = self._owner == bindparam("owner")
        oldest = select(self._number, self._value).where(owned, self._number < bindparam("below"))
        self._oldest, self._longest_run = oldest.order_by(self._number).limit(longest_run), longest_run
        self._delete = delete(loose).where(owned, self._number.between(bindparam("first"), bindparam("last")))

    def since(self, first: ColumnElement[int]) -> Executable:
        """A statement for `read`."""
        packs, owner = self._packs.c, bindparam("owner", type_=self._owner.type)
        loose = select(self._number, self._value, null().cast(packs.pack.type), first)
        packed = select(packs.last, null(), packs.pack, first)
        return loose.where(self._owner == owner, self._number >= first).union_all(
            packed.where(self._pack_owner == owner, packs.last >= first)
        )

    async def read(
        self, connection: AsyncConnection, since: Executable, **values: object
    ) -> list[tuple[int, bytes]]:
        """The number and JSON of each row that the statement asks for, in order."""
        found: dict[int, bytes] = {}
        async for number, value, pack, first in in_slices(await connection.execute(since, values)):
            if pack is None:
                found[number] = self._to_json(value)
            else:
                lines = await asyncio.to_thread(expand, pack)
                numbered = enumerate(lines, number + 1 - len(lines))
                found.update(row for row in numbered if row[0] >= first)
        return sorted(found.items())

    async def pack(self, database: Database, owner: object, below: int) -> None:
        """Any number of processes may do this at once, or die in the middle of it."""
        more = True
        while more:
            async with database.read() as connection:
                rows = (await connection.execute(self._oldest, {"owner": owner, "below": below})).all()
            if not rows:
                return
            first = rows[0][0]
            run = [value for expected, (number, value) in enumerate(rows, first) if number == expected]
            pack = await asyncio.to_thread(self._compress, run)
            is_stored = await self._replace(database, owner, range(first, first + len(run)), pack)
            more = not is_stored or len(run) < len(rows) or len(rows) == self._longest_run

    def _compress(self, values: Sequence[Any]) -> bytes:
        return compress([self._to_json(value) for value in values])

    async def _replace(self, database: Database, owner: object, numbers: range, pack: bytes) -> bool:
        """False if another process has packed some of these rows first."""
        async with database.write() as connection:
            span = {"owner": owner, "first": numbers[0], "last": numbers[-1]}
            if (await connection.execute(self._delete, span)).rowcount < len(numbers):
                await connection.rollback()
                return False
            row = {self._pack_owner.name: owner, "last": numbers[-1], "pack": pack}
            await connection.execute(insert(self._packs), row)
        return True
