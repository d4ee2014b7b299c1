"""What the commands that read records share."""

import io
import sys
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, cast

import click

from app.core.messages import Refused
from app.engine.records.files import HEAD_BYTES, Found, format_of, read_foreign, read_stream
from app.engine.records.record import Record
from app.games import file_formats
from app.texts import Reader

record_file = click.argument("file", type=click.File("rb"))


def records_in(file: BinaryIO) -> Iterator[Found]:
    # On Windows, output that is sent to a file is in a code page with no suit signs.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    found = None
    for found in _read(file):
        yield found
    if found is None:
        raise click.ClickException(Reader("en")("record.none"))


def _read(file: BinaryIO) -> Iterator[Found]:
    head = cast(io.BufferedIOBase, file).read1(HEAD_BYTES)  # a pipe gives what it has, and is not waited for
    if format := format_of(head, file_formats()):
        return read_foreign(head + file.read(), format)
    return read_stream(chain(io.BytesIO(head if head.endswith(b"\n") else head + file.readline()), file))


def record_of(found: Found) -> Record:
    if isinstance(found.record, Refused):
        raise found.record
    return found.record


def in_words(refused: Refused, found: Found) -> str:
    game = found.record.game if isinstance(found.record, Record) else refused.reason.get("game")
    # A lone surrogate in what someone typed could not be printed.
    return Reader("en", game).read(refused.reason).encode(errors="replace").decode()


def located(refused: Refused, found: Found) -> str:
    """The reason, after the line and the move at fault."""
    return in_words(Refused(found.fault(refused)), found)
