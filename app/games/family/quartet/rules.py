"""Quartet: ask for one very card, and lose the turn to whoever does not have it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from app.engine import SUITS, Arg, Card, Disclosure, Mentions, Move, Msg, deck, rank, verb
from app.games.family.books import Asked, BookGame, BookOptions, Denied


class QuartetOptions(BookOptions):
    seats = range(3, 6)

    deck: Literal[32, 36] = 32


class Quartet(BookGame[QuartetOptions]):
    id = "quartet"

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def deal(self) -> None:
        self.deal_hands()

    def moves(self, seat: int) -> Iterable[str]:
        cards = [held + suit for held in self.ranks_held(seat) for suit in SUITS]
        missing = [card for card in cards if card not in self.hands[seat]]
        return [f"ask {asked} {card}" for asked in self.others(seat) for card in missing]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.ask")

    def objection(self, seat: int, move: Move) -> Msg:
        asked, card = move.args
        return self.objection_to(seat, asked, rank(card)) or Msg("ask-for-missing")

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield from (Mentions("asks"), Mentions("has-not"), Mentions(Asked), Mentions(Denied))

    @verb(Arg("seat"), Arg.card())
    def on_ask(self, seat: int, asked: int, card: Card) -> None:
        self.table.say(Msg("asks", seat=asked, card=card), seat)
        self.remember(Asked(seat, card))
        if card in self.hands[asked]:
            self.hand_over([card], asked, seat)
            self.end_question(seat, turn=seat)
        else:
            self.table.say(Msg("has-not", card=card), asked)
            self.remember(Denied(asked, card))
            self.end_question(seat, turn=asked)
