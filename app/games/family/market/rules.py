"""Go to the market: ask for a rank, and draw from the stock when the answer is no."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.engine import (
    Arg,
    Card,
    Disclosure,
    Fact,
    Kind,
    Move,
    Msg,
    Shows,
    deck,
    of_rank,
    rank,
    standard_order,
    verb,
)
from app.games.family.books import Asked, BookGame, BookOptions, Denied


class MarketOptions(BookOptions):
    seats = range(2, 7)

    deck: Literal[32, 36, 52] = 36
    give_all: bool = False
    open_draw: bool = True


class Drew(Fact, frozen=True):
    seat: int
    card: Card | None  # if it was shown


class Market(BookGame[MarketOptions]):
    id = "market"
    stock_kind = Kind.STOCK

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def deal(self) -> None:
        self.deal_hands(6 if self.players <= 3 else 5)

    def moves(self, seat: int) -> Iterable[str]:
        askable = [self.next_seat(seat)] if self.stock else self.others(seat)
        return [f"ask {asked} {wanted}" for asked in askable for wanted in self.ranks_held(seat)]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.ask-neighbour", seat=self.next_seat(seat)) if self.stock else Msg("prompt.ask")

    def objection(self, seat: int, move: Move) -> Msg:
        return self.objection_to(seat, *move.args) or Msg("ask-neighbour")

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("draws")

    @verb(Arg("seat"), Arg("rank"))
    def on_ask(self, seat: int, asked: int, wanted: str) -> None:
        self.table.say(Msg("asks", seat=asked, rank=wanted), seat)
        self.remember(Asked(seat, wanted))
        if cards := standard_order(of_rank(self.hands[asked], wanted)):
            self.hand_over(cards if self.options.give_all else cards[:1], asked, seat)
            again = True
        else:
            self.table.say(Msg("to-market" if self.stock else "has-none", rank=wanted), asked)
            self.remember(Denied(asked, wanted))
            again = bool(self.stock) and self._draws(seat, wanted)
        self.end_question(seat, turn=seat if again else self.left_of(seat))

    def _draws(self, seat: int, wanted: str) -> bool:
        """Take a card from the market, and tell whether it is of the rank asked for."""
        [card] = self.table.draw(self.stock, self.hands[seat])
        lucky = rank(card) == wanted
        if lucky or self.options.open_draw:
            self.table.say(Msg("draws"), seat, cards=[card])
            self.remember(Drew(seat, card))
        else:
            self.table.say(Msg("draws-unseen"), seat)
            self.remember(Drew(seat, None))
        return lucky
