"""Money box: turn a card, and pay or take what it says."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from app.engine import NOBODY, Card, Kind, Mark, Msg, between, deck, rank, verb
from app.games.chips.knock_out import KnockOutGame, KnockOutOptions
from app.games.parts.seats import next_among

TAKES = {"K": 3, "Q": 2, "J": 1}
PAYS = {"4": 2, "6": 2, "8": 2, "5": 1, "7": 1, "9": 1}
LIVES = 2


class MoneyBoxOptions(KnockOutOptions):
    seats = range(2, 16)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    chips: int = between(4, 50, default=12)
    max_deals: int = between(1, 1000, default=300)


class MoneyBox(KnockOutGame[MoneyBoxOptions]):
    id = "money-box"
    hands_seen_by = NOBODY
    opening_stake = 3

    def pack(self) -> list[Card]:
        return deck(52)

    def lay_out(self) -> None:
        super().lay_out()
        self.turned = self.table.zone("table", Kind.TRICK)
        self.lives = [LIVES if self.stack(seat) else LIVES - 1 for seat in self.seats]

    def deal_to(self, seats: Sequence[int]) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in seats], 1)

    def waiting(self) -> Sequence[int]:
        return [seat for seat in self.seats if self.hands[seat]]

    def moves(self, seat: int) -> Sequence[str]:
        return ["flip"]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.flip")

    def broke_mark(self, seat: int) -> Mark:
        return Mark(Msg("dead"), seat) if self.lives[seat] else super().broke_mark(seat)

    @verb(tap="hand", routine=True)
    def on_flip(self, seat: int) -> None:
        self.table.draw(self.hands[seat], self.turned, slot=seat)
        if self.waiting():
            return
        for holder in self.solvent():
            self._pay_for_card(holder, self.turned.at(holder)[0])
            if len(self.solvent()) == 1:
                break
        self.close_deal()

    def _pay_for_card(self, seat: int, card: Card) -> None:
        why = Msg("item.card", card=card)
        if rank(card) in TAKES:
            count = min(TAKES[rank(card)], self.chips.pot)
            self.chips.take(seat, count, why)
            self.table.say(Msg("call.takes", count=count) if count else Msg("call.empty"), seat)
        elif rank(card) in PAYS:
            self.table.say(Msg("call.pays", count=self.charge(seat, PAYS[rank(card)], why)), seat)
        elif rank(card) == "A":
            neighbour = next_among(seat, self.players, [other for other in self.seats if self.lives[other]])
            self.charge(seat, 1, why, to=neighbour)
            self.table.say(Msg("call.gives", seat=neighbour), seat)

    def run_out(self, seat: int) -> None:
        self.lives[seat] -= 1
        self.table.note(Msg("runs-out", seat=seat))
