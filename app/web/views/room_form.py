"""The room form's fields, which stay text, as typed, until they are judged."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlencode

from pydantic import ValidationError

from app.bots import levels
from app.core.messages import Msg, Refused
from app.engine import Level, Options
from app.engine.options import Option, describe
from app.games.listing import Listing
from app.protocol.commands import HouseRules
from app.protocol.state import RoomState

MOST_TOTAL = 100_000
CHOICES = {
    "clock": ("", "15", "30", "45", "60", "120", "300"),
    "pace": ("normal", "fast"),  # `instant` is for programs: no person could react in time
    "hints": ("", "true", "false"),
}


def as_text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class RoomForm:
    def __init__(self, listing: Listing, given: Mapping[str, str], room: RoomState | None = None) -> None:
        """What is not `given` is as the room has it, or else as is usual."""
        self.listing = listing
        self.rules = [option for option in describe(listing.options).values() if option.name != "preset"]
        shown = self._first_shown(room) | dict(parse_qsl(given.get("shown", "")))
        self.fields = shown | dict(given)
        if self.fields["preset"] != shown["preset"] and self.fields["preset"] in listing.options.presets:
            # A new preset resets the rules, but for those that were changed along with it.
            changed = {name: text for name, text in given.items() if text != shown.get(name)}
            self.fields |= self._under({"preset": self.fields["preset"]}, self.players) | changed

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    @property
    def shown(self) -> str:
        """Comes back with the form, to tell what has been changed since it was drawn."""
        names = ("preset", "players", *(f"option.{rule.name}" for rule in self.rules))
        return urlencode({name: self[name] for name in names}, errors="replace")

    @property
    def players(self) -> int:
        counts = {str(count): count for count in self.listing.options.seats}
        return counts.get(self["players"], self.listing.usual_players)

    @property
    def options(self) -> Options:
        """The rules as far as they can be read, so that a form with a mistake in it can still be drawn."""
        given = {"preset": self["preset"]} if self["preset"] in self.listing.options.presets else {}
        for rule in self.rules:
            with suppress(Refused):
                given[rule.name] = self._value(rule)
        return self.listing.options.resolve(given)

    @property
    def sides(self) -> list[list[int]]:
        """Each has one total, in the field of its first seat."""
        options, players = self.options, self.players
        return [[seat] for seat in range(players)] if options.objection(players) else options.sides(players)

    @property
    def irrelevant(self) -> set[str]:
        """Rules to keep out of sight: they make no difference now, and nobody has touched them."""
        options = self.options
        preset = self._under({"preset": options.preset} if options.preset else {}, self.players)
        return {
            name
            for name in options.irrelevant(self.players)
            if self[f"option.{name}"] == preset[f"option.{name}"]
        }

    @property
    def levels(self) -> tuple[Level, ...]:
        return levels(self.listing.id, self.options)

    @property
    def level(self) -> Level:
        return next((level for level in self.levels if level == self["level"]), "normal")

    def choices(self, name: str) -> list[str]:
        """A program may have given the room a value that the form would not offer."""
        return list(dict.fromkeys([*CHOICES[name], self[name]]))

    def judge(self) -> HouseRules:
        """The house rules asked for, or `Refused` with the reason."""
        given = {"preset": self["preset"]} if self["preset"] else {}
        given |= {rule.name: self._value(rule) for rule in self.rules}
        players = _number(self["players"], Msg("form.players"), 1, 99)
        options = self.listing.resolve(players, given)
        totals = self._totals()
        options.check_totals(players, totals)
        try:
            return HouseRules(
                game=self.listing.id,
                players=players,
                options=options.listed(),
                public=self["public"] == "true",
                clock=_number(self["clock"], Msg("form.clock"), 1, 86_400) if self["clock"] else None,
                pace=self["pace"],  # type: ignore[arg-type]
                hints={"true": True, "false": False}.get(self["hints"]),
                totals=totals,
            )
        except ValidationError as invalid:
            raise Refused(Msg("form.choose", label=Msg(f"form.{invalid.errors()[0]['loc'][0]}"))) from None

    def _value(self, rule: Option) -> Any:
        text, label = self[f"option.{rule.name}"], Msg(f"option.{rule.name}.label")
        if not rule.choices:
            return _number(text, label, rule.low, rule.high)
        choices = {as_text(choice): choice for choice in rule.choices}
        if text not in choices:
            raise Refused(Msg("form.choose", label=label))
        return choices[text]

    def _totals(self) -> list[int]:
        typed = {seat: self[f"total.{side[0]}"].strip() or "0" for side in self.sides for seat in side}
        return [_number(typed[seat], Msg("form.totals"), -MOST_TOTAL, MOST_TOTAL) for seat in sorted(typed)]

    def _first_shown(self, room: RoomState | None) -> dict[str, str]:
        if room is None:
            return {"pace": "normal", **self._under({}, self.listing.usual_players)}
        fields = {name: as_text(getattr(room, name)) for name in ("public", *CHOICES)}
        if room.game != self.listing.id:
            return fields | self._under({}, len(room.seats))
        totals = {f"total.{seat}": str(total) for seat, total in enumerate(room.totals or ())}
        return fields | totals | self._under({}, 0) | _fields(room.options, len(room.seats))

    def _under(self, given: Mapping[str, str], players: int) -> dict[str, str]:
        """A preset's fields, with this number of players if it can seat them."""
        options = self.listing.options.resolve(given)
        counts = options.seat_counts()
        return _fields(
            options.listed(), players if players in counts else self.listing.default_players(counts)
        )


def _fields(options: Mapping[str, Any], players: int) -> dict[str, str]:
    rules = {f"option.{name}": as_text(value) for name, value in options.items() if name != "preset"}
    return {"preset": as_text(options.get("preset")), "players": str(players), **rules}


def _number(text: str, label: Msg, low: int, high: int) -> int:
    digits = text.strip().replace("−", "-")
    if not (re.fullmatch(r"[+-]?[0-9]{1,9}", digits) and low <= int(digits) <= high):
        raise Refused(Msg("form.number", label=label, low=low, high=high))
    return int(digits)
