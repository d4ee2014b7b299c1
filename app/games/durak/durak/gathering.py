"""Round Durak: no hands are dealt; they are won from a ring of open cards."""

from collections.abc import Iterator, Sequence

from app.engine import Arg, Card, Kind, Mark, Move, Msg, verb
from app.games.durak.durak.rules import PlainDurak

RING = 8


class Gathering(PlainDurak):
    def lay_out(self) -> None:
        self.shown = self.table.zone("shown", Kind.ROW)
        self.ring = self.table.zone("ring", Kind.RING)
        super().lay_out()

    def deal(self) -> None:
        self.begin_bout(self.turn)  # it waits, and begins anew when the stock is gone
        self.draw(self.ring, RING)
        self.turn_trump()
        self._gather()

    def _gather(self) -> None:
        """Turn up cards, seat after seat, until one of them beats a card of the ring."""
        while len(self.stock) > 1:
            self.draw(self.shown)
            if self._prey():
                return
            self.table.rest()
            self.table.draw(self.shown, self.ring)
            self.turn = self.left_of(self.turn)
        self.table.say(Msg("call.takes-ring"), self.turn)
        self.draw(self.hands[self.turn])
        self.table.draw(self.ring, self.hands[self.turn], len(self.ring))
        self.go_out(self.deal_order())
        if self.is_decided():
            self.end_with_fool(self.find_fool(self.dealer))
        else:
            self.begin_bout(self.first_attacker())

    def _prey(self) -> list[Card]:
        return [card for card in self.ring if self.may_beat(card, self.shown.top)]

    def waiting(self) -> Sequence[int]:
        return [self.turn] if self.shown else super().waiting()

    def moves(self, seat: int) -> Iterator[str]:
        if self.shown:
            return (f"beat {card} {self.shown.top}" for card in self._prey())
        return super().moves(seat)

    def roles(self) -> Iterator[Mark]:
        return iter(()) if self.shown else super().roles()

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.gather", card=self.shown.top) if self.shown else super().prompt(seat)

    def why_wait(self, seat: int) -> Msg:
        return Msg("refusal.not-your-turn") if self.shown else super().why_wait(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        return Msg("gather-first", card=self.shown.top) if self.shown else super().objection(seat, move)

    @verb(Arg.card("table", "ring"), Arg.card("hand", "shown"))
    def on_beat(self, seat: int, attack: Card, card: Card) -> None:
        if not self.shown:
            super().on_beat(seat, attack, card)
            return
        self.table.move(attack, self.ring, self.hands[seat])
        self.table.move(card, self.shown, self.hands[seat])
        self.turn = self.left_of(seat)
        self._gather()
