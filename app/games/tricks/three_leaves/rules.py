"""Three leaves: two tricks of the three take the pot."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from app.engine import HAND_CARD, Card, Mark, Move, Msg, between, deck, verb
from app.games.parts.chips import Chips
from app.games.parts.series import deal_of
from app.games.tricks.plain import Follow, FollowOptions, PlainTricks

HAND = 3


class ThreeLeavesOptions(FollowOptions):
    seats = (2, 3, 4)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    follow: Follow = "trump"
    rounds: int = between(1, 20, default=5)


class ThreeLeaves(PlainTricks[ThreeLeavesOptions]):
    id = "three-leaves"
    unit = "chips"

    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        super().lay_out()
        self.chips = Chips(self.players)

    def deal(self) -> None:
        self.chips.stake(self.seats)
        self.deal_hands(HAND)
        (card,) = self.table.draw(self.stock, self.hands[self.dealer])
        self.show_trump(card, self.dealer)
        self.turn = self.dealer

    @property
    def discarding(self) -> bool:
        return not self.put_away

    def moves(self, seat: int) -> Iterable[str]:
        return [f"discard {card}" for card in self.hands[seat]] if self.discarding else super().moves(seat)

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.put-away") if self.discarding else super().prompt(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        return Msg("discard-first") if self.discarding else super().objection(seat, move)

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield from self.chips.pot_marks()
        yield from self.trick_marks()

    @verb(HAND_CARD, to="put-away")
    def on_discard(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.put_away)
        self.turn = self.left_of(seat)

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        if self.hands[taker]:
            return
        won = [self.takers.count(seat) >= 2 for seat in self.seats]
        news = self.chips.take_pot(won.index(True)) if any(won) else Msg("nobody-has-two")
        self.end_deal(self.chips.close_row(news, figures=[{"pots": int(pot)} for pot in won]))

    def is_last_deal(self) -> bool:
        return self.deals == self.options.rounds * self.players

    def goal(self) -> Msg:
        return deal_of(self.deals, self.options.rounds * self.players)
