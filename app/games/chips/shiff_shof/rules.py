"""Shiff, shof and noise: whoever's card is matched pays the pot."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from app.engine import HAND_CARD, NOBODY, Card, Kind, Move, Msg, between, by_rank, deck, of_rank, rank, verb
from app.games.chips.knock_out import KnockOutGame, KnockOutOptions

CALLS = {1: "shiff", 2: "shof", 3: "noise"}  # by what they cost
NOISE = 3
LARGEST_HAND = 9


class ShiffShofOptions(KnockOutOptions):
    seats = range(3, 9)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    chips: int = between(2, 20, default=5)
    noise_payer: Literal["leader", "previous"] = "leader"
    passer_leads: bool = False
    max_deals: int = between(1, 500, default=100)


class ShiffShof(KnockOutGame[ShiffShofOptions]):
    id = "shiff-shof"
    opening_stake = 1

    def pack(self) -> list[Card]:
        return deck(32 if self.players <= 5 else 52)

    def lay_out(self) -> None:
        super().lay_out()
        self.run = self.table.zone("run", Kind.TRICK)
        self.discard = self.table.zone("discard", Kind.ASIDE, NOBODY)
        self.table.sort(self.hands, by_rank())

    def deal_to(self, seats: Sequence[int]) -> None:
        each = min(LARGEST_HAND, len(self.stock) // len(seats))
        self.table.deal(self.stock, [self.hands[seat] for seat in seats], each)
        self.in_a_row = 0  # matches between the last two
        self._give_lead(seats[0])

    def _playable(self, seat: int) -> Sequence[Card]:
        return of_rank(self.hands[seat], rank(self.run.top)) if self.run else self.hands[seat].cards

    def moves(self, seat: int) -> Sequence[str]:
        return [f"play {card}" for card in self._playable(seat)] or ["pass"]

    def prompt(self, seat: int) -> Msg:
        if not self.run:
            return Msg("prompt.lead")
        led = rank(self.run.top)
        return Msg("prompt.match", rank=led) if self._playable(seat) else Msg("prompt.pass", rank=led)

    def objection(self, seat: int, move: Move) -> Msg:
        if not self.run:
            return Msg("must-lead")
        return Msg("must-match") if move.verb == "pass" else Msg("same-rank", rank=rank(self.run.top))

    @verb(HAND_CARD, to="run")
    def on_play(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.run, slot=seat)
        self.makers.append(seat)
        matches = len(self.makers) - 1
        if matches:
            self._pay_for_match(seat, matches)
        others = [other for other in self.holders(seat + 1) if other != seat]
        if len(self.solvent()) == 1:
            self.close_deal()
        elif matches and self.last_two:
            self._end_run(self.makers[0])
        elif matches == NOISE:
            self._end_run(seat + 1)
        elif others:
            self.turn = others[0]
        else:
            self.close_deal()

    @verb(idle=True)
    def on_pass(self, seat: int) -> None:
        self.table.say(Msg("verb.pass"), seat)
        self.in_a_row = 0
        self._end_run(seat if self.last_two or self.options.passer_leads else seat + 1)

    def _pay_for_match(self, seat: int, matches: int) -> None:
        leader, payer, price = self.makers[0], self.makers[-2], matches
        if self.last_two:
            price = self.in_a_row % NOISE + 1
            self.in_a_row += 1
        elif matches == NOISE and self.options.noise_payer == "leader" and seat != leader:
            payer = leader
        self.table.say(Msg(f"call.{CALLS[price]}"), seat)
        self.charge(payer, price, Msg(f"item.{CALLS[price]}"))

    def run_out(self, seat: int) -> None:
        self.table.say(Msg("runs-out", seat=seat))
        self.table.move(self.hands[seat].cards, self.hands[seat], self.discard)

    def _end_run(self, leader: int) -> None:
        if len(self.holders(leader)) < 2:
            self.close_deal()
            return
        self.table.rest()
        self.table.move(self.run.cards, self.run, self.discard)
        self._give_lead(leader)

    def _give_lead(self, seat: int) -> None:
        self.turn = self.holders(seat)[0]
        self.makers: list[int] = []  # who played each card of the run
        self.last_two = len(self.solvent()) == 2
