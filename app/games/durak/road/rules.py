"""Road Durak: every card is dealt, and each card beats the one that beat the last."""

from collections.abc import Mapping, Sequence
from typing import Literal

from app.engine import Kind, Move, Msg, verb
from app.games.durak.circle import CircleGame
from app.games.durak.pile_game import PileGame, PileOptions


class RoadOptions(PileOptions):
    style: Literal["circle", "duel"] = "circle"


class Road(CircleGame[RoadOptions]):
    id = "durak-road"

    @classmethod
    def variant(cls, options: RoadOptions) -> type[PileGame[RoadOptions]]:
        return Duel if options.style == "duel" else cls

    def deal(self) -> None:
        self.deal_all()


class Duel(PileGame[RoadOptions]):
    """The leader and the defender beat each other's cards by turns."""

    id = Road.id
    stock_kind = Kind.ASIDE

    def deal(self) -> None:
        self.deal_all()
        self.give_lead(self.find_lowest_trump())

    def _is_leader_answering(self) -> bool:
        return not self.leading and self.turn == self.leader

    def cardless_moves(self) -> Sequence[str]:
        return ("pass",) if self._is_leader_answering() else super().cardless_moves()

    def prompt(self, seat: int) -> Msg:
        if not self._is_leader_answering():
            return super().prompt(seat)
        return Msg(
            "prompt.beat-back" if len(self.legal()[seat]) > 1 else "prompt.no-beat-back", card=self.top
        )

    def captions(self, seat: int) -> Mapping[str, Msg]:
        return {"pass": Msg("call.beaten")} if self._is_leader_answering() else {}

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "take" and self._is_leader_answering():
            return Msg("leader-never-takes")
        return super().objection(seat, move)

    def answered(self, seat: int, *, took: bool) -> None:
        if took:
            super().answered(seat, took=True)
        elif seat == self.leader:
            self.give_answer(self.next_seat(seat))
        elif self.hands[seat] and self.hands[self.leader]:
            self.give_answer(self.leader)
        else:
            self._beaten_off()

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("call.beaten"), seat)
        self._beaten_off()

    def _beaten_off(self) -> None:
        self.discard_pile()
        super().answered(self.next_seat(self.leader), took=False)
