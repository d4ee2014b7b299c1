"""The only way in which cards change place or face, so that every change leaves an event."""

from collections.abc import Iterable, Sequence
from operator import attrgetter

from app.core.messages import Msg
from app.engine.audience import EVERYONE, NOBODY, Audience, only
from app.engine.cards.events import Dealt, Event, Moved, Rested, Said, Turned
from app.engine.cards.ordering import Order
from app.engine.cards.pack import Card, standard_order
from app.engine.cards.zones import Kind, Spot, Zone, spot_of
from app.engine.shuffles import Shuffler

_seen_by = attrgetter("seen_by")


class Table:
    def __init__(self, players: int, shuffler: Shuffler) -> None:
        self.players = players
        self.zones: list[Zone] = []
        self.events: list[Event] = []  # the events of the move being made
        self.decks: list[list[Card]] = []  # the outcome of every shuffle so far
        self.deck_deals: list[int] = []  # the deal in which each was made
        self.reveals = 0  # counts shuffles and unseen cards shown; such moves cannot be taken back
        self._shuffler = shuffler
        self._deal = 0

    def zone(
        self,
        name: str,
        kind: Kind,
        seen_by: Audience = EVERYONE,
        *,
        seat: int | None = None,
        columns: int | None = None,
        size: int | None = None,
        depth: int | None = None,
    ) -> Zone:
        """Add a zone. Shared zones are drawn in the order in which they were added."""
        zone = Zone(name, kind, seat, seen_by, columns, size, depth)
        self.zones.append(zone)
        return zone

    def seat_zones(
        self, name: str, kind: Kind, seen_by: Audience | None = None, *, depth: int | None = None
    ) -> list[Zone]:
        """Add a zone for each seat, seen by its owner alone unless `seen_by` says otherwise."""
        return [
            self.zone(name, kind, only(seat) if seen_by is None else seen_by, seat=seat, depth=depth)
            for seat in range(self.players)
        ]

    def gather(
        self, pack: Sequence[Card], stock: Zone, *, deal: int, dealer: int, goal: Msg | None = None
    ) -> None:
        self._deal = deal
        for zone in self.zones:
            zone.hold([spot_of(card, NOBODY, None) for card in pack] if zone is stock else ())
        self.events.append(Dealt(deal, dealer, goal, [(zone, zone.spots) for zone in self.zones]))

    def move(
        self,
        cards: Card | Iterable[Card],
        source: Zone,
        target: Zone,
        *,
        seen_by: Audience | None = None,
        slot: int | None = None,
        index: int | None = None,
    ) -> None:
        """Move cards to the end of `target` (onto a pile, under a stock), or to `index` in it.

        They are then seen by `seen_by`, or else as is usual there. Of two copies the earlier moves.
        """
        positions: list[int] = []
        for card in (cards,) if isinstance(cards, str) else cards:
            position = source.cards.index(card)
            while position in positions:
                position = source.cards.index(card, position + 1)
            positions.append(position)
        if positions:
            self.move_at(positions, source, target, seen_by=seen_by, slot=slot, index=index)

    def move_at(
        self,
        positions: Sequence[int],
        source: Zone,
        target: Zone,
        *,
        seen_by: Audience | None = None,
        slot: int | None = None,
        index: int | None = None,
    ) -> None:
        """As `move`, for cards known by position. In a grid, cards given no slot fill the first gaps."""
        if not positions:
            return
        before = source.take(positions)
        audience = target.seen_by if seen_by is None else seen_by
        if slot is None and target.size is not None:
            gaps = sorted(set(range(target.size)) - {spot.slot for spot in target.spots})
            after = tuple(spot_of(spot.card, audience, gaps[number]) for number, spot in enumerate(before))
        else:
            after = tuple([spot_of(spot.card, audience, slot) for spot in before])
        target.put(after, index)
        if audience and not all(map(_seen_by, before)):
            self.reveals += 1
        self.events.append(Moved(source, source.spots, target, target.spots, before, after))

    def draw(
        self,
        source: Zone,
        target: Zone,
        count: int = 1,
        *,
        seen_by: Audience | None = None,
        slot: int | None = None,
        index: int | None = None,
    ) -> list[Card]:
        """Move up to `count` cards from the top of `source`, one by one, and return them."""
        size = len(source)
        from_top = range(size - 1, -1, -1) if source.kind is Kind.PILE else range(size)
        positions = from_top[: max(count, 0)]
        cards = [source.cards[position] for position in positions]
        self.move_at(positions, source, target, seen_by=seen_by, slot=slot, index=index)
        return cards

    def deal(self, stock: Zone, targets: Sequence[Zone], each: int | None = None, *, packet: int = 1) -> None:
        """Deal `each` cards to every target in turn, `packet` at a time; without `each`, all of them."""
        total = len(stock) if each is None else min(len(stock), each * len(targets))
        owners = [position // packet % len(targets) for position in range(total)]
        for turn, target in enumerate(targets):
            self.move_at([position for position, owner in enumerate(owners) if owner == turn], stock, target)
            owners = [owner for owner in owners if owner != turn]

    def turn(
        self,
        zone: Zone,
        positions: Iterable[int] | None = None,
        *,
        seen_by: Audience = EVERYONE,
        face: str | None = None,
    ) -> None:
        """Change who sees the cards at these positions, or all the zone's cards, while they stay there."""
        spots = list(zone.spots)
        for position in range(len(spots)) if positions is None else positions:
            if (seen_by or face) and not spots[position].seen_by:
                self.reveals += 1
            spots[position] = spot_of(spots[position].card, seen_by, spots[position].slot, face)
        self._lay(zone, spots)

    def show(self, zones: Iterable[Zone]) -> None:
        """Turn these zones face up and let people look, as at the end of a deal."""
        for zone in zones:
            self.turn(zone)
        self.rest()

    def shuffle(self, zone: Zone, positions: Sequence[int] | None = None) -> None:
        """Shuffle a zone, or only the cards at these positions in it."""
        positions = range(len(zone)) if positions is None else positions
        shuffled = self._shuffler(standard_order(zone.cards[position] for position in positions))
        self.decks.append(shuffled)
        self.deck_deals.append(self._deal)
        self.reveals += 1
        spots = list(zone.spots)
        for position, card in zip(positions, shuffled, strict=True):
            spots[position] = spot_of(card, zone.seen_by, spots[position].slot)
        self._lay(zone, spots)

    def sort(self, zones: Iterable[Zone], order: Order | None) -> None:
        """Keep these zones in this order from now on; with none, in the order of arrival."""
        for zone in zones:
            zone.order = order
            self._lay(zone, zone.spots)

    def say(
        self,
        text: Msg,
        seat: int | None = None,
        *,
        cards: Iterable[Card] = (),
        transient: bool = False,
        seen_by: Audience = EVERYONE,
    ) -> None:
        """Announce something, at a seat or to the table, showing `cards`. If transient, it is not logged."""
        self.events.append(Said(text, seat, tuple(cards), True, transient, seen_by))

    def note(
        self, text: Msg, seat: int | None = None, *, cards: Iterable[Card] = (), seen_by: Audience = EVERYONE
    ) -> None:
        """Write a line in the deal's log, with `cards` beside it, without announcing it."""
        self.events.append(Said(text, seat, tuple(cards), False, False, seen_by))

    def rest(self) -> None:
        self.events.append(Rested())

    def _lay(self, zone: Zone, spots: Iterable[Spot]) -> None:
        zone.hold(spots)
        if zone.spots:
            self.events.append(Turned(zone, zone.spots))
