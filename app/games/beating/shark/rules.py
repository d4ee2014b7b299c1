"""Shark: lead cards of one suit. Nothing beats the queen of spades."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from app.engine import Card, Msg, suit
from app.games.beating.bouts import BoutGame, BoutOptions

SHARK = "QS"


class SharkOptions(BoutOptions):
    seats = range(2, 7)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"shark": {}, "king": {"take": "unbeaten"}}


class Shark(BoutGame[SharkOptions]):
    id = "shark"
    hand_size = 6

    def misfit(self, card: Card) -> Msg | None:
        if suit(card) != suit(self.bout.top):
            return Msg("one-suit", suit=suit(self.bout.top))
        return Msg("too-many") if len(self.bout) >= len(self.hands[self.defender]) else None

    def beats(self, card: Card, other: Card, seat: int) -> bool:
        return other != SHARK and super().beats(card, other, seat)

    def cannot_beat(self, seat: int, card: Card, others: Sequence[Card]) -> Msg:
        return (
            Msg("shark-is-unbeatable") if list(others) == [SHARK] else super().cannot_beat(seat, card, others)
        )
