"""A backup on disk: gzipped JSON lines, which belong to neither database.

First a header with the format and the schema's revision; then for each table its name and columns, and a
list of values for each row; last a line that says it is the end. Gzip's checksum covers them all.
"""

import base64
import gzip
import zlib
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, BinaryIO, NamedTuple

import orjson

FORMAT = 1
KIND = "kozyr-backup"
BATCH = 500  # rows in memory at a time
HEADER_BYTES = 1000


class BadBackup(Exception):
    """The file cannot be restored. The message tells the operator why."""


class Damaged(BadBackup):
    def __init__(self) -> None:
        super().__init__("The backup is damaged or cut short.")


class Batch(NamedTuple):
    table: str
    columns: list[str]
    rows: list[list[Any]]


class Writer:
    def __init__(self, file: BinaryIO, schema: str, made_at: datetime) -> None:
        self._packed = gzip.GzipFile("", "wb", compresslevel=3, fileobj=file)
        self._lines([{"kind": KIND, "format": FORMAT, "schema": schema, "made_at": made_at}])

    def table(self, name: str, columns: Sequence[str]) -> None:
        self._lines([{"table": name, "columns": columns}])

    def rows(self, rows: Iterable[Sequence[Any]]) -> None:
        self._lines(tuple(row) for row in rows)

    def finish(self) -> None:
        self._lines([{"end": True}])
        self._packed.close()

    def _lines(self, values: Iterable[object]) -> None:
        self._packed.write(b"".join(orjson.dumps(value, default=_as_text) + b"\n" for value in values))


def _as_text(value: bytes) -> str:
    return base64.b64encode(value).decode()


class Reader:
    """Damage may show only at the end, so nothing read counts until `batches` has run out."""

    def __init__(self, file: BinaryIO) -> None:
        self._packed = gzip.GzipFile(mode="rb", fileobj=file)
        try:
            header = orjson.loads(self._packed.readline(HEADER_BYTES))
        except (EOFError, zlib.error):
            raise Damaged from None
        except (gzip.BadGzipFile, ValueError):
            header = None
        if not isinstance(header, dict) or header.get("kind") != KIND:
            raise BadBackup("That file is not a Kozyr backup.")
        if header.get("format") != FORMAT:
            raise BadBackup("The backup was made by a newer Kozyr. Upgrade this one.")
        self.schema = str(header.get("schema"))

    def batches(self) -> Iterator[Batch]:
        batch, ended = Batch("", [], []), False
        for value in self._values():
            if batch.rows and (len(batch.rows) == BATCH or not isinstance(value, list)):
                yield batch
                batch = batch._replace(rows=[])
            match value:
                case _ if ended:
                    raise Damaged
                case [*row] if len(row) == len(batch.columns):
                    batch.rows.append(row)
                case {"table": str(table), "columns": list(columns)}:
                    batch = Batch(table, columns, [])
                case {"end": True}:
                    ended = True
                case _:
                    raise Damaged
        if not ended:
            raise Damaged

    def _values(self) -> Iterator[Any]:
        try:
            yield from map(orjson.loads, self._packed)
        except (gzip.BadGzipFile, EOFError, zlib.error, ValueError):
            raise Damaged from None
