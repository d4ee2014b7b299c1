"""What all these games share: a card is beaten or taken, and the last seat with cards loses."""

from collections.abc import Iterable, Sequence

from app.engine import NOBODY, Card, Kind, Mark, Msg, by_suit, deck
from app.games.durak.trump_game import TrumpGame
from app.games.parts.beating import beats
from app.games.parts.seats import round_from
from app.games.parts.shedding import SheddingGame, SheddingT


class BeatingGame(SheddingGame[SheddingT], TrumpGame[SheddingT]):
    def pack(self) -> list[Card]:
        return deck(36)

    def lay_out(self) -> None:
        super().lay_out()
        self.discard = self.table.zone("discard", Kind.ASIDE, NOBODY)

    def deal_and_turn_trump(self, each: int) -> None:
        last = self.stock.cards[-1]
        self.deal_hands(each)
        if self.stock:
            self.turn_trump()
        else:
            self.show_trump(last)

    def sort_hands(self) -> None:
        for seat, hand in enumerate(self.hands):
            self.table.sort([hand], by_suit(self.trump_of(seat)))

    def beats(self, card: Card, other: Card, seat: int) -> bool:
        return beats(card, other, self.trump_of(seat))

    def beatings(self, seat: int, others: Iterable[Card]) -> list[str]:
        hand = self.hands[seat]
        return [f"beat {other} {card}" for other in others for card in hand if self.beats(card, other, seat)]

    def beat_prompt(self, seat: int, card: Card) -> Msg:
        return Msg("prompt.beat" if self.beatings(seat, [card]) else "prompt.cannot-beat", card=card)

    def cannot_beat(self, seat: int, card: Card, others: Sequence[Card]) -> Msg:
        """What to tell a seat that faces these cards and tries one of its own the wrong way."""
        if any(self.beats(card, other, seat) for other in others):
            return Msg("beat-or-take")
        return Msg("does-not-beat", card=card, cards=list(others))

    def pass_turn(self, due: int) -> None:
        """Seats with no cards go out. Unless that ends the deal, the first seat in from `due` moves."""
        self.in_play = {seat for seat in self.in_play if self.hands[seat]}
        if len(self.in_play) > 1:
            self.turn = round_from(due, self.players, self.in_play)[0]
            self.turn_begins()
        else:
            self.end_with_loser(min(self.in_play, default=None))

    def turn_begins(self) -> None:
        """The turn has been passed, and the deal goes on."""

    def marks(self) -> list[Mark]:
        return [*TrumpGame.marks(self), *super().marks()]
