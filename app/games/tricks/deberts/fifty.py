"""The game with fifty: either of two players may buy a deal off, and the match is won by a lead."""

from collections.abc import Iterable
from typing import Literal

from app.engine import Move, Msg, verb
from app.games.tricks.deberts.base import DebertsBase
from app.games.tricks.deberts.sides import Side

PRICE = 50


class FiftyGame(DebertsBase):
    def deal(self) -> None:
        super().deal()
        self.bargain: Literal["offer", "answer"] | None = None  # what the seat on turn is asked for

    def trumps_chosen(self) -> None:
        self.bargain = "offer"

    def moves(self, seat: int) -> Iterable[str]:
        if self.bargain:
            return ["offer", "pass"] if self.bargain == "offer" else ["accept", "refuse"]
        return super().moves(seat)

    def prompt(self, seat: int) -> Msg:
        if self.bargain:
            return Msg("prompt.offer") if self.bargain == "offer" else Msg("prompt.offered")
        return super().prompt(seat)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if self.bargain:
            return Msg("fifty-first")
        if move.verb in ("offer", "accept", "refuse") and not self.bidding:
            return Msg("fifty-is-past")
        return super().objection(seat, move)

    def on_pass(self, seat: int) -> None:
        if not self.bargain:
            super().on_pass(seat)
            return
        self.table.say(Msg("passed"), seat)
        if seat == self.dealer:
            self._play_on()
        else:
            self.turn = self.dealer

    @verb()
    def on_offer(self, seat: int) -> None:
        self.table.say(Msg("call.offer"), seat)
        self.bargain, self.turn = "answer", self.left_of(seat)

    @verb()
    def on_accept(self, seat: int) -> None:
        self.table.say(Msg("call.accept"), seat)
        draft = self.new_draft(Msg("note.bought-off", seat=seat), itemised=False)
        draft.add(self.side_of(seat), Msg("item.bought-off"), PRICE)
        self.close_deal(draft, seat)

    @verb()
    def on_refuse(self, seat: int) -> None:
        self.table.say(Msg("call.refuse"), seat)
        self._play_on()

    def _play_on(self) -> None:
        self.bargain = None
        self.deal_the_rest()

    def sides_out(self) -> list[Side]:
        lead = max(self.totals) - min(self.totals)
        return self.highest(self.sides) if lead >= self.options.target else []

    def goal(self) -> Msg:
        return Msg("goal.lead", count=self.options.target)

    def reason(self) -> Msg:
        return Msg("why.lead", count=max(self.totals) - min(self.totals), target=self.options.target)
