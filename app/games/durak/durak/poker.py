"""Poker Durak: once in a bout the defender may change two cards."""

from collections.abc import Iterator

from app.engine import HAND_CARD, Card, Kind, Move, Msg, verb
from app.games.durak.durak.rules import PlainDurak

CHANGED = 2
LONGEST_HAND = 6


class Poker(PlainDurak):
    def lay_out(self) -> None:
        super().lay_out()
        self.named = self.table.seat_zones("named", Kind.ROW)

    def begin_bout(self, place: int) -> None:
        self.have_changed: set[int] = set()
        super().begin_bout(place)

    def _is_changing(self) -> bool:
        return any(self.named)

    def _bar_to_changing(self) -> Msg | None:
        if self.defender in self.have_changed:
            return Msg("no-swap.again")
        if not CHANGED <= len(self.hands[self.defender]) <= LONGEST_HAND:
            return Msg("no-swap.hand")
        return Msg("no-swap.stock") if self.trumps.above_turned() < CHANGED else None

    def active_throwers(self) -> list[int]:
        return [] if self._is_changing() else super().active_throwers()

    def answers(self) -> Iterator[str]:
        if not self._is_changing():
            yield from super().answers()
        if self._is_changing() or not self._bar_to_changing():
            yield from (f"swap {card}" for card in self.hands[self.defender])

    def prompt(self, seat: int) -> Msg:
        if self._is_changing():
            return Msg("prompt.swap-second")
        prompt = super().prompt(seat)
        may_change = prompt == Msg("prompt.cannot-beat") and not self._bar_to_changing()
        return Msg("prompt.swap") if may_change else prompt

    def why_wait(self, seat: int) -> Msg:
        return Msg("wait.swap", seat=self.defender) if self._is_changing() else super().why_wait(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self._is_changing():
            return Msg("swap-first")
        if move.verb == "swap" and seat == self.defender:
            return self._bar_to_changing()
        return super().objection(seat, move)

    @verb(HAND_CARD, to="named")
    def on_swap(self, seat: int, card: Card) -> None:
        hand, named = self.hands[seat], self.named[seat]
        self.table.move(card, hand, named)
        if len(named) == CHANGED:
            self.table.say(Msg("call.swap"), seat)
            self.table.draw(named, self.stock, CHANGED, index=self.trumps.above_turned())
            self.draw(hand, CHANGED)
            self.have_changed.add(seat)
