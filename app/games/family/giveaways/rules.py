"""Giveaways: two decks are flipped onto one pile, and kings and aces bring it back."""

from typing import ClassVar, Literal

from app.engine import Card, Kind, Mark, Msg, between, deck, rank, verb
from app.games.family.base import FamilyOptions, Presets, countdown, limit
from app.games.family.packets import PacketGame

DEBTS = {"K": 2, "A": 3}


class GiveawaysOptions(FamilyOptions):
    seats = (2,)
    presets: ClassVar[Presets] = {"classic": {}, "quick": {"packet": 16}}

    deck: Literal[36, 52] = 52
    packet: int = between(8, 52, default=52)
    goal: Literal["none", "all"] = "none"
    counter: bool = False
    max_flips: int = limit(1000)


class Giveaways(PacketGame[GiveawaysOptions]):
    id = "giveaways"

    def pack(self) -> list[Card]:
        return deck(self.options.deck, copies=2)

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)

    def shuffle_pack(self) -> None:
        """Each seat gets a whole deck, with a shuffle of its own."""
        for seat in self.deal_order():
            self.table.move(deck(self.options.deck), self.stock, self.packets[seat])
            self.table.shuffle(self.packets[seat])

    def deal(self) -> None:
        for packet in self.packets:
            self.table.move_at(range(self.options.packet, len(packet)), packet, self.stock)
        self.flips = 0
        self.debt = 0  # of the seat on turn

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.pay", count=self.debt) if self.debt else Msg("prompt.flip")

    def aim(self) -> Msg:
        return Msg("goal.first-out") if self.options.goal == "none" else Msg("goal.all-cards")

    def stop_rule(self) -> Msg:
        return Msg("stop.flips", count=self.options.max_flips)

    def marks(self) -> list[Mark]:
        owes = [Mark(Msg("owes", count=self.debt), self.turn, style="accent")] if self.debt else []
        return [*owes, *countdown("flips-left", self.options.max_flips - self.flips)]

    @verb(tap="packet", routine=True)
    def on_flip(self, seat: int) -> None:
        [card] = self.table.draw(self.packets[seat], self.pile)
        self.flips += 1
        other = self.left_of(seat)
        if not self.debt or (self.options.counter and rank(card) in DEBTS):
            self.debt, self.turn = DEBTS.get(rank(card), 0), other
        elif self.debt > 1:
            self.debt -= 1
        else:
            self.debt, self.turn = 0, other
            self.table.rest()
            self.table.note(Msg("takes-cards", seat=other, count=len(self.pile)))
            self.put_under(other, self.pile)
        self._check_end()

    def _check_end(self) -> None:
        giving_away = self.options.goal == "none"
        owed = self.left_of(self.turn) if self.debt else None
        emptied = next((seat for seat in self.seats if not self.packets[seat] and seat != owed), None)
        if emptied is not None:
            winner = emptied if giving_away else self.left_of(emptied)
            self.end_with_winners([winner], Msg("has-no-cards", seat=emptied))
        elif self.flips >= self.options.max_flips:
            self.end_by_count(min if giving_away else max, self.packet_sizes(), Msg("stopped"))
