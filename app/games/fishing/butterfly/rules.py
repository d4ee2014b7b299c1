"""Butterfly: be the first to capture with all three cards, and take the pot."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from app.engine import NOBODY, Kind, Mark, Move, Msg, Options, between, verb
from app.games.fishing.turn import FishingGame
from app.games.fishing.values import uses
from app.games.parts.chips import Chips
from app.games.parts.seats import next_among
from app.games.parts.series import deal_of

HAND = 3
ON_TABLE = {3: 7, 4: 4}
EXTRA_DEALS = 10


class ButterflyOptions(Options):
    seats = (3, 4)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    rounds: int = between(1, 20, default=3)


class Butterfly(FishingGame[ButterflyOptions]):
    id = "butterfly"
    unit = "chips"
    stock_kind = Kind.ASIDE

    def lay_out(self) -> None:
        super().lay_out()
        self.won = self.table.seat_zones("won", Kind.ASIDE, NOBODY)
        self.chips = Chips(self.players)

    def deal(self) -> None:
        self.chips.stake(self.seats)
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()], HAND)
        self.table.draw(self.stock, self.loose, ON_TABLE[self.players])

    def first_steps(self, seat: int) -> Iterable[str]:
        adding_up = [use.card for use in uses(self.hands[seat], self.values) if self.is_met(use.value)]
        return [f"capture {card}" for card in (*adding_up, *self.pairing_courts(seat))] or ["spread"]

    def end_turn(self, seat: int) -> None:
        self.table.rest()
        self.table.note(Msg("captures", seat=seat, count=len(self.chosen)), cards=self.chosen.cards)
        self.table.move(self.chosen.cards, self.chosen, self.won[seat])
        if self.hands[seat]:
            self._pass_turn()
        else:
            self._award_pot(seat)

    @verb(routine=True)
    def on_spread(self, seat: int) -> None:
        hand = self.hands[seat]
        self.chips.pay(seat, len(hand), Msg("item.spread", count=len(hand)))
        self.table.say(Msg("spreads", count=len(hand)), seat)
        self.table.move(hand.cards, hand, self.loose)
        if any(self.hands):
            self._pass_turn()
        else:
            self.table.rest()
            self._award_pot(None)

    def _pass_turn(self) -> None:
        self.turn = next_among(self.turn, self.players, [seat for seat in self.seats if self.hands[seat]])

    def _award_pot(self, winner: int | None) -> None:
        notes = []
        if winner is not None:
            self.table.show(self.hands)
            notes.append(self.chips.take_pot(winner))
        elif self.deals == self._planned_deals() + EXTRA_DEALS:
            notes.append(Msg("pot-is-lost", count=self.chips.pot))
            self.chips.pot = 0
        figures = [{"pots": int(seat == winner)} for seat in self.seats]
        self.end_deal(self.chips.close_row(*notes, figures=figures))

    def _planned_deals(self) -> int:
        return self.options.rounds * self.players

    def is_last_deal(self) -> bool:
        return self.deals >= self._planned_deals() and not self.chips.pot

    def goal(self) -> Msg:
        planned = self._planned_deals()
        return deal_of(self.deals, planned) if self.deals <= planned else Msg("goal.extra-deal")

    def captions(self, seat: int) -> Mapping[str, Msg]:
        spreads = "spread" in self.legal()[seat]
        return {"spread": Msg("caption.spread", count=len(self.hands[seat]))} if spreads else {}

    def marks(self) -> list[Mark]:
        return [*super().marks(), *self.chips.marks()]

    def prompt(self, seat: int) -> Msg:
        if self.chosen:
            return super().prompt(seat)
        return Msg("prompt.spread") if "spread" in self.legal()[seat] else Msg("prompt.capture")

    def objection(self, seat: int, move: Move) -> Msg | None:
        if move.verb == "spread" and not self.chosen:
            return Msg("must-capture")
        return super().objection(seat, move)
