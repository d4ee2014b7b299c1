"""Up and down: take exactly the tricks that you bid, in deals that grow by a card."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar

from app.engine import Arg, Card, Cell, Fact, Item, Mark, Move, Msg, Row, between, deck, verb
from app.games.parts.series import deal_of
from app.games.tricks.plain import FollowOptions, PlainTricks

EXACT = 10


class UpAndDownOptions(FollowOptions):
    seats = (3, 4, 5, 6)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "up": {},
        "full": {"down": True},
        "quick": {"max_cards": 7},
    }

    down: bool = False
    max_cards: int = between(1, 17, default=17)


class Shortfalls(Fact, frozen=True):
    by_seat: dict[int, int]  # the tricks that each seat still needs to make its bid


class UpAndDown(PlainTricks[UpAndDownOptions]):
    id = "up-and-down"
    unit = "points"

    def pack(self) -> list[Card]:
        return deck(52)

    def lay_out(self) -> None:
        super().lay_out()
        self.peak = min(len(self.pack()) // self.players, self.options.max_cards)
        self.last_deal = 2 * self.peak - 1 if self.options.down else self.peak

    def deal(self) -> None:
        self.size = self.peak - abs(self.peak - self.deals)
        self.bids: dict[int, int] = {}
        self.deal_hands(self.size)
        if self.size < self.peak:
            self.turn_trump()

    @property
    def bidding(self) -> bool:
        return len(self.bids) < self.players

    def moves(self, seat: int) -> Iterable[str]:
        return [f"bid {tricks}" for tricks in range(self.size + 1)] if self.bidding else super().moves(seat)

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.bid") if self.bidding else super().prompt(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self.bidding:
            return super().objection(seat, move)
        return Msg("bid-too-high", count=self.size) if move.verb == "bid" else Msg("bid-first")

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        for seat, bid in self.bids.items():
            taken = self.takers.count(seat)
            text = Msg("bid", count=bid) if self.bidding else Msg("tricks-of", count=taken, goal=bid)
            yield Mark(text, seat, style="accent" if taken == bid and not self.bidding else "plain")

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield Shortfalls({seat: bid - self.takers.count(seat) for seat, bid in self.bids.items()})

    @verb(Arg("number"))
    def on_bid(self, seat: int, tricks: int) -> None:
        self.bids[seat] = tricks
        self.table.say(Msg("bid", count=tricks), seat)
        self.turn = self.left_of(seat)

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        if not self.hands[taker]:
            self.end_deal(
                Row([self._cell(seat) for seat in self.seats], [Msg("cards-each", count=self.size)])
            )

    def _cell(self, seat: int) -> Cell:
        bid, taken = self.bids[seat], self.takers.count(seat)
        if taken != bid:
            return Cell(0, [Item(Msg("item.missed", bid=bid, count=taken), 0)], figures={"exact-bids": 0})
        items = [Item(Msg("item.exact"), EXACT), Item(Msg("tricks", count=taken), taken)]
        return Cell(EXACT + taken, items, figures={"exact-bids": 1})

    def is_last_deal(self) -> bool:
        return self.deals == self.last_deal

    def goal(self) -> Msg:
        return deal_of(self.deals, self.last_deal)
