"""Lottery lotto: cover your tickets as they are called. Those never called win the prizes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from app.engine import EVERYONE, HAND_CARD, NOBODY, Card, Kind, Move, Msg, Options, between, verb
from app.games.chips.two_decks import TwoDeckGame
from app.games.parts.series import deal_of

STAKE = 2  # on each prize
NEVER_CALLED = 3
WRONG_COVER_FINE = 2
LOOKING_MILLIS = 1500  # to find a card among one's tickets


class LottoOptions(Options):
    seats = range(2, 11)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    deals: int = between(1, 20, default=2)
    prizes: Literal[4, 5] = 4
    window: int = between(500, 10000, default=2500)


class Lotto(TwoDeckGame[LottoOptions]):
    """A hand is its seat's open tickets."""

    id = "lotto"
    hands_seen_by = EVERYONE

    @classmethod
    def is_real_time(cls, options: LottoOptions) -> bool:
        return True

    def lay_out(self) -> None:
        super().lay_out()
        self.lay_out_prizes(self.options.prizes)
        self.call = self.table.zone("call", Kind.ROW)
        self.called = self.table.zone("called", Kind.ASIDE, NOBODY)
        self.last_three = self.table.zone("last-three", Kind.ROW, NOBODY)
        self.covered = self.table.seat_zones("covered", Kind.REVIEW, EVERYONE)

    def deal(self) -> None:
        prizes = self.options.prizes
        self.table.draw(self.second_deck, self.prizes, prizes)
        self.on_prizes = [STAKE * self.players + self.chips.pot // prizes] * prizes
        self.chips.stake(self.seats, STAKE * prizes)
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], 52 // self.players)
        self.wrong: list[list[Card]] = [[] for _ in self.seats]
        if not self.stock:
            self._call_next()

    def waiting(self) -> Sequence[int]:
        return () if self.call else (self.turn,)

    def movers(self) -> Sequence[int]:
        return self.seats if self.call else self.waiting()

    def moves(self, seat: int) -> Iterable[str]:
        return [f"cover {card}" for card in self.hands[seat]] if self.call else ["buy", "pass"]

    def prompt(self, seat: int) -> Msg:
        if self.call:
            return Msg("prompt.cover", card=self.call.top)
        if self.last_three:
            return Msg("prompt.last-three", count=self.players - 1)
        return Msg("prompt.spare")

    def objection(self, seat: int, move: Move) -> Msg:
        return Msg("nothing-on-sale") if self.call else Msg("no-call")

    @verb()
    def on_buy(self, seat: int) -> None:
        self.table.say(Msg("call.buy"), seat)
        if self.last_three:
            self._sell_last_three(seat)
            self._reckon()
        else:
            self.chips.pay(seat, 1, Msg("item.spare"))
            self.table.draw(self.stock, self.hands[seat])
            self._offer_on()

    @verb()
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("verb.pass"), seat)
        self._offer_on()

    def _offer_on(self) -> None:
        if self.turn != self.dealer and (self.last_three or self.stock):
            self.turn = self.left_of(self.turn)
        elif self.last_three:
            self._reckon()
        else:
            self._call_next()

    @verb(HAND_CARD, to="covered")
    def on_cover(self, seat: int, card: Card) -> None:
        if card not in self.call and card not in self.called:
            self.wrong[seat].append(card)
        self.table.move(card, self.hands[seat], self.covered[seat])

    def on_time(self) -> None:
        self.table.draw(self.call, self.called)
        if len(self.second_deck) > NEVER_CALLED:
            self._call_next()
        else:
            self.table.draw(self.second_deck, self.last_three, NEVER_CALLED)
            self.turn = self.left_of(self.dealer)

    def _call_next(self) -> None:
        self.table.draw(self.second_deck, self.call)
        self.table.say(Msg("call.card", card=self.call.top), transient=True)
        window = self.options.window
        self.open_moment(window, reaction=min(LOOKING_MILLIS, window // 2))

    def _sell_last_three(self, buyer: int) -> None:
        matches = [card for card in self.last_three if card in self.hands[buyer]]
        for other in self.clockwise(buyer)[1:]:
            self.chips.pay(buyer, 1, Msg("item.last-three"), to=other)
            self.chips.pay(other, len(matches), Msg("item.matches", cards=matches), to=buyer)

    def _reckon(self) -> None:
        self.table.show([self.prizes, self.last_three, self.called, self.stock])
        for place in range(self.options.prizes):
            self.award_prize(place)
        self.clear_prizes()
        for seat, wrong in enumerate(self.wrong):
            missed = [card for card in self.hands[seat] if card in self.called]
            self.chips.pay(seat, len(missed), Msg("item.missed", cards=missed))
            self.chips.pay(seat, WRONG_COVER_FINE * len(wrong), Msg("item.wrong", cards=wrong))
        if self.is_last_deal() and self.winners_of_prizes:
            share = self.chips.pot // len(self.winners_of_prizes)
            for seat in self.winners_of_prizes:
                self.chips.take(seat, share, Msg("item.share"))
        self.table.rest()
        self.end_deal(self.row())

    def is_last_deal(self) -> bool:
        return self.deals >= self.options.deals

    def goal(self) -> Msg:
        return deal_of(self.deals, self.options.deals)
