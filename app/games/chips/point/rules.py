"""Point: come nearer to 21 than the banker, without going past it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Literal

from app.engine import EVERYONE, Arg, Card, Mark, Move, Msg, Options, between, deck, only, verb
from app.games.chips.chip_game import ChipGame
from app.games.parts.ranks import pips
from app.games.parts.series import deal_of

POINT = 21
ACE = 11


class PointOptions(Options):
    seats = range(2, 7)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "bank": {"max_bet": 5, "open_banker": True},
    }

    rounds: int = between(1, 20, default=3)
    max_bet: int = between(1, 10, default=1)
    open_banker: bool = False
    ties: Literal["banker", "push"] = "banker"


def count(hand: Iterable[Card]) -> int:
    values = [pips(card) for card in hand]
    return POINT if values == [ACE, ACE] else sum(values)


class Point(ChipGame[PointOptions]):
    id = "point"

    def pack(self) -> list[Card]:
        return deck(36)

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], 1)
        if self.options.open_banker:
            self.table.turn(self.hands[self.dealer])
        self.bets: dict[int, int] = {}  # by seat, until they are paid
        self.stood: list[int] = []

    def _must_bet(self, seat: int) -> bool:
        return self.options.max_bet > 1 and seat != self.dealer and seat not in self.bets

    def moves(self, seat: int) -> Sequence[str]:
        if self._must_bet(seat):
            return [f"bet {chips}" for chips in range(1, self.options.max_bet + 1)]
        return ["hit", "stand"]

    def prompt(self, seat: int) -> Msg:
        if self._must_bet(seat):
            return Msg("prompt.bet")
        return Msg("prompt.hit", count=count(self.hands[seat]))

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self._must_bet(seat):
            return None
        return Msg("bet-limit", count=self.options.max_bet) if move.verb == "bet" else Msg("bet-first")

    def marks(self) -> Iterable[Mark]:
        yield from super().marks()
        yield Mark(Msg("banker"), self.dealer, style="accent")
        for seat, bet in self.bets.items():
            yield Mark(Msg("bet", count=bet), seat, style="chips")
        for seat, hand in enumerate(self.hands):
            shown = all(spot.seen_by == EVERYONE for spot in hand.spots)
            yield Mark(Msg("count", count=count(hand)), seat, seen_by=EVERYONE if shown else only(seat))

    @verb(Arg("number"))
    def on_bet(self, seat: int, chips: int) -> None:
        self.bets[seat] = chips
        self.table.say(Msg("bet", count=chips), seat)

    @verb(tap="stock")
    def on_hit(self, seat: int) -> None:
        hand = self.hands[seat]
        self.table.draw(self.stock, hand)
        if count(hand) < POINT:
            return
        made = count(hand) == POINT
        self.table.say(Msg("call.point") if made else Msg("call.bust", count=count(hand)), seat)
        if seat == self.dealer:
            self._showdown()
            return
        self.table.show([hand])
        self._pay_bet(seat, won=made)
        self._next_turn()

    @verb()
    def on_stand(self, seat: int) -> None:
        self.table.say(Msg("call.stand"), seat)
        if seat == self.dealer:
            self._showdown()
        else:
            self.stood.append(seat)
            self._next_turn()

    def _next_turn(self) -> None:
        self.turn = self.left_of(self.turn)
        if self.turn == self.dealer and not self.stood:
            self._end()

    def _showdown(self) -> None:
        self.table.show(self.hands[seat] for seat in (self.dealer, *self.stood))
        banker = count(self.hands[self.dealer])
        for seat in self.stood:
            own = count(self.hands[seat])
            if own != banker or self.options.ties == "banker":
                self._pay_bet(seat, won=banker > POINT or own > banker)
        self._end(Msg("banker-has", count=banker))

    def _pay_bet(self, seat: int, *, won: bool) -> None:
        bet, held = self.bets.pop(seat, 1), count(self.hands[seat])
        if won:
            paid = Msg("item.paid-to", seat=seat, count=held)
            self.chips.pay(self.dealer, bet, paid, to=seat, as_won=Msg("item.won-with", count=held))
        else:
            lost = Msg("item.bust" if held > POINT else "item.lost-with", count=held)
            self.chips.pay(
                seat, bet, lost, to=self.dealer, as_won=Msg("item.won-from", seat=seat, count=held)
            )

    def _end(self, *notes: Msg) -> None:
        figures = [{"twenty-ones": int(count(hand) == POINT)} for hand in self.hands]
        self.bets = {}
        self.end_deal(self.chips.close_row(*notes, figures=figures))

    def is_last_deal(self) -> bool:
        return len(self.sheet) >= self.options.rounds * self.players

    def goal(self) -> Msg:
        return deal_of(self.deals, self.options.rounds * self.players)
