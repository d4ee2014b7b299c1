"""Moskovka: lead cards of one rank, and everyone else's cards of that rank fly to join them."""

from typing import Literal

from app.engine import Card, Msg, by_rank, deck, of_rank, rank
from app.games.beating.bouts import BoutGame, BoutOptions


class MoskovkaOptions(BoutOptions):
    seats = (2, 3, 4)

    deck: Literal[36, 32] = 36
    refill: bool = True

    def objection(self, players: int) -> Msg | None:
        return Msg("deck-too-small") if self.deck == 32 and players == 4 else None


class Moskovka(BoutGame[MoskovkaOptions]):
    id = "moskovka"
    hand_size = 9

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def sort_hands(self) -> None:
        self.table.sort(self.hands, by_rank(self.trump))

    def misfit(self, card: Card) -> Msg | None:
        return None if rank(card) == rank(self.bout.top) else Msg("one-rank")

    def on_done(self, seat: int) -> None:
        for other in self.clockwise(seat)[1:]:
            if flying := of_rank(self.hands[other], rank(self.bout.top)):
                self.table.say(Msg("flies", cards=flying), other)
            for card in flying:
                self.on_play(other, card)
        super().on_done(seat)

    def refill(self) -> None:
        if self.options.refill:
            super().refill()
