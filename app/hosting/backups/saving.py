"""One backup, written safely and noted in the database. It blocks, so it wants a process of its own."""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, cast

from sqlalchemy.exc import DBAPIError

from app.store.backups import last
from app.store.backups.copying import back_up
from app.store.backups.files import BadBackup, Reader
from app.store.database import Database, Unavailable, first_line, name_of

STANDARD_OUTPUT = "-"


class _Counted:
    """A pipe cannot be asked how much it has been given."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self.size = file, 0

    def write(self, data: bytes) -> int:
        self.size += len(data)
        return self._file.write(data)


async def save(url: str, file: str, kind: last.Kind) -> Counter[str]:
    """Returns the rows of each table. A name that cannot be used is refused before it counts as a try."""
    if file != STANDARD_OUTPUT:
        file = str(_replaceable(Path(file)))
    try:
        with _writing(file) as written:
            counted = _Counted(written)
            rows = await back_up(url, cast(BinaryIO, counted))
    except (OSError, DBAPIError) as error:
        async with _if_possible(url) as database, database.write() as connection:
            await last.note_failure(connection, kind, first_line(error))
        raise
    await _note_made(url, kind, counted.size, file)
    return rows


async def _note_made(url: str, kind: last.Kind, size: int, file: str) -> None:
    printable = file.encode(errors="replace").decode()
    async with _if_possible(url) as database, database.write() as connection:
        await last.note_made(connection, kind, size=size, source=name_of(url), file=printable)


@asynccontextmanager
async def _if_possible(url: str) -> AsyncIterator[Database]:
    """A backup is good without its note, which a read-only database or an older schema cannot take."""
    database = Database(url)
    try:
        with suppress(DBAPIError, Unavailable):
            yield database
    finally:
        await database.close()


@contextmanager
def _writing(file: str) -> Iterator[BinaryIO]:
    if file == STANDARD_OUTPUT:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    # Write to a temporary file, readable only by its owner, so that a failure keeps the previous backup.
    path = Path(file)
    handle, name = tempfile.mkstemp(".part", f"{path.name}.", path.parent)
    part = Path(name)
    try:
        with os.fdopen(handle, "wb") as written:
            yield written
            written.flush()
            os.fsync(handle)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def _replaceable(path: Path) -> Path:
    if not path.parent.is_dir():
        raise BadBackup(f"There is no folder {path.parent}.")
    if path.exists() and not (path.is_file() and _is_empty_or_a_backup(path)):
        raise BadBackup(f"{path} is not a Kozyr backup, so it is left alone. Choose another name.")
    return path.absolute()


def _is_empty_or_a_backup(path: Path) -> bool:
    with path.open("rb") as old:
        try:
            return not old.peek() or bool(Reader(old))
        except BadBackup:
            return False
