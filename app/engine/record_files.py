"""Reading records as people save them: any Unicode encoding, one to a line or spread over many."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.engine.messages import Msg, Refused
from app.engine.records import Record, parse_record

_BETWEEN = re.compile(r"[\s\ufeff\x1a]*")


class Found(NamedTuple):
    """A record that starts on this line of the file, or the reason why what stands there is none."""

    line: int
    record: Record | Refused


def decode(data: bytes) -> str:
    """Bytes that are not Unicode can only be in names, which the referee does not read."""
    text = data.decode(json.detect_encoding(data) if data else "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_records(data: bytes) -> Iterator[Found]:
    text, decoder = decode(data), json.JSONDecoder()
    position, line, counted = _skip(text, 0), 1, 0
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = decoder.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            yield Found(line, _not_json(error, text, position, line))
            position = _next_record(text, position)
        else:
            several = isinstance(value, list) and value and all(isinstance(item, dict) for item in value)
            yield from (_found(line, item) for item in (value if several else [value]))
        position = _skip(text, position)


def read_stream(lines: Iterable[bytes]) -> Iterator[Found]:
    """Answers a record as soon as its line has arrived, for a program at the other end of a pipe."""
    lines = iter(lines)
    for number, data in enumerate(lines, 1):
        line = data.removeprefix(codecs.BOM_UTF8).strip()
        if line and not (line.startswith(b'{"') and line.endswith(b"}")):
            # Not plain JSON Lines, so it has to be read as a whole.
            rest = read_records(b"".join([data, *lines]))
            yield from (_shifted(found, number - 1) for found in rest)
        else:
            yield from (_shifted(found, number - 1) for found in read_records(line))


def _shifted(found: Found, lines: int) -> Found:
    if isinstance(found.record, Refused) and "line" in found.record.reason:
        found.record.reason["line"] += lines
    return Found(found.line + lines, found.record)


def _found(line: int, value: object) -> Found:
    try:
        return Found(line, parse_record(value))
    except Refused as refused:
        return Found(line, refused)


def _not_json(error: Exception, text: str, start: int, line: int) -> Refused:
    if isinstance(error, json.JSONDecodeError) and error.pos < _next_record(text, start):
        return Refused(Msg("record.not-json", line=error.lineno, column=error.colno, cause=error.msg))
    return Refused(Msg("record.unreadable", line=line))


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position


def _next_record(text: str, position: int) -> int:
    found = text.find("\n{", position)
    return len(text) if found < 0 else found
