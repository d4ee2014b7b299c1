"""Pile-On: beat and pile with one trump suit."""

from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from app.engine import Msg, of_suit, suit
from app.games.beating.pile import PileGame
from app.games.parts.shedding import SheddingOptions

HAND = 5


class NavalkaOptions(SheddingOptions):
    seats = range(2, 7)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "closed": {},
        "open": {"deal": "all", "take": "top"},
    }

    deal: Literal["five", "all"] = "five"
    take: Literal["all", "top"] = "all"


class Navalka(PileGame[NavalkaOptions]):
    id = "navalka"

    def deal(self) -> None:
        bottom = self.stock.cards[-1]
        self.table.turn(self.stock, [-1])
        self.table.say(Msg("trump", suit=suit(bottom)), cards=[bottom])
        self.set_trump(suit(bottom))
        self.deal_hands(HAND if self.options.deal == "five" else None)
        if self.options.deal == "all" and not all(of_suit(hand, self.trump) for hand in self.hands):
            self.table.say(Msg("thrown-in"))
            self.next_deal(self.dealer)

    def taken_at_once(self) -> int:
        return 1 if self.options.take == "top" else len(self.pile)

    def pick_up(self, seat: int) -> None:
        super().pick_up(seat)
        self.table.move(self.pile.cards, self.pile, self.discard)

    def end_turn(self, seat: int, played: int) -> None:
        self.table.draw(self.stock, self.hands[seat], played)
        super().end_turn(seat, played)
