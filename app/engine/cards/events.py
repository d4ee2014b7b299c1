"""The events of a card game, hidden cards included. Only `views` decides what a viewer is sent.

Events are most of a table's objects and never part of a cycle, so `gc=False` spares the collector them.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

from msgspec import Struct

from app.core.messages import Msg
from app.engine.audience import Audience
from app.engine.cards.marks import Mark
from app.engine.cards.pack import Card
from app.engine.cards.zones import Spot, Zone

Spots: TypeAlias = tuple[Spot, ...]


class Acted(Struct, frozen=True, gc=False):
    """A seat made a move. Its arguments are left out, since they may be secret."""

    seat: int
    verb: str


class Dealt(Struct, frozen=True, gc=False):
    """The cards were gathered for a new deal."""

    deal: int
    dealer: int
    goal: Msg | None
    zones: Sequence[tuple[Zone, Spots]]


class Moved(Struct, frozen=True, gc=False):
    source: Zone
    left: Spots  # all that is left in the source
    target: Zone
    lying: Spots  # all that is now in the target
    before: Spots  # the cards that moved, as they lay
    after: Spots  # and as they now lie


class Turned(Struct, frozen=True, gc=False):
    """Cards were turned over, sorted or shuffled where they lie."""

    zone: Zone
    spots: Spots


class Said(Struct, frozen=True, gc=False):
    text: Msg
    seat: int | None
    cards: tuple[Card, ...]
    call: bool
    transient: bool
    seen_by: Audience


class Rested(Struct, frozen=True, gc=False):
    """The table stays as it is for a moment, so that people can take it in."""


class Marked(Struct, frozen=True, gc=False):
    before: Sequence[Mark]
    marks: Sequence[Mark]


class Scored(Struct, frozen=True, gc=False):
    row: dict[str, Any]


class Ended(Struct, frozen=True, gc=False):
    winners: list[int]
    verdict: dict[str, Any]


Event: TypeAlias = Acted | Dealt | Moved | Turned | Said | Rested | Marked | Scored | Ended
