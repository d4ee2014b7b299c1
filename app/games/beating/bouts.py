"""Bouts: one seat leads some cards, and the next beats them all or takes."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import Literal, TypeVar

from app.engine import HAND_CARD, Arg, Card, Kind, Mark, Move, Msg, verb
from app.games.beating.game import BeatingGame
from app.games.parts.shedding import SheddingOptions


class BoutOptions(SheddingOptions):
    take: Literal["all", "unbeaten"] = "all"


BoutT = TypeVar("BoutT", bound=BoutOptions)


class BoutGame(BeatingGame[BoutT]):
    hand_size: int

    def lay_out(self) -> None:
        super().lay_out()
        self.bout = self.table.zone("table", Kind.PAIRS)

    def deal(self) -> None:
        self.deal_and_turn_trump(self.hand_size)
        self.turn_begins()

    def turn_begins(self) -> None:
        self.attacker, self.defender = self.turn, self.next_seat(self.turn)

    @abstractmethod
    def misfit(self, card: Card) -> Msg | None:
        """Why the card may not join the lead that has been begun, if it may not."""

    def unbeaten(self) -> list[Card]:
        slots = [spot.slot for spot in self.bout.spots]
        return [spot.card for spot in self.bout.spots if slots.count(spot.slot) == 1]

    def moves(self, seat: int) -> Iterable[str]:
        if seat == self.defender:
            return [*self.beatings(seat, self.unbeaten()), "take"]
        if not self.bout:
            return [f"play {card}" for card in self.hands[seat]]
        return [*(f"play {card}" for card in self.hands[seat] if not self.misfit(card)), "done"]

    @verb(HAND_CARD, to="table")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.bout, slot=len(self.bout))

    @verb(idle=True)
    def on_done(self, seat: int) -> None:
        self.turn = self.defender

    @verb(Arg.card("table"), HAND_CARD, to="table")
    def on_beat(self, seat: int, other: Card, card: Card) -> None:
        slot = self.bout.spots[self.bout.cards.index(other)].slot
        self.table.move(card, self.hands[seat], self.bout, slot=slot)
        if not self.unbeaten():
            self.table.rest()
            self._end_bout(next_attacker=seat)

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("verb.take"), seat)
        taken: Sequence[Card] = self.bout.cards if self.options.take == "all" else self.unbeaten()
        self.table.move(taken, self.bout, self.hands[seat])
        self._end_bout(next_attacker=seat + 1)

    def _end_bout(self, next_attacker: int) -> None:
        self.table.move(self.bout.cards, self.bout, self.discard)
        self.refill()
        self.pass_turn(next_attacker)

    def refill(self) -> None:
        others = [seat for seat in self.clockwise(self.attacker) if seat != self.defender]
        self.draw_up([*others, self.defender], self.hand_size)

    def marks(self) -> list[Mark]:
        defends = [Mark(Msg("defends"), self.defender)] if len(self.in_play) > 1 else []
        return [*super().marks(), *defends]

    def prompt(self, seat: int) -> Msg:
        if seat == self.defender:
            return Msg("prompt.defend") if len(self.legal()[seat]) > 1 else Msg("prompt.no-defence")
        if not self.bout:
            return Msg("prompt.attack", seat=self.defender)
        return Msg("prompt.add") if len(self.legal()[seat]) > 1 else Msg("prompt.finish")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if seat != self.defender:
            if not self.bout:
                return Msg("play-a-card")
            return self.misfit(move.args[0]) if move.verb == "play" else None
        if move.verb == "done":
            return Msg("beat-or-take")
        if move.verb == "play":
            return self.cannot_beat(seat, move.args[0], self.unbeaten())
        other, card = move.args
        return self.cannot_beat(seat, card, [other]) if other in self.unbeaten() else Msg("already-beaten")
