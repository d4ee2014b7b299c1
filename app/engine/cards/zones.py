"""The places where cards lie, and who sees each card there."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from operator import attrgetter

from msgspec import Struct

from app.engine.audience import NOBODY, Audience
from app.engine.cards.ordering import Order
from app.engine.cards.pack import Card


class Kind(StrEnum):
    """How the table draws a zone."""

    HAND = "hand"  # held by a seat, sorted
    FAN = "fan"  # held or spread, each card known by its position
    STOCK = "stock"  # squared up, first card on top; a card seen in it lies across underneath
    PILE = "pile"  # squared up, last card on top
    TRICK = "trick"  # each card lies toward the seat that is its slot
    ROW = "row"  # side by side
    RING = "ring"  # in a circle
    GRID = "grid"  # fixed slots, so many to a line; a gap stays a gap
    PAIRS = "pairs"  # a slot's second card lies askew on its first
    GROUPS = "groups"  # a slot's cards make one heap, with every index showing
    HOUSE = "house"  # built up as a house of cards
    REVIEW = "review"  # off the table but a tap away, as the last trick is
    ASIDE = "aside"  # not drawn: cards fly to its seat, or off the table


# In zones of these kinds a hidden card's position is not sent: a viewer gets only the count.
COUNTED = frozenset({Kind.HAND, Kind.STOCK, Kind.PILE, Kind.ASIDE})


class Spot(Struct, frozen=True, gc=False):
    """One card as it lies."""

    card: Card
    seen_by: Audience
    slot: int | None = None
    # What those outside `seen_by` see instead: "?H" for a suit alone, ":id" for a message.
    face: str | None = None


# Equal spots are interned, because every event keeps a snapshot of its zones: it saves memory and time.
spot_of = lru_cache(maxsize=1 << 16)(Spot)
_card_of = attrgetter("card")


@dataclass(eq=False, slots=True)
class Zone:
    """Rules read a zone freely, and change it only through the `Table`."""

    name: str
    kind: Kind
    seat: int | None = None
    seen_by: Audience = NOBODY
    columns: int | None = None
    size: int | None = None  # slots in a grid
    depth: int | None = None  # only so many cards from the top of a pile can be seen
    order: Order | None = None
    spots: tuple[Spot, ...] = ()
    cards: tuple[Card, ...] = ()
    id: str = field(init=False)

    def __post_init__(self) -> None:
        self.id = self.name if self.seat is None else f"{self.name}:{self.seat}"

    @property
    def top(self) -> Card:
        """The last card laid on a pile; of anything else, the first."""
        return self.cards[-1 if self.kind is Kind.PILE else 0]

    def at(self, slot: int) -> list[Card]:
        return [spot.card for spot in self.spots if spot.slot == slot]

    def hold(self, spots: Iterable[Spot]) -> None:
        if (order := self.order) is not None:
            spots = sorted(spots, key=lambda spot: order[spot.card])
        self.keep(spots)

    def keep(self, spots: Iterable[Spot]) -> None:
        """As `hold`, for spots that are already in order."""
        self.spots = tuple(spots)
        self.cards = tuple(map(_card_of, self.spots))

    def take(self, positions: Sequence[int]) -> tuple[Spot, ...]:
        spots, cards = self.spots, self.cards
        if len(positions) == 1 and (at := positions[0]) >= 0:  # as in most moves
            self.spots, self.cards = spots[:at] + spots[at + 1 :], cards[:at] + cards[at + 1 :]
            return (spots[at],)
        left = list(spots)
        for position in sorted(positions, reverse=True):
            del left[position]
        self.keep(left)
        return tuple(map(spots.__getitem__, positions))

    def put(self, spots: tuple[Spot, ...], index: int | None) -> None:
        if index is None and self.order is None:
            self.spots += spots
            self.cards += tuple(map(_card_of, spots))
        else:
            at = len(self.spots) if index is None else index
            self.hold((*self.spots[:at], *spots, *self.spots[at:]))

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __contains__(self, card: object) -> bool:
        return card in self.cards
