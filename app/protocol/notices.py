"""What somebody is to be notified of. A notice holds no card and no text. Its fields are stored."""

from typing import Literal, TypeAlias

from msgspec import Struct

# What a person can switch off.
Kind: TypeAlias = Literal["turn", "low-time", "nudge", "seated", "event", "news"]
Cause: TypeAlias = Literal["turn", "low-time", "nudge", "seated", "event", "table", "vote", "overdue", "over"]

_KINDS: dict[Cause, Kind] = {
    "turn": "turn",
    "low-time": "low-time",
    "nudge": "nudge",
    "seated": "seated",
    "event": "event",
    "table": "event",
    "vote": "news",
    "overdue": "news",
    "over": "news",
}


class Notice(Struct, frozen=True):
    cause: Cause
    expires_at: float  # after which it is not worth delivering
    by: str | None = None  # who nudged, sat down, asked, or ran out of time

    @property
    def kind(self) -> Kind:
        return _KINDS[self.cause]
