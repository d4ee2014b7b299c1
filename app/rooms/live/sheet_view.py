"""A match's score sheet as viewers are sent it. It may run to megabytes, so it is encoded once for all."""

from collections.abc import Mapping

from msgspec import Raw

from app.engine.game import Json
from app.protocol.frames import Frame, Holder, Text, encode
from app.protocol.state import RoomState
from app.rooms.live.room_view import holder_view
from app.rooms.model.match import Match

_GAP = b"\0"  # JSON never holds this byte


class SheetView:
    """Where a method takes `most`, that is how many of the last rows the viewer wants, or None for all."""

    def __init__(self, state: RoomState, match: Match, names: Mapping[str, str]) -> None:
        self._state = state
        self._match = match
        self._names = names
        self._last_holders: tuple[list[list[int]], list[list[Holder]]] = [], []
        self._encoded: dict[int, bytes] = {}  # by first row

    def row(self, index: int) -> Json:
        holders = self._match.holders
        by_seat = holders.by_row[index]
        if by_seat != self._last_holders[0]:  # most rows were played by the same people as the one before
            played = [
                _each_once([holder_view(self._state, *held[turn], self._names) for turn in turns])
                for held, turns in zip(holders.by_seat, by_seat, strict=True)
            ]
            self._last_holders = by_seat, played
        return self._match.game.sheet[index] | {"holders": self._last_holders[1]}

    def as_it_was(self, length: int, most: int | None) -> Json:
        """A table's fields, from when the sheet had so many rows."""
        first = _first(length, most)
        return _fields(first, [self.row(index) for index in range(first, length)])

    def gap(self, most: int | None) -> Json:
        """A table's fields, with a gap for the sheet that `fill` sees to."""
        return _fields(_first(len(self._match.game.sheet), most), Raw(_GAP))

    def fill(self, frame: Frame, most: int | None) -> Text:
        head, gap, tail = encode(frame).partition(_GAP)
        if not gap:
            return head
        length = len(self._match.game.sheet)
        if (first := _first(length, most)) not in self._encoded:
            self._encoded[first] = encode([self.row(index) for index in range(first, length)])
        return head, self._encoded[first], tail


def _first(length: int, most: int | None) -> int:
    return 0 if most is None else max(length - most, 0)


def _fields(first: int, sheet: object) -> Json:
    return {"sheet": sheet, "earlier_rows": first} if first else {"sheet": sheet}


def _each_once(holders: list[Holder]) -> list[Holder]:
    """A person may have held a seat under two ids."""
    return list({(holder.user, holder.bot): holder for holder in holders}.values())
