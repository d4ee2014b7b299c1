"""Turns an uploaded record into what a stored match has: an empty table, and the events upon it."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from app.core.messages import Msg, Refused
from app.engine.game import Event, Game, Json
from app.engine.outcome import Reason
from app.engine.records.files import Found, format_of, read_foreign, read_records
from app.engine.records.record import Record
from app.engine.records.referee import conclude, play_through, set_up
from app.games import file_formats, find_game
from app.texts.typed import NAME_LENGTH, clean_name

MOST_DECKS = 2000
MOST_EVENT_BYTES = 8_000_000


class Opened(NamedTuple):
    game: str
    options: dict[str, Any]
    names: list[str]
    opening: Json
    events: list[bytes]  # JSON lists
    is_one_of_several: bool
    reason: Reason | None  # of the record's outcome
    comments: dict[str, str]  # by the count of moves made


class Unplayable(Refused):
    """Its reason may be one of the game's own messages."""

    def __init__(self, reason: Msg, game: str | None) -> None:
        super().__init__(reason)
        self.game = game


def open_record(data: bytes) -> Opened:
    """The file's first record. It can take seconds, so it is for a worker process."""
    format = format_of(data, file_formats())
    found = list(itertools.islice(read_foreign(data, format) if format else read_records(data), 2))
    if not found:
        raise Refused(Msg("record.none"))
    first, *others = map(_record_of, found)
    try:
        return _play(first, bool(others))
    except Refused as refused:
        raise Unplayable(found[0].fault(refused), first.game) from None


def _record_of(found: Found) -> Record:
    if isinstance(found.record, Refused):
        raise Unplayable(found.fault(found.record), found.record.reason.get("game"))
    return found.record


def _play(record: Record, is_one_of_several: bool) -> Opened:
    if len(record.decks) > MOST_DECKS:
        raise Refused(Msg("upload.too-long"))
    game = set_up(find_game(record.game), record)
    opening, events, size = game.empty_view(record.totals), [], 0
    for step in _steps(game, record):
        events.append(orjson.dumps(game.replay_view(step)))
        size += len(events[-1])
        if size > MOST_EVENT_BYTES:
            raise Refused(Msg("upload.too-long"))
    reason = record.outcome.reason if record.outcome else None
    options, names = game.options.listed(), _names(record)
    return Opened(game.id, options, names, opening, events, is_one_of_several, reason, _comments(record))


def _steps(game: Game, record: Record) -> Iterator[Sequence[Event]]:
    yield game.opening
    yield from play_through(game, record)
    if ending := conclude(game, record):
        yield ending


def _names(record: Record) -> list[str]:
    """By seat; empty where the record has none that can be shown."""
    given = (record.model_extra or {}).get("names")
    names = given if isinstance(given, list) else []
    return [_shown(name) for name in (names + [""] * record.players)[: record.players]]


def _comments(record: Record) -> dict[str, str]:
    given = (record.model_extra or {}).get("comments")
    if not isinstance(given, dict):
        return {}
    counts = map(str, range(len(record.moves) + 1))
    return {
        made: given[made].encode(errors="replace").decode() for made in counts if type(given.get(made)) is str
    }


def _shown(name: object) -> str:
    try:
        return clean_name(name[:NAME_LENGTH]) if isinstance(name, str) and "\ufffd" not in name else ""
    except Refused:
        return ""
