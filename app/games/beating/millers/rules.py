"""Millers: gather cards two at a time, then be rid of them by beating."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.engine import Card, Fact, Kind, Mark, Move, Msg, deck, of_suit, suit
from app.games.beating.pile import PileGame
from app.games.parts.seats import next_among
from app.games.parts.shedding import SheddingOptions

HAND = 3


class MillersOptions(SheddingOptions):
    seats = range(2, 11)

    deck: Literal[36, 52] = 36


class Shedding(Fact, frozen=True):
    """The gathering is over."""

    full_size: int  # the pile is discarded when it has so many cards


class Millers(PileGame[MillersOptions]):
    id = "millers"

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.heaps = self.table.seat_zones("heap", Kind.REVIEW)

    def deal(self) -> None:
        self.deal_and_turn_trump(HAND)
        self.gathering = True
        self.leader = self.turn
        self.finished: list[int] = []  # in the order in which they ran out of cards
        self.full_size = 0

    def moves(self, seat: int) -> Iterable[str]:
        if not self.gathering or not self.pile:
            return super().moves(seat)
        if following := self._following(seat):
            return [f"play {card}" for card in following]
        return [*(f"play {card}" for card in of_suit(self.hands[seat], self.trump)), "take"]

    def _following(self, seat: int) -> list[Card]:
        return of_suit(self.hands[seat], suit(self.pile.top))

    def on_play(self, seat: int, card: Card) -> None:
        if not self.gathering:
            self.full_size = len(self.in_play)
            super().on_play(seat, card)
            return
        self.table.move(card, self.hands[seat], self.pile)
        if len(self.pile) == 1:
            self.leader, self.turn = seat, self._next_holding(seat)
            return
        led = self.pile.cards[0]
        winner = seat if self.beats(card, led, seat) else self.leader
        self.table.rest()
        self.table.note(Msg("wins-cards", seat=winner))
        self.table.move(self.pile.cards, self.pile, self.heaps[winner])
        self._end_exchange(seat, next_leader=winner)

    def on_take(self, seat: int) -> None:
        if not self.gathering:
            super().on_take(seat)
            return
        self.table.say(Msg("verb.take"), seat)
        self.table.draw(self.pile, self.hands[seat] if self.stock else self.heaps[seat])
        self._end_exchange(seat, next_leader=seat)

    def _next_holding(self, seat: int) -> int:
        return next_among(seat, self.players, [other for other in self.seats if self.hands[other]])

    def _end_exchange(self, replier: int, next_leader: int) -> None:
        self.draw_up([self.leader, replier], HAND)
        self.finished += [seat for seat in (self.leader, replier) if not self.hands[seat]]
        if self.players - len(self.finished) > 1:
            self.turn = next_leader if self.hands[next_leader] else self._next_holding(next_leader)
            return
        self.gathering = False
        self.table.say(Msg("shedding-begins"))
        for heap, hand in zip(self.heaps, self.hands, strict=True):
            self.table.move(heap.cards, heap, hand)
        self.pass_turn(self.finished[0])

    def on_beat(self, seat: int, top: Card, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        if len(self.pile) < self.full_size:
            self.pass_turn(seat + 1)
            return
        self.table.rest()
        self.table.move(self.pile.cards, self.pile, self.discard)
        self.pass_turn(seat)

    def taken_at_once(self) -> int:
        return 1

    def cards_held(self, seat: int) -> int:
        return len(self.hands[seat]) + len(self.heaps[seat])

    def marks(self) -> list[Mark]:
        marks = super().marks()
        if self.pile and not self.gathering:
            marks.append(Mark(Msg("pile-size", count=len(self.pile), full=self.full_size), zone=self.pile))
        return marks + [Mark(Msg("heap", count=len(heap)), heap.seat) for heap in self.heaps if heap]

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        if not self.gathering:
            yield Shedding(self.full_size)

    def prompt(self, seat: int) -> Msg:
        if not self.pile:
            return super().prompt(seat)
        if not self.gathering:
            return self.beat_prompt(seat, self.pile.top)
        if self._following(seat):
            return Msg("prompt.follow", suit=suit(self.pile.top))
        return Msg("prompt.trump") if of_suit(self.hands[seat], self.trump) else Msg("prompt.no-answer")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.gathering or not self.pile:
            return super().objection(seat, move)
        if move.verb == "beat":
            return None
        return Msg("must-follow", suit=suit(self.pile.top)) if self._following(seat) else Msg("trump-or-take")
