"""Reading records as people save them: any Unicode encoding, one to a line or spread over many."""

import codecs
import json
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from app.core.messages import Msg, Refused
from app.engine.records.formats import FileFormat
from app.engine.records.record import BadField, Path, Record, parse_record
from app.engine.records.referee import IllegalMove
from app.engine.shuffles import BadDeck

HEAD_BYTES = 65_536  # by which a file's format is told

_BETWEEN = re.compile(r"(?:[\s\ufeff\x1a]+|```[a-z]*)*")  # with the code fences of a chat
_PUNCTUATION = re.compile(r"[\s,:]*")
_JSON = re.compile(r'(?:\[\s*)?\{\s*"')
_DECODER = json.JSONDecoder()

# The field that each refusal of a set-up is about.
_FIELDS = {
    "options.unknown-game": "game",
    "options.seats": "players",
    "record.bad-dealer": "dealer",
    "record.bad-totals": "totals",
    "record.partners-totals": "totals",
}


class Found(NamedTuple):
    """A record that starts on this line of the file, or the reason why what stands there is none."""

    line: int
    record: Record | Refused
    source: str = ""

    def line_of(self, refused: Refused) -> int:
        """The line that this record was refused for."""
        if not self.source:
            return int(refused.reason.get("line", self.line))
        position = 0
        for step in _path_to(refused):
            position = dict(_members(self.source, position)).get(step, position)
        return self.line + self.source.count("\n", 0, position)

    def fault(self, refused: Refused) -> Msg:
        """The reason, after the line and the move at fault."""
        if not self.source:
            return refused.reason
        place = {"line": self.line_of(refused), "cause": refused.reason}
        if isinstance(refused, IllegalMove) and isinstance(self.record, Record):
            seat, _ = self.record.moves[refused.at]
            return Msg("record.at-move", number=refused.at, mover=seat, move=refused.move, **place)
        return Msg("record.at-line", **place)


def decode(data: bytes) -> str:
    """Invalid bytes are replaced, not refused: they can only be in names, which the referee ignores."""
    text = data.decode(json.detect_encoding(data) if data else "utf-8", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_records(data: bytes, first_line: int = 1) -> Iterator[Found]:
    text = decode(data)
    position, line, counted = _past(_BETWEEN, text, 0), first_line, 0
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, position = _DECODER.raw_decode(text, position)
        except (ValueError, RecursionError) as error:
            yield Found(line, _not_json(error, text, position, line))
            position = _next_record(text, position)
        else:
            yield from _records_in(value, text[counted:position], line)
        position = _past(_BETWEEN, text, position)


def format_of(head: bytes, formats: Iterable[FileFormat]) -> FileFormat | None:
    """By a file's beginning. One that begins as JSON does is ours, whatever its names and comments hold."""
    text = decode(head[:HEAD_BYTES])
    if _JSON.match(text, _past(_BETWEEN, text, 0)):
        return None
    return next((each for each in formats if each.recognises(head)), None)


def read_foreign(data: bytes, format: FileFormat) -> Iterator[Found]:
    """The games in another program's file, as far as its first fault. They are numbered in place of lines."""
    number = 1
    try:
        for game in format.read(data):
            yield Found(number, parse_record(game))
            number += 1
    except Refused as refused:
        yield Found(number, refused)


def read_stream(lines: Iterable[bytes]) -> Iterator[Found]:
    """Yields a record as soon as its line has arrived, for a program at the other end of a pipe."""
    lines = iter(lines)
    for number, data in enumerate(lines, 1):
        wide = b"\0" in data or data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        found = list(read_records(data, number))
        if wide or any(_is_cut_short(one) for one in found):
            # Not JSON Lines in UTF-8, so the rest has to be read as a whole.
            found = list(read_records(b"".join([data, *lines]), number))
        yield from found


def _is_cut_short(found: Found) -> bool:
    return isinstance(found.record, Refused) and found.record.reason["id"] == "record.unreadable"


def _records_in(value: object, source: str, line: int) -> Iterator[Found]:
    if not (isinstance(value, list) and value and all(isinstance(item, dict) for item in value)):
        yield _found(value, source, line)
        return
    starts = [start for _, start in _members(source, 0)]
    line += source.count("\n", 0, starts[0])
    for item, start, end in zip(value, starts, [*starts[1:], len(source)], strict=False):
        yield _found(item, source[start:end], line)
        line += source.count("\n", start, end)


def _found(value: object, source: str, line: int) -> Found:
    try:
        return Found(line, parse_record(value), source)
    except Refused as refused:
        return Found(line, refused, source)


def _not_json(error: Exception, text: str, start: int, line: int) -> Refused:
    if isinstance(error, json.JSONDecodeError) and error.pos < _next_record(text, start):
        line += text.count("\n", start, error.pos)
        return Refused(Msg("record.not-json", line=line, column=error.colno, cause=_cause(error)))
    return Refused(Msg("record.unreadable", line=line))


def _cause(error: json.JSONDecodeError) -> Msg | str:
    """Plain words for the commonest JSON mistakes, where the parser's own message does not help."""
    if error.doc[error.pos] in "]}" and error.doc[: error.pos].rstrip().endswith(","):
        return Msg("record.stray-comma")
    if error.doc[error.pos] in "'“”„«»‘’":
        return Msg("record.other-quotes")
    return error.msg.removesuffix(" at")


def _path_to(refused: Refused) -> Path:
    reason = refused.reason
    if isinstance(refused, BadField):
        return refused.path
    if isinstance(refused, BadDeck):
        return ("decks", reason["deck"] - 1)
    if reason["id"] in _FIELDS:
        return (_FIELDS[reason["id"]],)
    if reason["id"].startswith("options.") and "name" in reason:
        return ("options", reason["name"])
    return ()


def _members(source: str, start: int) -> Iterator[tuple[str | int, int]]:
    """The key or index of each value in the valid JSON at `start`, and where that value begins."""
    position, index = _past(_PUNCTUATION, source, start + 1), 0
    while source[start] in "[{" and source[position] not in "]}":
        key: str | int = index
        if source[start] == "{":
            key, position = _DECODER.raw_decode(source, position)
            position = _past(_PUNCTUATION, source, position)
        yield key, position
        try:
            position = _past(_PUNCTUATION, source, _DECODER.raw_decode(source, position)[1])
        except RecursionError:  # the first parse succeeded only because it had a shallower stack
            return
        index += 1


def _past(pattern: re.Pattern[str], text: str, position: int) -> int:
    gap = pattern.match(text, position)
    return gap.end() if gap else position


def _next_record(text: str, position: int) -> int:
    found = text.find("\n{", position)
    return len(text) if found < 0 else found
