"""Which card beats which in a trick."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from app.engine import RANKS, Card, Fact, by_suit, of_suit, rank, suit
from app.engine.cards.ordering import Order


@dataclass(frozen=True, slots=True)
class Ranking:
    """Ranks are given weakest first."""

    trump: str | None = None
    ranks: str = RANKS
    trump_ranks: str = ""  # where trumps have an order of their own
    top_trumps: tuple[Card, ...] = ()  # trumps whatever their printed suit, strongest first

    def suit_of(self, card: Card) -> str | None:
        return self.trump if card in self.top_trumps else suit(card)

    def is_trump(self, card: Card) -> bool:
        return self.suit_of(card) == self.trump

    def in_suit(self, cards: Iterable[Card], wanted: str | None) -> list[Card]:
        if not self.top_trumps:
            return of_suit(cards, wanted)
        return [card for card in cards if self.suit_of(card) == wanted]

    def trumps(self, cards: Iterable[Card]) -> list[Card]:
        return self.in_suit(cards, self.trump)

    def plain(self, cards: Iterable[Card]) -> list[Card]:
        return [card for card in cards if not self.is_trump(card)]

    def strength(self, card: Card) -> int:
        """A sort key, cheapest first: plain cards by rank, then trumps."""
        if card in self.top_trumps:
            return 3 * len(RANKS) - self.top_trumps.index(card)
        if suit(card) == self.trump:
            return len(RANKS) + (self.trump_ranks or self.ranks).index(rank(card))
        return self.ranks.index(rank(card))

    def beats(self, card: Card, other: Card) -> bool:
        if self.suit_of(card) == self.suit_of(other):
            return self.strength(card) > self.strength(other)
        return self.is_trump(card)

    def best_of(self, trick: Sequence[Card]) -> Card:
        """The card that heads the trick."""
        best = trick[0]
        for card in trick[1:]:
            if self.beats(card, best):
                best = card
        return best

    def heading(self, cards: Iterable[Card], trick: Sequence[Card]) -> list[Card]:
        """Those of the cards that would head the trick so far."""
        best = self.best_of(trick)
        return [card for card in cards if self.beats(card, best)]

    def order(self) -> Order:
        """How a hand is sorted."""
        if not self.top_trumps:
            return by_suit(self.trump, self.ranks, self.trump_ranks)
        others = [card for card in by_suit(self.trump, self.ranks) if card not in self.top_trumps]
        return by_suit(self.trump, self.ranks, first=(*self.trumps(others), *reversed(self.top_trumps)))


class CardOrder(Fact, frozen=True):
    """By which this deal's tricks are taken."""

    ranking: Ranking
