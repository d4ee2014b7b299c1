"""Hundred: add a card to the count, and do not be the one to pass 100."""

from app.engine import (
    HAND_CARD,
    Card,
    CardGame,
    Cell,
    Item,
    Kind,
    Mark,
    Msg,
    Options,
    Row,
    Verdict,
    between,
    by_rank,
    deck,
    verb,
)
from app.games.parts.ranks import pips
from app.games.parts.series import deal_of

GOAL = 100
BONUS = -5
CHEAPEST_FIRST = "JQK789TA"


class HundredOptions(Options):
    seats = range(3, 9)

    deals: int = between(1, 99, default=1)


class Hundred(CardGame[HundredOptions]):
    id = "hundred"
    lowest_wins = True
    unit = "penalties"
    stock_kind = Kind.ASIDE

    def pack(self) -> list[Card]:
        return deck(32)

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.pile = self.table.zone("pile", Kind.PILE)
        self.table.sort(self.hands, by_rank(ranks=CHEAPEST_FIRST))

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()])
        self.made_hundred: int | None = None

    @property
    def count(self) -> int:
        return sum(map(pips, self.pile))

    def moves(self, seat: int) -> list[str]:
        return [f"play {card}" for card in self.hands[seat]]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.add", count=GOAL - self.count) if self.count < GOAL else Msg("prompt.go-over")

    def marks(self) -> list[Mark]:
        return [Mark(Msg("count", count=self.count), style="loud")]

    @verb(HAND_CARD, to="pile")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pile)
        self.turn = self.left_of(seat)
        if self.count == GOAL:
            self.made_hundred = seat
            self.table.say(Msg("hundred"), seat)
        elif self.count > GOAL:
            self.table.say(Msg("over", count=self.count), seat)
            self.table.show(self.hands)
            row = Row([self._cell(each, went_over=each == seat) for each in self.seats])
            self.end_deal(row, verdict=Verdict(self._why(seat)))

    def _cell(self, seat: int, *, went_over: bool) -> Cell:
        if went_over:
            excess = self.count - GOAL
            return Cell(excess, [Item(Msg("item.over", count=self.count), excess)])
        if seat == self.made_hundred:
            return Cell(BONUS, [Item(Msg("item.hundred"), BONUS)], figures={"hundreds": 1})
        return Cell(0)

    def is_last_deal(self) -> bool:
        return len(self.sheet) >= self.options.deals

    def goal(self) -> Msg:
        return deal_of(self.deals, self.options.deals) if self.options.deals > 1 else Msg("goal.aim")

    def _why(self, went_over: int) -> Msg:
        if self.made_hundred is None:
            return Msg("why.over", seat=went_over, count=self.count)
        return Msg("why.hundred", seat=self.made_hundred, other=went_over)
