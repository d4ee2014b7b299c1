"""The events of a card game, hidden cards included. Only `views` decides what a viewer is sent."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from app.core.messages import Msg
from app.engine.audience import Audience
from app.engine.cards.marks import Mark
from app.engine.cards.pack import Card
from app.engine.cards.zones import Spot, Zone

Snapshot: TypeAlias = tuple[Zone, tuple[Spot, ...]]


class Acted(NamedTuple):
    """A seat made a move. Its arguments are left out, since they may be secret."""

    seat: int
    verb: str


class Dealt(NamedTuple):
    """The cards were gathered for a new deal."""

    deal: int
    dealer: int
    goal: Msg | None
    zones: Sequence[Snapshot]


class Moved(NamedTuple):
    source: Snapshot
    target: Snapshot
    before: Sequence[Spot]
    after: Sequence[Spot]


class Turned(NamedTuple):
    """Cards were turned over, sorted or shuffled where they lie."""

    zone: Snapshot


class Said(NamedTuple):
    text: Msg
    seat: int | None
    cards: tuple[Card, ...]
    call: bool
    transient: bool
    seen_by: Audience


class Rested(NamedTuple):
    """The table stays as it is for a moment, so that people can take it in."""


class Marked(NamedTuple):
    before: Sequence[Mark]
    marks: Sequence[Mark]


class Scored(NamedTuple):
    row: dict[str, Any]


class Ended(NamedTuple):
    winners: list[int]
    verdict: dict[str, Any]


Event: TypeAlias = Acted | Dealt | Moved | Turned | Said | Rested | Marked | Scored | Ended
