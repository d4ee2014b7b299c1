"""Your Own Trumps: beat and pile, each seat with a trump suit of its own."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Literal

from app.engine import EVERYONE, SUITS, Arg, Card, Kind, Mark, Move, Msg, deck, rank, suit, verb
from app.games.beating.pile import PileGame
from app.games.parts.shedding import SheddingOptions

SAME_COLOUR = {"C": "S", "S": "C", "D": "H", "H": "D"}


class YourTrumpsOptions(SheddingOptions):
    seats = (2, 3, 4)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        "classic": {},
        "challenge": {"deck": 32, "mirror": True},
    }

    deck: Literal[24, 28, 32, 36] = 36
    mirror: bool = False

    def objection(self, players: int) -> Msg | None:
        return Msg("mirror-is-for-two") if self.mirror and players != 2 else None


class YourTrumps(PileGame[YourTrumpsOptions]):
    id = "your-trumps"
    stock_kind = Kind.ASIDE

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.trumps: dict[int, str] = {}
        if self.options.mirror:
            for hand in self.hands:
                hand.seen_by = EVERYONE

    def _choosing(self) -> bool:
        return len(self.trumps) < self.players

    def deal(self) -> None:
        if self._choosing():
            return
        if self.options.mirror:
            self._deal_mirrored()
        else:
            self.deal_hands()

    def _deal_mirrored(self) -> None:
        eldest = self.left_of(self.dealer)
        own, other = self.trumps[eldest], self.trumps[self.dealer]
        images = {own: other, SAME_COLOUR[own]: SAME_COLOUR[other]}
        cards = [
            card if position < len(self.stock) // 2 else rank(card) + images[suit(card)]
            for position, card in enumerate(self.stock)
            if suit(card) in images
        ]
        self.table.move(cards, self.stock, self.hands[eldest])
        self.table.move(self.stock.cards, self.stock, self.hands[self.dealer])

    def moves(self, seat: int) -> Iterable[str]:
        if not self._choosing():
            return super().moves(seat)
        gone = [*self.trumps.values()]
        if self.options.mirror:
            gone += [SAME_COLOUR[trump] for trump in gone]
        return [f"trump {free}" for free in SUITS if free not in gone]

    @verb(Arg("suit"))
    def on_trump(self, seat: int, trump: str) -> None:
        self.trumps[seat] = trump
        self.table.say(Msg("trump", suit=trump), seat)
        self.sort_hands()
        self.turn = self.left_of(seat)
        self.deal()

    def after_move(self) -> None:
        # Trumps are chosen before the deal, so only moves from the first lead on count toward its limit.
        if self.pile or self.moves_made:
            super().after_move()

    def trump_of(self, seat: int) -> str | None:
        return self.trumps.get(seat)

    def marks(self) -> list[Mark]:
        own = [Mark(Msg("trump", suit=trump), seat, style="accent") for seat, trump in self.trumps.items()]
        return [*own, *super().marks()]

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.trump") if self._choosing() else super().prompt(seat)

    def captions(self, seat: int) -> Mapping[str, Msg]:
        return {f"trump {free}": Msg("trump", suit=free) for free in SUITS} if self._choosing() else {}

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb != "trump":
            return Msg("choose-first") if self._choosing() else super().objection(seat, move)
        if not self._choosing():
            return None
        return Msg("suit-is-taken") if move.args[0] in self.trumps.values() else Msg("other-colour")
