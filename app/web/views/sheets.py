"""A stored score sheet in a reader's words: who sat where, its chart, and the file for a spreadsheet."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from app.texts import Reader
from app.web.views.charts import Chart, line_chart

Holder: TypeAlias = Mapping[str, Any]

# Where a spreadsheet that splits the line at any of these delimiters would see a formula begin.
_FORMULA = re.compile(r"(?:^|(?<=[,;\t]))(?=[\s\"]*[-=+@＝＋－＠])")


def holder_name(t: Reader, holder: Holder) -> str:
    return t("room.bot") if holder["bot"] else holder["name"] or t("person.deleted")


def seat_names(language: str, seats: Sequence[Sequence[Holder]]) -> list[str]:
    """A seat goes by the people who held it, and by a bot only if none did."""
    t = Reader(language)
    people = [[holder_name(t, holder) for holder in seat if not holder["bot"]] for seat in seats]
    bots = [f"{t('room.bot')} {seat + 1}" if len(seats) > 2 else t("room.bot") for seat in range(len(seats))]
    return [" / ".join(dict.fromkeys(names)) or bot for names, bot in zip(people, bots, strict=True)]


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

    @property
    def totals(self) -> Sequence[int]:
        return self.rows[-1]["totals"] if self.rows else self.start

    def side_name(self, side: Sequence[int]) -> str:
        return ", ".join(self.names[seat] for seat in side)

    def stand_ins(self, row: Mapping[str, Any], side: Sequence[int]) -> list[str]:
        """Who played this deal for a side, unless that goes without saying."""
        played = [holder for seat in side for holder in row["holders"][seat]]
        ever = [holder for other in self.rows for seat in side for holder in other["holders"][seat]]
        changed = len(played) > len(side) or any(holder not in played for holder in ever)
        return [holder_name(self.t, holder) for holder in played] if changed else []

    def chart(self) -> Chart:
        standings = [self.start, *(row["totals"] for row in self.rows)]
        series = [(self.side_name(side), [totals[side[0]] for totals in standings]) for side in self.sides]
        return line_chart(series, ["", *(str(row["deal"]) for row in self.rows)])

    def as_csv(self) -> bytes:
        """Excel needs the byte order mark for Cyrillic, and semicolons where the decimal sign is a comma."""
        t, seats = self.t, [side[0] for side in self.sides]
        names = [self.side_name(side) for side in self.sides]
        totals = [t("match.running-total", name=name) for name in names]
        lines: list[list[Any]] = [
            [t("sheet.deal-column"), t("table.dealer"), *names, *totals, t("match.notes")]
        ]
        for row in self.rows:
            figures = [row[column][seat] for column in ("scores", "totals") for seat in seats]
            lines.append([row["deal"], self.names[row["dealer"]], *figures, self._remarks(row)])
        file = io.StringIO()
        csv.writer(file, delimiter="," if t.language == "en" else ";").writerows(
            [_FORMULA.sub("'", cell) if isinstance(cell, str) else cell for cell in line] for line in lines
        )
        return file.getvalue().encode("utf-8-sig")

    def _remarks(self, row: Mapping[str, Any]) -> str:
        marks = [
            f"{self.side_name(side)}: {self.t.read(mark)}"
            for side in self.sides
            for mark in row["cells"][side[0]]["marks"]
        ]
        return " · ".join([*map(self.t.read, row["notes"]), *marks])
