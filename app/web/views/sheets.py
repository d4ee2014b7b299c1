"""A stored score sheet in a reader's words: who sat where, its chart, and the file for a spreadsheet."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

from sqlalchemy import Row

from app.core.faces import BOTS, bot_at, face_of
from app.core.slices import in_slices
from app.texts import LANGUAGES, Reader
from app.texts.bot_names import bot_name
from app.web.views.charts import Chart, line_chart
from app.web.views.csv_files import csv_file

Holder: TypeAlias = Mapping[str, Any]


def seat_names(language: str, match: Row[Any], seats: Sequence[Sequence[Holder]]) -> list[str]:
    """A seat is named after the people who held it, and after a bot only if none did."""
    t = Reader(language)
    people = [[_person_name(t, holder) for holder in seat if not holder["bot"]] for seat in seats]
    bots = _bot_names(t, match, seats)
    return [" / ".join(dict.fromkeys(names)) or bot for names, bot in zip(people, bots, strict=True)]


def stand_in_names(language: str, match: Row[Any], seats: Sequence[Sequence[Holder]]) -> list[str]:
    """By seat, what a bot is called beside the people whose seat it played."""
    t = Reader(language)
    return _bot_names(t, match, seats) if match.bots_numbered else [t("room.bot")] * len(seats)


def seat_faces(
    match: Row[Any], seats: Sequence[Sequence[Holder]], faces: Mapping[str, str]
) -> list[str | None]:
    """That of the last person to hold each seat, or else its bot's, as ui/faces.js names them."""
    people = [[holder["user"] for holder in seat if not holder["bot"]] for seat in seats]
    return [
        faces.get(users[-1]) if users else f"bots/{bot_at(seat, match.first_bot) or BOTS[0]}"
        for seat, users in enumerate(people)
    ]


def face_by_name(name: str) -> str:
    """For an uploaded record, which has names and no ids."""
    bots = {Reader(language)(f"bot-name.{bot}"): bot for bot in BOTS for language in LANGUAGES}
    return f"bots/{bots[name]}" if name in bots else face_of(name, None)


def _bot_names(t: Reader, match: Row[Any], seats: Sequence[Sequence[Holder]]) -> list[str]:
    all_bots = match.bots_numbered and all(first["bot"] for first, *_ in seats)
    return [
        bot_name(t, seat, len(seats), first=match.first_bot, all_bots=all_bots) for seat in range(len(seats))
    ]


def _person_name(t: Reader, holder: Holder) -> str:
    return holder["name"] or t("person.deleted")


def seat_of(user: str | None, seats: Sequence[Sequence[Holder]]) -> int | None:
    held = (seat for seat, holders in enumerate(seats) if any(one["user"] == user for one in holders))
    return next(held, None) if user else None


@dataclass(frozen=True)
class Sheet:
    """A column for each side, and a row for each scored deal."""

    t: Reader
    names: Sequence[str]
    sides: Sequence[Sequence[int]]
    start: Sequence[int]
    rows: Sequence[Mapping[str, Any]]
    bots: Sequence[str] = ()  # by seat, as `stand_in_names` gives them
    peoples_seats: Collection[int] = ()  # those that are named after a person
    real_cards: bool = False

    @property
    def totals(self) -> Sequence[int]:
        return self.rows[-1]["totals"] if self.rows else self.start

    def side_name(self, side: Sequence[int]) -> str:
        return ", ".join(self.names[seat] for seat in side)

    def played_by(self, row: Mapping[str, Any], side: Sequence[int]) -> list[str]:
        """Who played this deal for a side, unless the column's heading says so already."""
        if all(self._is_as_headed(row, seat) for seat in side):
            return []
        holders = ((seat, holder) for seat in side for holder in row["holders"][seat])
        return [self.bots[seat] if one["bot"] else _person_name(self.t, one) for seat, one in holders]

    def _is_as_headed(self, row: Mapping[str, Any], seat: int) -> bool:
        played = row["holders"][seat]
        if any(one["bot"] for one in played) and seat in self.peoples_seats:
            return False
        return len(played) <= 1 and all(other == played for other in self._lineups[seat])

    @cached_property
    def _lineups(self) -> list[list[Sequence[Holder]]]:
        """By seat, who played its deals. Two that differ are enough to tell that it changed hands."""
        found: list[list[Sequence[Holder]]] = [[] for _ in self.names]
        for row in self.rows:
            for lineups, played in zip(found, row["holders"], strict=True):
                if played and len(lineups) < 2 and played not in lineups:
                    lineups.append(played)
        return found

    def chart(self) -> Chart:
        standings = [self.start, *(row["totals"] for row in self.rows)]
        series = [(self.side_name(side), [totals[side[0]] for totals in standings]) for side in self.sides]
        return line_chart(series, ["", *(str(row["deal"] or "±") for row in self.rows)])

    async def as_csv(self) -> bytes:
        return csv_file([line async for line in in_slices(self._csv_lines())], self.t.language)

    def _csv_lines(self) -> Iterator[list[Any]]:
        t, seats = self.t, [side[0] for side in self.sides]
        names = [self.side_name(side) for side in self.sides]
        totals = [t("match.running-total", name=name) for name in names]
        headings = [t("sheet.deal-column"), t("table.dealer"), *names, *totals, t("match.notes")]
        yield headings
        for row in self.rows:
            figures = [row[column][seat] for column in ("scores", "totals") for seat in seats]
            deal = [row["deal"], self.names[row["dealer"]]] if row["deal"] else ["", ""]  # or a correction
            yield [*deal, *figures, self._remarks(row)]
        if self.real_cards:
            yield [*[""] * (len(headings) - 1), t("pad.played-on-real-cards")]

    def _remarks(self, row: Mapping[str, Any]) -> str:
        marks = [
            f"{self.side_name(side)}: {self.t.read(mark)}"
            for side in self.sides
            for mark in row["cells"][side[0]]["marks"]
        ]
        return " · ".join([*map(self.t.read, row["notes"]), *marks])
