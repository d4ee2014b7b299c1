"""Socks: collect seven tricks, or be tapped on the nose."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from app.engine import Card, Cell, Item, Mark, Msg, Occasion, Row, Verdict, between, deck
from app.games.parts.ranks import full_pips
from app.games.tricks.plain import Follow, FollowOptions
from app.games.tricks.race import TrickRace

HAND = 7
GOAL = 7


class SocksOptions(FollowOptions):
    seats = (2, 3, 4, 5)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}}

    follow: Follow = "beat"
    rounds: int = between(1, 20, default=1)


class Socks(TrickRace[SocksOptions]):
    id = "socks"
    unit = "taps"

    def is_out(self, seat: int) -> bool:
        return seat not in self.in_play

    def pack(self) -> list[Card]:
        return deck(36)

    def deal(self) -> None:
        self.deal_with_trump(HAND, show_last=True)

    def goal(self) -> Msg:
        rounds = self.options.rounds
        return Msg("goal.round", number=len(self.sheet) + 1, last=rounds) if rounds > 1 else Msg("goal.aim")

    def marks(self) -> Iterator[Mark]:
        yield from super().marks()
        yield from self.progress(GOAL)
        yield from (
            Mark(Msg("safe"), seat, style="accent") for seat in self.seats if seat not in self.in_play
        )

    def trick_taken(self, taker: int, cards: Sequence[Card]) -> None:
        self.tricks[taker] += 1
        if self.tricks[taker] == GOAL:
            self.table.say(Msg("seven-tricks"), taker)
            self.leave(taker)
        if len(self.in_play) == 1:
            self._end_round(*self.in_play)
        elif not self.hands[self.turn]:
            self.next_deal(self.next_in_play(self.dealer))

    def _end_round(self, loser: int) -> None:
        card = self._cut()
        taps = full_pips(card)
        self.table.say(Msg("tapped", seat=loser, count=taps), cards=[card])
        self.table.rest()
        borne = taps * (self.players - 1)
        tapper = Cell(taps, [Item(Msg("item.taps-given"), taps)], figures={"taps": 0})
        tapped = Cell(-borne, [Item(Msg("item.taps-taken"), -borne)], figures={"taps": borne})
        cells = [tapped if seat == loser else tapper for seat in self.seats]
        occasion = Occasion("fool", [loser], Msg("verdict.tapped", seat=loser))
        self.write(Row(cells, [Msg("note.cut", seat=loser, card=card)], occasion))
        if len(self.sheet) == self.options.rounds:
            verdict = Verdict(Msg("why.tapped", card=card, count=taps), occasion.text, occasion)
            self.finish(verdict=verdict if self.totals == self.sheet[-1]["scores"] else None)
        else:
            self.begin_round()
            self.next_deal(self.left_of(self.dealer))

    def _cut(self) -> Card:
        """Shuffle the whole deck once more, and show its top card."""
        self.table.rest()
        for zone in self.table.zones:
            if zone is not self.stock:
                self.table.move(zone.cards, zone, self.stock)
        self.table.shuffle(self.stock)
        return self.table.draw(self.stock, self.turned)[0]
