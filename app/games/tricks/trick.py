"""A trick, as all these games play it."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import TypeAlias

from app.engine import EVERYONE, HAND_CARD, NOBODY, Card, Game, Kind, Msg, verb
from app.engine.game import OptionsT
from app.games.parts.beating import beats

Beats: TypeAlias = Callable[[Card, Card], bool]


def best_of(trick: Sequence[Card], beats: Beats = beats) -> int:
    """The position of the card that heads the trick."""
    best = 0
    for position, card in enumerate(trick):
        if beats(card, trick[best]):
            best = position
    return best


def heading(cards: Sequence[Card], trick: Sequence[Card], beats: Beats = beats) -> list[Card]:
    """Those of the cards that would head the trick so far."""
    best = trick[best_of(trick, beats)]
    return [card for card in cards if beats(card, best)]


class TrickGame(Game[OptionsT]):
    stock_kind = Kind.ASIDE

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.trick = self.table.zone("trick", Kind.TRICK)
        self.last_trick = self.table.seat_zones("last-trick", Kind.REVIEW, EVERYONE)
        self.won = self.table.seat_zones("won", Kind.ASIDE, NOBODY)

    def beats(self, card: Card, other: Card) -> bool:
        return beats(card, other)

    def next_to_play(self, seat: int) -> int | None:
        """Who plays to this trick after the seat; nobody once it is full."""
        return self.left_of(seat) if len(self.trick) < self.players else None

    @abstractmethod
    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        """The trick has been cleared, and the turn is with its taker."""

    @verb(HAND_CARD, to="trick")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.trick, slot=seat)
        follower = self.next_to_play(seat)
        if follower is None:
            self._clear_trick()
        else:
            self.turn = follower

    def _clear_trick(self) -> None:
        cards = self.trick.cards
        taker = self.trick.spots[best_of(cards, self.beats)].slot
        assert taker is not None
        self.table.rest()
        for last, won in zip(self.last_trick, self.won, strict=True):
            self.table.move(last.cards, last, won)
        self.table.move(cards, self.trick, self.last_trick[taker])
        self.table.note(Msg("takes-trick", seat=taker))
        self.turn = taker
        self.trick_taken(taker, cards)
