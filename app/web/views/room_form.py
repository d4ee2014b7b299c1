"""The room form's fields. They stay text, as typed, so that a refused form can be drawn again."""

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
from app.protocol.state import PUBLIC_CLOCK, PUBLIC_SLOW_CLOCK, RoomState, SavedRules
from app.rooms.model.commands.rules import unseated_by
from app.texts.typed import clean_room_name
from app.web.views import time_limits
from app.web.views.numbers import number_in_steps, whole_number

MOST_TOTAL = 100_000
CHOICES = {
    "pace": ("normal", "fast"),  # `instant` is for programs: no person could react in time
    "hints": ("", "true", "false"),
}


def as_text(value: object) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class RoomForm:
    def __init__(self, listing: Listing, given: Mapping[str, str], room: RoomState | None = None) -> None:
        """A field that is not `given` has the room's value, or else the usual one."""
        self.listing, self.room, self._given = listing, room, given
        self.rules = [option for option in describe(listing.options).values() if option.name != "preset"]
        self._initial = self._initial_fields()
        shown = self._initial | dict(parse_qsl(given.get("shown", "")))
        self.fields = shown | dict(given)
        if self.fields["preset"] != shown["preset"] and self.fields["preset"] in listing.options.presets:
            # A new preset resets the rules, except those that were changed along with it.
            changed = {name: text for name, text in given.items() if text != shown.get(name)}
            self.fields |= self._rule_fields({"preset": self.fields["preset"]}, self.players) | changed
        elif self["players"] != shown["players"]:
            self._suit_players(shown)
        self._follow_suggestions(shown)
        if self.is_slow != (shown["slow"] == "true") and ("shown" in given or "clock" not in given):
            self._suit_limit()
        if self.needs_limit and not self["clock"]:
            self.fields["clock"] = str(PUBLIC_SLOW_CLOCK if self.is_slow else PUBLIC_CLOCK)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def _follow_suggestions(self, shown: Mapping[str, str]) -> None:
        """One rule may suggest a value for another. A value that somebody has chosen stays."""
        before, now = self._options_in(shown), self.options
        usual = self.listing.options.resolve({"preset": now.preset} if now.preset else {}).listed()
        was, wanted = usual | before.suggestions(), usual | now.suggestions()
        for name in usual:
            field = f"option.{name}"
            is_chosen = field in self._given and ("shown" not in self._given or self[field] != shown[field])
            if was[name] != wanted[name] and not is_chosen and self[field] == as_text(was[name]):
                self.fields[field] = as_text(wanted[name])

    def _suit_limit(self) -> None:
        """A limit that was chosen for a live table is no use at a slow one, nor the other way round."""
        if (self["clock"] in time_limits.SLOW_LIMITS) != self.is_slow:
            self.fields["clock"] = str(PUBLIC_SLOW_CLOCK) if self.is_slow else ""

    def _suit_players(self, shown: Mapping[str, str]) -> None:
        """Choose the deck for a new number of players, or else the preset, unless somebody has chosen it."""
        # An address names only what was chosen; a form sends every field, chosen or not.
        sent = {
            name
            for name, text in self._given.items()
            if "shown" not in self._given or text != shown.get(name)
        }
        before = RoomForm(self.listing, {"shown": urlencode(shown, errors="replace")}, self.room)
        if "option.deck" in self.fields and "option.deck" not in sent:
            usual = self.listing.table_for(preset=self.options.preset)[1].listed()["deck"]
            rules = self.options.model_copy(update={"deck": usual})
            if self["option.deck"] == as_text(rules.with_deck_for(before.players).listed()["deck"]):
                self.fields["option.deck"] = as_text(rules.with_deck_for(self.players).listed()["deck"])
        untouched = before.options == self.listing.table_for(before.players)[1]
        chooses_rules = any(name == "preset" or name.startswith("option.") for name in sent)
        if untouched and not chooses_rules and self.options.objection(self.players):
            self.fields |= _as_fields(self.listing.table_for(self.players)[1].listed(), self.players)

    def fill_in(self, earlier: SavedRules) -> bool:
        """Start from rules chosen earlier, unless the address asks for others. Says if anything changed."""
        asks_for_rules = any(name == "preset" or name.startswith("option.") for name in self._given)
        options = _still_valid(self.listing, earlier.options)
        counts = self.listing.options.resolve(options).seat_counts()
        if asks_for_rules or not counts or ("players" in self._given and self.players not in counts):
            return False
        before = dict(self.fields)
        self.fields |= self._rule_fields(
            options, self.players if "players" in self._given else earlier.players
        )
        return self.fields != before

    def reset_rules(self) -> None:
        """Go back to the game's usual rules, and keep the other fields."""
        self.fields |= self._rule_fields({}, self._usual_players)

    @property
    def shown(self) -> str:
        """A hidden field, by which the next request tells what has changed since the form was drawn."""
        names = ("preset", "players", "slow", *(f"option.{rule.name}" for rule in self.rules))
        return urlencode({name: self[name] for name in names}, errors="replace")

    @property
    def is_public(self) -> bool:
        return self["public"] == "true"

    @property
    def is_slow(self) -> bool:
        return self["slow"] == "true"

    @property
    def needs_limit(self) -> bool:
        return self.is_public

    @property
    def players(self) -> int:
        counts = {str(count): count for count in self.listing.options.seats}
        return counts.get(self["players"], self.listing.usual_players)

    @property
    def unseated(self) -> list[str]:
        """The users who would lose their seats."""
        return unseated_by(self.room, self.players) if self.room else []

    @property
    def needs_warning(self) -> bool:
        """Whether somebody would lose a seat whom the page, as it was last drawn, did not name."""
        return not set(self.unseated) <= set(self["warned"].split())

    @property
    def options(self) -> Options:
        """The rules as far as they can be read, so that a form with a mistake in it can still be drawn."""
        return self._options_in(self.fields)

    def _options_in(self, fields: Mapping[str, str]) -> Options:
        given = {"preset": fields["preset"]} if fields["preset"] in self.listing.options.presets else {}
        for rule in self.rules:
            with suppress(Refused):
                given[rule.name] = _value(rule, fields)
        return self.listing.options.resolve(given)

    @property
    def sides(self) -> list[list[int]]:
        """Each side has one total, in the field of its first seat."""
        options, players = self.options, self.players
        return [[seat] for seat in range(players)] if options.objection(players) else options.sides(players)

    @property
    def irrelevant(self) -> set[str]:
        """The rules to hide: they make no difference now, and nobody has changed them."""
        options = self.options
        preset = self._rule_fields({"preset": options.preset} if options.preset else {}, self.players)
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
        return list(dict.fromkeys([*CHOICES[name], self._initial.get(name, self[name]), self[name]]))

    @property
    def time_choices(self) -> dict[str, dict[str, Msg]]:
        is_as_before = self.is_slow == (self._initial["slow"] == "true")
        before = self._initial.get("clock", "") if is_as_before else ""
        return time_limits.choices(also=[before, self["clock"]], slow=self.is_slow, banks=self.listing.banks)

    def validate(self) -> HouseRules:
        """The house rules asked for, or `Refused` with the reason."""
        name = clean_room_name(self["room_name"]) if self["room_name"].strip() else None
        given = {"preset": self["preset"]} if self["preset"] else {}
        given |= {rule.name: _value(rule, self.fields) for rule in self.rules}
        players = whole_number(self["players"], Msg("form.players"), 1, 99)
        options = self.listing.resolve(players, given)
        totals = self._totals()
        options.check_totals(players, totals)
        clock, bank = time_limits.parse(self["clock"], slow=self.is_slow)
        try:
            return HouseRules(
                name=name,
                game=self.listing.id,
                players=players,
                options=options.listed(),
                public=self.is_public,
                clock=clock,
                bank=bank,
                slow=self.is_slow,
                pace=self["pace"],  # type: ignore[arg-type]
                hints={"true": True, "false": False}.get(self["hints"]),
                totals=totals,
            )
        except ValidationError as invalid:
            raise Refused(Msg("form.choose", label=Msg(f"form.{invalid.errors()[0]['loc'][0]}"))) from None

    def _totals(self) -> list[int]:
        typed = {seat: self[f"total.{side[0]}"].strip() or "0" for side in self.sides for seat in side}
        label = Msg("form.totals")
        return [whole_number(typed[seat], label, -MOST_TOTAL, MOST_TOTAL) for seat in sorted(typed)]

    @property
    def _usual_players(self) -> int:
        return len(self.room.seats) if self.room else self.listing.usual_players

    def _initial_fields(self) -> dict[str, str]:
        offered = {"preset": self.listing.short_form} if self.listing.short_form else {}
        room, usual = self.room, self._rule_fields(offered, self._usual_players)
        if room is None:
            return {"pace": "normal", "slow": "false", **usual}
        fields = {name: as_text(getattr(room, name)) for name in ("public", "slow", *CHOICES)}
        fields |= {"room_name": room.name or "", "clock": time_limits.field_of(room), **usual}
        if room.game != self.listing.id:
            return fields
        totals = {f"total.{seat}": str(total) for seat, total in enumerate(room.totals or ())}
        return fields | totals | _as_fields(room.options, len(room.seats))

    def _rule_fields(self, given: Mapping[str, Any], players: int) -> dict[str, str]:
        """The fields of these rules, with this number of players if they allow it."""
        options = self.listing.options.resolve(given)
        if "deck" not in given:
            options = options.with_deck_for(players)
        counts = options.seat_counts()
        if players not in counts:
            # Choose a size that keeps as many of the room's people seated as the rules allow.
            seated = min(len(self.room.people) if self.room else 0, max(counts))
            players = self.listing.default_players([count for count in counts if count >= seated])
        return _as_fields(options.listed(), players)


def _value(rule: Option, fields: Mapping[str, str]) -> Any:
    text, label = fields.get(f"option.{rule.name}", ""), Msg(f"option.{rule.name}.label")
    if rule.is_text:
        rule.check(text := " ".join(text.split()))
        return text
    if rule.step != 1:
        return number_in_steps(text, label, rule.low, rule.high, rule.step)
    if not rule.choices:
        return whole_number(text, label, rule.low, rule.high)
    choices = {as_text(choice): choice for choice in rule.choices}
    if text not in choices:
        raise Refused(Msg("form.choose", label=label))
    return choices[text]


def _as_fields(options: Mapping[str, Any], players: int) -> dict[str, str]:
    rules = {f"option.{name}": as_text(value) for name, value in options.items() if name != "preset"}
    return {"preset": as_text(options.get("preset")), "players": str(players), **rules}


def _still_valid(listing: Listing, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Stored rules may name an option or a value that the game no longer has."""
    known, valid = describe(listing.options), {}
    for name, value in stored.items():
        with suppress(KeyError, Refused):
            known[name].check(value)
            valid[name] = value
    return valid
