"""What a pad asks about a deal. The page draws any form from this, and so knows no game."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from app.core.messages import Msg, Refused
from app.engine.cards.pack import SUITS

Entry: TypeAlias = Mapping[str, Any]  # a form's `kind`, and a value for each of its fields


@dataclass(frozen=True)
class Field:
    """Its label is the text `pad.field.<name>`.

    seat, side  one, by its number
    suit        C, D, H or S
    number      from `low` to `high`
    numbers     one a side. With a `total`, what can be worked out from the others may be null
    counts      one a side, from 0 to `high`; all 0 unless given
    """

    name: str
    type: Literal["seat", "side", "suit", "number", "numbers", "counts"]
    low: int = 0
    high: int = 1
    total: int | None = None
    default: int | None = None
    optional: bool = False
    rare: bool = False  # folded away until it is asked for

    @property
    def label(self) -> Msg:
        return Msg(f"pad.field.{self.name}")

    def read(self, value: object, players: int, sides: int) -> Any:
        """The value in full, or `Refused` with the reason."""
        if self.type == "counts" and value is None:
            return [0] * sides
        if value is None and (self.optional or self.default is not None):
            return self.default
        if value is None:
            raise Refused(Msg("pad.missing", label=self.label))
        match self.type:
            case "seat" | "side":
                return self._whole(value, 0, (players if self.type == "seat" else sides) - 1)
            case "suit" if isinstance(value, str) and value in tuple(SUITS):
                return value
            case "number":
                return self._whole(value, self.low, self.high)
            case "numbers" | "counts" if isinstance(value, list) and len(value) == sides:
                return self._by_side(value)
        raise Refused(Msg("pad.malformed", label=self.label))

    def _by_side(self, values: Sequence[object]) -> list[int]:
        known = [self._whole(value, self.low, self.high) for value in values if value is not None]
        blanks = len(values) - len(known)
        rest = 0 if self.total is None else self.total - sum(known)
        if rest < 0 or (rest and not blanks):
            raise Refused(Msg("pad.wrong-sum", label=self.label, sum=sum(known), total=self.total))
        if blanks and self.total is None:
            raise Refused(Msg("pad.blank", label=self.label))
        if blanks > 1 and rest:
            raise Refused(Msg("pad.blanks", label=self.label))
        typed = iter(known)
        return [rest if value is None else next(typed) for value in values]

    def _whole(self, value: object, low: int, high: int) -> int:
        if (
            isinstance(value, bool)
            or not isinstance(value, int | float)
            or not low <= value <= high
            or value % 1
        ):
            raise Refused(Msg("pad.out-of-range", label=self.label, low=low, high=high))
        return int(value)


class Form(NamedTuple):
    """Its title is the text `pad.kind.<kind>`."""

    kind: str
    fields: Sequence[Field] = ()
    note: Msg | None = None

    def read(self, entry: Entry, players: int, sides: int) -> dict[str, Any]:
        if unknown := entry.keys() - {"kind", *(field.name for field in self.fields)}:
            raise Refused(Msg("pad.unknown-field", name=min(unknown)))
        return {"kind": self.kind} | {
            field.name: field.read(entry.get(field.name), players, sides) for field in self.fields
        }
