"""Hands, a stock to draw from, and a trump turned under it."""

from collections.abc import Iterable, Iterator

from app.engine import (
    EVERYONE,
    Card,
    CardGame,
    Disclosure,
    Fact,
    Kind,
    Mark,
    Msg,
    Shows,
    Zone,
    by_rank,
    only,
    rank,
    suit,
)
from app.engine.options import OptionsT
from app.games.parts.trumps import TrumpSuits


class CardShown(Fact, frozen=True):
    """A seat showed a card of its hand as the deal began."""

    seat: int
    card: Card
    is_lowest_trump: bool = False  # of all that were dealt


def why_weaker(attack: Card, trump: str | None) -> Msg:
    """What it takes to beat a card, for a player who tried with less."""
    no_trump_helps = trump in (None, suit(attack))
    if rank(attack) == "A":
        return (
            Msg("no-beat.nothing", card=attack)
            if no_trump_helps
            else Msg("no-beat.trump", card=attack, trump=trump)
        )
    if no_trump_helps:
        return Msg("no-beat.suit", card=attack, suit=suit(attack))
    return Msg("no-beat.suit-or-trump", card=attack, suit=suit(attack), trump=trump)


class TrumpGame(CardGame[OptionsT]):
    def lay_out(self) -> None:
        self.hands = [self.lay_hand(seat) for seat in self.seats]

    def lay_hand(self, seat: int) -> Zone:
        return self.table.zone("hand", Kind.HAND, only(seat), seat=seat)

    def begin_deal(self, dealer: int) -> None:
        self.trump: str | None = None
        super().begin_deal(dealer)

    def marks(self) -> list[Mark]:
        return [*self.trump_marks(), *super().marks()]

    def facts(self) -> Iterator[Fact]:
        yield from super().facts()
        yield TrumpSuits(tuple(map(self.trump_of, self.seats)))

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Shows("shows-trump")

    def trump_marks(self) -> list[Mark]:
        return [Mark(Msg("trump", suit=self.trump), style="accent")] if self.trump else []

    def deal_hands(self, each: int | None = None) -> None:
        """So many cards to every seat, or else all that there are."""
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], each)

    def turn_trump(self, position: int = 0) -> None:
        """Lay a card of the stock face up at its bottom."""
        self.table.move_at([position], self.stock, self.stock, seen_by=EVERYONE)
        self.set_trump(suit(self.stock.cards[-1]))

    def show_trump(self, last_dealt: Card) -> None:
        """With no card left to turn, the last one dealt sets trumps and stays with its owner."""
        owner = self.left_of(self.dealer, len(self.pack()))
        self.table.say(Msg("shows-trump", suit=suit(last_dealt)), owner, cards=[last_dealt])
        self.remember(CardShown(owner, last_dealt))
        self.set_trump(suit(last_dealt))

    def set_trump(self, trump: str | None) -> None:
        self.trump = trump
        self.sort_hands()

    def trump_of(self, seat: int) -> str | None:
        return self.trump

    def sort_hands(self) -> None:
        for seat, hand in enumerate(self.hands):
            self.table.sort([hand], by_rank(self.trump_of(seat)))

    def held(self, seat: int) -> int:
        """The cards that count in drawing and going out."""
        return len(self.hands[seat])

    def draw(self, target: Zone, count: int = 1, *, slot: int | None = None) -> None:
        self.table.draw(self.stock, target, count, slot=slot)

    def draw_up(self, seats: Iterable[int], full: int) -> None:
        for seat in seats:
            self.draw(self.hands[seat], full - self.held(seat))
