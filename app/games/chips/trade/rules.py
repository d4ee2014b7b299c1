"""Trade: buy and barter for the best three cards. Play runs to the right."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from app.engine import HAND_CARD, Card, Kind, Mark, Move, Msg, Options, between, by_suit, deck, only, verb
from app.games.chips.chip_game import ChipGame
from app.games.chips.trade.hands import Shape, named, worth
from app.games.parts.series import deal_of


class TradeOptions(Options):
    seats = range(3, 11)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}, "quick": {"laps": 1}}

    rounds: int = between(1, 20, default=1)
    laps: int = between(1, 50, default=10)


class Trade(ChipGame[TradeOptions]):
    id = "trade"

    def pack(self) -> list[Card]:
        return deck(52)

    def lay_out(self) -> None:
        super().lay_out()
        self.offers = self.table.seat_zones("offer", Kind.ROW)
        self.table.sort(self.hands, by_suit())

    def deal_order(self) -> list[int]:
        return self.clockwise(self.dealer)[::-1]

    def deal(self) -> None:
        self.chips.stake(self.seats)
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], 3)
        self.turn = self._right_of(self.dealer)
        self.lap = 1

    def _right_of(self, seat: int) -> int:
        return self.left_of(seat, -1)

    def _held(self, seat: int) -> list[Card]:
        """A card on offer still counts as its owner's."""
        return [*self.hands[seat], *self.offers[seat]]

    def waiting(self) -> Sequence[int]:
        return (self._right_of(self.turn) if self.offers[self.turn] else self.turn,)

    def movers(self) -> Sequence[int]:
        return self.seats

    def moves(self, seat: int) -> Iterator[str]:
        if seat in self.waiting():
            for name in ("buy", "barter") if seat == self.turn else ("give",):
                yield from (f"{name} {card}" for card in self.hands[seat])
        if worth(self._held(seat)).shape >= Shape.POINT:
            yield "show"

    def prompt(self, seat: int) -> Msg | None:
        if seat not in self.waiting():
            return None
        return Msg("prompt.trade") if seat == self.turn else Msg("prompt.give", seat=self.turn)

    def captions(self, seat: int) -> Mapping[str, Msg]:
        words = {
            "buy": Msg("caption.buy-free") if seat == self.dealer else Msg("caption.buy"),
            "barter": Msg("caption.barter", seat=self._right_of(seat)),
        }
        return {move: words[name] for move in self.legal()[seat] if (name := move.partition(" ")[0]) in words}

    def objection(self, seat: int, move: Move) -> Msg:
        if move.verb == "show":
            return Msg("nothing-to-show")
        if seat not in self.waiting():
            return Msg("refusal.not-your-turn")
        return Msg("no-offer") if seat == self.turn else Msg("answer-first")

    def marks(self) -> Iterable[Mark]:
        yield from super().marks()
        yield Mark(Msg("banker"), self.dealer, style="accent")
        yield Mark(Msg("lap", lap=self.lap, laps=self.options.laps))
        for seat in self.seats:
            yield Mark(named(self._held(seat)), seat, seen_by=only(seat))

    @verb(HAND_CARD)
    def on_buy(self, seat: int, card: Card) -> None:
        self.table.say(Msg("call.buy"), seat)
        self.table.draw(self.stock, self.hands[seat])
        self.table.move(card, self.hands[seat], self.stock)
        if seat != self.dealer:
            self.chips.pay(seat, 1, Msg("item.cards"), to=self.dealer)
        self._end_turn()

    @verb(HAND_CARD, to="offer")
    def on_barter(self, seat: int, card: Card) -> None:
        self.table.say(Msg("call.barter"), seat)
        self.table.move(card, self.hands[seat], self.offers[seat])

    @verb(HAND_CARD)
    def on_give(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.hands[self.turn])
        self.table.draw(self.offers[self.turn], self.hands[seat])
        self._end_turn()

    @verb()
    def on_show(self, seat: int) -> None:
        self.table.say(Msg("call.show"), seat)
        self.table.draw(self.offers[self.turn], self.hands[self.turn])
        self._showdown()

    def _end_turn(self) -> None:
        if self.turn == self.dealer:
            if self.lap == self.options.laps:
                self._showdown()
                return
            self.lap += 1
        self.turn = self._right_of(self.turn)

    def _showdown(self) -> None:
        self.table.show(self.hands)
        # Of equal hands, `max` keeps the first.
        winner = max([self.dealer, *self.deal_order()], key=lambda seat: worth(self._held(seat)))
        best = Msg("best-hand", cards=self._held(winner), shape=named(self._held(winner)))
        news = self.chips.take_pot(winner)
        if winner != self.dealer:
            self.chips.pay(winner, 1, Msg("item.deal"), to=self.dealer)
        figures = [{"pots": int(seat == winner)} for seat in self.seats]
        self.end_deal(self.chips.close_row(news, best, figures=figures))

    def is_last_deal(self) -> bool:
        return len(self.sheet) >= self.options.rounds * self.players

    def goal(self) -> Msg:
        return deal_of(self.deals, self.options.rounds * self.players)
