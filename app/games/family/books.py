"""Asking one another for cards, to collect books: four of a rank."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from app.engine import (
    EVERYONE,
    Card,
    Cell,
    Disclosure,
    Fact,
    Item,
    Kind,
    Mark,
    Msg,
    Row,
    Shows,
    by_rank,
    of_rank,
    one_rank,
    rank,
)
from app.games.family.base import FamilyGame, FamilyOptions, limit
from app.games.parts.ranks import fours

BOOK = 4


class Asked(Fact, frozen=True):
    seat: int  # who asked
    wanted: str  # a card or a rank


class Denied(Fact, frozen=True):
    """The seat that was asked did not have it."""

    seat: int
    wanted: str


class HandedOver(Fact, frozen=True):
    giver: int
    receiver: int
    cards: tuple[Card, ...]


class BookLaid(Fact, frozen=True):
    seat: int
    rank: str


class BookOptions(FamilyOptions):
    max_asks: int = limit(300)


BookT = TypeVar("BookT", bound=BookOptions)


class BookGame(FamilyGame[BookT]):
    unit = "books"

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.books = self.table.seat_zones("books", Kind.PILE, EVERYONE)
        self.table.sort(self.hands, by_rank())

    def deal_hands(self, each: int | None = None) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], each)
        self.idle_asks = 0
        for seat in self.deal_order():
            self._lay_books(seat)
        self._give_turn(self.turn)

    def ranks_held(self, seat: int) -> list[str]:
        return list(dict.fromkeys(map(rank, self.hands[seat])))

    def others(self, seat: int) -> list[int]:
        return sorted(self.in_play - {seat})

    def objection_to(self, seat: int, asked: int, wanted_rank: str) -> Msg | None:
        if asked not in self.others(seat):
            return Msg("ask-another")
        return None if wanted_rank in self.ranks_held(seat) else Msg("ask-for-own-rank")

    def aim(self) -> Msg:
        return Msg("goal.books")

    def stop_rule(self) -> Msg:
        return Msg("stop.asks", count=self.options.max_asks)

    def marks(self) -> list[Mark]:
        counts = [len(books) // BOOK for books in self.books]
        laid = [Mark(Msg("books", count=count), seat) for seat, count in enumerate(counts) if count]
        return [*laid, *super().marks()]

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("hands-over", one_rank)

    def hand_over(self, cards: Sequence[Card], giver: int, asker: int) -> None:
        self.table.say(Msg("hands-over", seat=asker), giver, cards=cards)
        self.remember(HandedOver(giver, asker, tuple(cards)))
        self.table.move(cards, self.hands[giver], self.hands[asker])

    def end_question(self, asker: int, *, turn: int) -> None:
        self.idle_asks += 1
        self._lay_books(asker)
        self._give_turn(turn)

    def _lay_books(self, seat: int) -> None:
        for each in fours(self.hands[seat]):
            cards = of_rank(self.hands[seat], each)
            self.table.move(cards, self.hands[seat], self.books[seat])
            self.table.say(Msg("lays-book", rank=each), seat, cards=cards)
            self.remember(BookLaid(seat, each))
            self.idle_asks = 0

    def _give_turn(self, due: int) -> None:
        self.in_play = {seat for seat in self.seats if self.hands[seat]}
        if len(self.in_play) < 2:
            self._score()
        elif self.idle_asks >= self.options.max_asks:
            self._score(Msg("stopped"))
        else:
            self.turn = due if due in self.in_play else self.next_seat(due)

    def _score(self, *notes: Msg) -> None:
        cells = []
        for books in self.books:
            items = [Item(Msg("item.book", rank=rank(card)), 1) for card in books.cards[::BOOK]]
            cells.append(Cell(len(items), items, figures={"books": len(items)}))
        self.table.show(self.hands)
        self.end_deal(Row(cells, notes))
