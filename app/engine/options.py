"""House rules: a typed model per game, from which the form, the validation and the docs all come."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from app.core.messages import Msg, Refused


def between(low: int, high: int, *, default: int) -> int:
    """Declare a whole-number option."""
    return Field(default, ge=low, le=high)


def in_halves(low: int, high: int, *, default: float) -> float:
    """Declare an option that is a whole number or a half."""
    return Field(default, ge=low, le=high, multiple_of=0.5)


def text(longest: int) -> str:
    """Declare an option that is typed, and is empty by default. `objection` judges what it says."""
    return Field("", max_length=longest)


class Option(NamedTuple):
    """One house rule: one of its `choices`, a number from `low` to `high`, or a text up to `high` long."""

    name: str
    default: Any
    choices: tuple[Any, ...] = ()
    low: int = 0
    high: int = 0
    step: float = 1

    @property
    def is_text(self) -> bool:
        return not self.choices and isinstance(self.default, str)

    def as_meant(self, value: object) -> object:
        """The choice that a text names in any case, or else the value as it is."""
        words = {str(choice).lower(): choice for choice in self.choices if isinstance(choice, str | bool)}
        return words.get(value.strip().lower(), value) if isinstance(value, str) else value

    def check(self, value: object) -> None:
        # Types are compared too, since Python holds True, 1 and 1.0 equal.
        if self.choices:
            if not any(type(value) is type(choice) and value == choice for choice in self.choices):
                raise Refused(Msg("options.not-a-choice", name=self.name, choices=list(self.choices)))
        elif self.is_text:
            if not isinstance(value, str) or len(value) > self.high or not value.isprintable():
                raise Refused(Msg("options.not-a-text", name=self.name, high=self.high))
        elif self.step != 1:
            number = value if isinstance(value, int | float) and not isinstance(value, bool) else None
            if number is None or not self.low <= number <= self.high or number % self.step:
                limits = {"low": self.low, "high": self.high, "step": self.step}
                raise Refused(Msg("options.not-a-step", name=self.name, **limits))
        elif type(value) is not int or not self.low <= value <= self.high:
            raise Refused(Msg("options.out-of-range", name=self.name, low=self.low, high=self.high))


class Options(BaseModel):
    """Subclasses add fields that are `bool`, a `Literal`, or made with `between`, `in_halves` or `text`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    seats: ClassVar[Sequence[int]]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}  # the default first

    preset: str | None = None

    def objection(self, players: int) -> Msg | None:
        """Why these rules do not suit this number of players, if they do not."""
        return None

    def irrelevant(self, players: int) -> set[str]:
        """The options that make no difference under the others, which forms and summaries leave out."""
        return set()

    def suggestions(self) -> dict[str, object]:
        """The values that a form proposes for other options under these, in place of their defaults."""
        return {}

    def sides(self, players: int) -> list[list[int]]:
        """The seats that score together."""
        return [[seat] for seat in range(players)]

    @classmethod
    def resolve(cls, given: Mapping[str, object]) -> Self:
        """Start from the defaults, apply the preset, then what was given beside it."""
        known = describe(cls)
        for name, value in given.items():
            if name not in known:
                raise Refused(Msg("options.unknown", name=name, choices=list(known)))
            known[name].check(value)
        if not cls.presets:
            return cls.model_validate(given)
        preset = str(given.get("preset", known["preset"].default))
        return cls.model_validate({"preset": preset, **cls.presets[preset], **given})

    @classmethod
    def as_meant(cls, typed: Mapping[str, object]) -> dict[str, object]:
        """Options that a person wrote, in any case. Whatever is unknown is left for `resolve` to refuse."""
        known, meant = describe(cls), dict[str, object]()
        for name, value in typed.items():
            option = known.get(name.strip().lower())
            meant |= {option.name: option.as_meant(value)} if option else {name: value}
        return meant

    def check(self, players: int) -> None:
        if players not in self.seats:
            raise Refused(Msg("options.seats", choices=list(self.seats)))
        if reason := self.objection(players):
            raise Refused(reason)

    def check_totals(self, players: int, totals: Sequence[int]) -> None:
        """Refuse totals that a match cannot start from."""
        if len(totals) != players:
            raise Refused(Msg("record.bad-totals", players=players))

    def seat_counts(self) -> list[int]:
        return [players for players in self.seats if not self.objection(players)]

    def with_deck_for(self, players: int) -> Self:
        """These rules, with the smallest larger deck that seats so many if their own does not."""
        deck = describe(type(self)).get("deck")
        if deck is None or not self.objection(players) or type(own := self.listed()["deck"]) is not int:
            return self
        sizes = sorted(size for size in deck.choices if type(size) is int and size > own)
        larger = (self.model_copy(update={"deck": size}) for size in sizes)
        return next((rules for rules in larger if not rules.objection(players)), self)

    def listed(self) -> dict[str, Any]:
        """Every option with its value, as a record lists them."""
        return self.model_dump(exclude_none=True)


OptionsT = TypeVar("OptionsT", bound=Options)


@cache
def describe(model: type[Options]) -> dict[str, Option]:
    described = {}
    for name, field in model.model_json_schema()["properties"].items():
        if name == "preset":
            if model.presets:
                described[name] = Option(name, next(iter(model.presets)), tuple(model.presets))
        elif field.get("type") == "boolean":
            described[name] = Option(name, field["default"], (True, False))
        elif "minimum" in field:
            low, high, step = field["minimum"], field["maximum"], field.get("multipleOf", 1)
            described[name] = Option(name, field["default"], low=low, high=high, step=step)
        elif "maxLength" in field:
            described[name] = Option(name, field["default"], high=field["maxLength"])
        else:
            described[name] = Option(name, field["default"], tuple(field.get("enum") or [field["const"]]))
    return described


def json_schema(model: type[Options]) -> dict[str, Any]:
    properties = model.model_json_schema()["properties"]
    del properties["preset"]
    if preset := describe(model).get("preset"):
        choice = {"type": "string", "enum": list(preset.choices), "default": preset.default}
        properties = {"preset": choice, **properties}
    return {"type": "object", "properties": properties, "additionalProperties": False}
