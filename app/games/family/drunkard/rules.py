"""Drunkard: everyone flips a card, and the highest takes them all."""

import math
from collections.abc import Sequence
from typing import ClassVar, Literal

from app.engine import NOBODY, RANKS, Card, Kind, Mark, Msg, between, deck, rank, verb
from app.engine.cards.pack import ranks_of
from app.games.family.base import FamilyOptions, Presets, countdown, limit
from app.games.family.packets import PacketGame
from app.games.parts.seats import round_from


class DrunkardOptions(FamilyOptions):
    seats = range(2, 9)
    presets: ClassVar[Presets] = {
        "classic": {},
        "war": {"deck": 32, "down": 2},
        "sixes": {"ace_six": "dispute"},
        "old": {"down": 0, "first_stands": True, "goal": "most"},
        "reverse": {"deck": 32, "down": 0, "first_stands": True, "goal": "none"},
        "quick": {"goal": "three-quarters"},
    }

    deck: Literal[32, 36, 52] = 36
    down: int = between(0, 3, default=1)
    first_stands: bool = False
    ace_six: Literal["ace", "dispute", "six"] = "ace"
    goal: Literal["all", "most", "none", "three-quarters"] = "all"
    max_tricks: int = limit(500)

    def irrelevant(self, players: int) -> set[str]:
        return {"deck"} if players > 2 else set()


class Drunkard(PacketGame[DrunkardOptions]):
    id = "drunkard"

    @property
    def deck_size(self) -> int:
        return self.options.deck if self.players == 2 else 52

    @property
    def enough(self) -> int:
        """Three quarters of the cards that are dealt, rounded up."""
        return math.ceil(self.deck_size // self.players * self.players * 3 / 4)

    def pack(self) -> list[Card]:
        return deck(self.deck_size)

    def lay_out(self) -> None:
        super().lay_out()
        self.trick = self.table.zone("table", Kind.TRICK)

    def deal(self) -> None:
        self.deal_packets()
        self.tricks = 0
        self._begin_trick(self.dealer)

    def _begin_trick(self, first: int) -> None:
        self.rivals = round_from(first, self.players, self.in_play)  # whose cards are compared next
        self.first = self.rivals[0]
        self.to_flip = list(self.rivals)
        self.compared = 0  # cards of the trick that were laid before this dispute

    def waiting(self) -> Sequence[int]:
        return self.to_flip

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.dispute") if self.compared else Msg("prompt.flip")

    def aim(self) -> Msg:
        if self.options.goal == "three-quarters":
            return Msg("goal.hold", count=self.enough)
        goals = {"all": "goal.all-cards", "most": "goal.most-cards", "none": "goal.first-out"}
        return Msg(goals[self.options.goal])

    def stop_rule(self) -> Msg:
        return Msg("stop.tricks", count=self.options.max_tricks)

    def marks(self) -> list[Mark]:
        disputing = self.rivals if self.compared else ()
        disputes = [Mark(Msg("dispute"), seat, style="accent") for seat in disputing]
        return [*super().marks(), *disputes, *countdown("tricks-left", self.options.max_tricks - self.tricks)]

    @verb(tap="packet", routine=True)
    def on_flip(self, seat: int) -> None:
        packet = self.packets[seat]
        down = min(self.options.down, len(packet) - 1) if self.compared else 0
        # Whoever flips first, the cards count as laid in the trick's order.
        earlier = self.rivals[: self.rivals.index(seat)]
        index = self.compared + sum(spot.slot in earlier for spot in self.trick.spots[self.compared :])
        self.table.draw(packet, self.trick, down, seen_by=NOBODY, slot=seat, index=index)
        self.table.draw(packet, self.trick, slot=seat, index=index + down)
        self.to_flip.remove(seat)
        if not self.to_flip:
            self._compare()

    def _compare(self) -> None:
        ranks = {seat: rank(self.trick.at(seat)[-1]) for seat in self.rivals}
        best = self._best_ranks(set(ranks.values()))
        tied = [seat for seat in self.rivals if ranks[seat] in best]
        stands = self.options.first_stands
        self.to_flip = [seat for seat in (tied[1:] if stands else tied) if self.packets[seat]]
        if len(tied) == 1 or not self.to_flip or (stands and best == {"A"}):
            self._take_trick(tied[0])
        else:
            self.rivals, self.compared = tied, len(self.trick)
            self.table.say(Msg("dispute"))

    def _best_ranks(self, shown: set[str]) -> set[str]:
        lowest = ranks_of(self.deck_size)[0]
        if self.options.ace_six != "ace" and {"A", lowest} <= shown:
            return {lowest} if self.options.ace_six == "six" else {"A", lowest}
        return {max(shown, key=RANKS.index)}

    def _take_trick(self, taker: int) -> None:
        if face_down := [spot.card for spot in self.trick.spots if spot.seen_by == NOBODY]:
            self.table.turn(self.trick)
            self.table.say(Msg("lay-face-down"), cards=face_down)
        self.table.rest()
        self.table.note(Msg("takes-cards", seat=taker, count=len(self.trick)))
        self.put_under(taker, self.trick)
        self.tricks += 1
        self.compared = 0
        self.in_play = {seat for seat in self.seats if self.packets[seat]}
        best = min if self.options.goal == "none" else max
        if self._is_won(taker):
            self.end_by_count(best, self.packet_sizes())
        elif self.tricks >= self.options.max_tricks:
            self.end_by_count(best, self.packet_sizes(), Msg("stopped"))
        else:
            self._begin_trick(self.first + 1)

    def _is_won(self, taker: int) -> bool:
        if self.options.goal == "three-quarters":
            return len(self.packets[taker]) >= self.enough
        return len(self.in_play) < (2 if self.options.goal == "all" else self.players)
