"""A pad's entries, and the sheet that follows from them. Nothing here does I/O."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from sqlalchemy import Row

from app.core.messages import Msg, Refused
from app.engine.json_types import Json
from app.engine.outcome import ABANDONED, Outcome
from app.engine.pad import Pad
from app.games.pads import open_pad


class Entry(Struct, frozen=True, omit_defaults=True):
    key: str  # its sender chooses it, so that what is sent twice is written once
    facts: dict[str, Any]
    was: list[int] | None = None  # by side, what it scored before it was first changed or removed
    removed: bool = False
    room: str | None = None  # where the match was carried on


class Line(NamedTuple):
    """What became of an entry."""

    entry: Entry
    deal: int  # that it belongs to, or comes before
    row: Json | None = None
    refusal: Msg | None = None  # why it does not count


class Scored(NamedTuple):
    pad: Pad[Any]
    lines: list[Line]

    @property
    def outcome(self) -> Outcome | None:
        return ABANDONED if self.pad.is_stopped else self.pad.game.outcome()

    @property
    def status(self) -> Literal["playing", "over", "abandoned"]:
        return "abandoned" if self.pad.is_stopped else "over" if self.pad.game.over else "playing"

    @property
    def room(self) -> str | None:
        counted = (line.entry for line in self.lines if not (line.entry.removed or line.refusal))
        return next((entry.room for entry in counted if entry.room), None)

    def line(self, key: str) -> Line | None:
        return next((line for line in self.lines if line.entry.key == key), None)

    def by_side(self, row: Json) -> list[int]:
        return [row["scores"][side[0]] for side in self.pad.sides]

    def sheet(self) -> list[Json]:
        """A removal is noted on the next row, or else on the last."""
        rows: list[Json] = []
        notes: list[Msg] = []
        for line in self.lines:
            if line.entry.was is not None:
                notes.append(Msg("amended.changed" if line.row else "amended.removed", was=line.entry.was))
            if line.row:
                rows.append(_with_notes(line.row, notes))
                notes = []
        return [*rows[:-1], _with_notes(rows[-1], notes)] if rows else []


def entries_of(stored: Row[Any]) -> list[Entry]:
    return msgspec.convert(stored.entries, list[Entry])


def score(match: Row[Any], entries: Sequence[Entry]) -> Scored:
    """Counting stops at an entry that a change before it has made impossible, or has put past the end."""
    pad = _empty_pad(match)
    lines: list[Line] = []
    for entry in entries:
        deal, rows = pad.game.deals, len(pad.game.sheet)
        try:
            if not entry.removed:
                pad.enter(pad.read(entry.facts))
        except Refused as refused:
            # A refusal may leave the pad half changed.
            pad, rest = score(match, entries[: len(lines)]).pad, entries[len(lines) :]
            return Scored(pad, [*lines, *_uncounted(rest, deal, refused.reason)])
        lines.append(Line(entry, deal, pad.game.sheet[-1] if len(pad.game.sheet) > rows else None))
    return Scored(pad, lines)


def _empty_pad(match: Row[Any]) -> Pad[Any]:
    lowest_wins = match.opening["layout"]["lowest_wins"]
    return open_pad(match.game, match.players, match.options, match.opening["totals"], lowest_wins)


def _uncounted(entries: Sequence[Entry], deal: int, reason: Msg) -> Iterator[Line]:
    later = reason if reason["id"] == "pad.over" else Msg("pad.waits")
    for at, entry in enumerate(entries):
        yield Line(entry, deal, refusal=None if entry.removed else later if at else reason)
        deal += not entry.removed


def _with_notes(row: Json, notes: Sequence[Msg]) -> Json:
    return row | {"notes": [*row["notes"], *notes], "amendment": "changed"} if notes else row
