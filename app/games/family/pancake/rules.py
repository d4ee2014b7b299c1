"""Pancake: be the first to slap a jack, and the pile is yours."""

from collections.abc import Iterable
from typing import Literal

from app.engine import Card, Msg, deck, rank, verb
from app.games.family.base import limit, millis
from app.games.family.slapping import CollectingGame, SlapOptions


class PancakeOptions(SlapOptions):
    deck: Literal[36, 52] = 52
    max_flips: int = limit(500)
    window: int = millis(1200)


class Pancake(CollectingGame[PancakeOptions]):
    id = "pancake"

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def deal(self) -> None:
        self.table.deal(self.stock, [self.packets[seat] for seat in self.deal_order()])

    def reactions(self) -> Iterable[str]:
        return ("slap",)

    @verb(tap="pile", reaction=True)
    def on_slap(self, seat: int) -> None:
        self.reacted.add(seat)
        if rank(self.pile.top) == "J":
            self.table.say(Msg("verb.slap"), seat, transient=True)
            self.right(seat)
        else:
            self.table.say(Msg("not-a-jack"), seat, transient=True)
            self.wrong(seat)

    def on_time(self) -> None:
        if rank(self.pile.top) == "J":
            self.right(self.turn)
        else:
            self.window_closed()
