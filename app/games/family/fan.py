"""Drawing a card blind from another seat's hand."""

from app.engine import NOBODY, Card, Kind, Mark, Msg, Zone
from app.engine.cards.table import Table


class Fan:
    """A hand held out over the middle of the table, where its cards are big enough to tap."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.zone = table.zone("fan", Kind.FAN, NOBODY)
        self._hand: Zone | None = None

    def hold_out(self, hand: Zone) -> None:
        """It is shuffled, so that no card can be followed. Its owner goes on seeing it."""
        self._hand = hand
        self._table.move(hand.cards, hand, self.zone)
        self._table.shuffle(self.zone)
        self._table.turn(self.zone, seen_by=hand.seen_by)

    def draw(self, position: int, target: Zone) -> Card:
        """Take one card. The rest go back to their owner."""
        assert self._hand is not None
        card = self.zone.cards[position]
        self._table.move(card, self.zone, target)
        self._table.move(self.zone.cards, self.zone, self._hand)
        self._hand = None
        return card

    def moves(self, verb: str) -> list[str]:
        return [f"{verb} {position}" for position in range(len(self.zone))]

    def marks(self) -> list[Mark]:
        return [] if self._hand is None else [Mark(Msg("fan-of", seat=self._hand.seat), zone=self.zone)]
