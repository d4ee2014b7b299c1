"""Bulk Durak: hands of three, and beaten cards pile up for whoever fails."""

from collections.abc import Sequence
from typing import Literal

from app.engine import Card, suit
from app.games.durak.pile_game import PileGame, PileOptions

HAND = 3


class BulkOptions(PileOptions):
    pickup: Literal["all", "three-five"] = "all"


class Bulk(PileGame[BulkOptions]):
    id = "durak-bulk"

    def deal(self) -> None:
        self.deal_hands(HAND)
        self.turn_trump()
        self.give_lead(self.find_lowest_trump())

    def cards_taken(self) -> Sequence[Card]:
        if self.options.pickup == "all":
            return self.pile.cards
        return self.pile.cards[-5:] if suit(self.top) == self.trump else self.pile.cards[-3:]

    def answered(self, seat: int, *, took: bool) -> None:
        self.draw_up([self.leader, seat], HAND)
        super().answered(seat, took=took)
