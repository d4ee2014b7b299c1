"""Witch: draw blind from your neighbour, shed pairs, and do not be left with the odd card."""

from collections.abc import Iterable, Iterator
from typing import ClassVar, Literal

from app.engine import (
    NOBODY,
    RANKS,
    Arg,
    Card,
    Disclosure,
    Kind,
    Mark,
    Mentions,
    Msg,
    by_rank,
    deck,
    of_rank,
    standard_order,
    verb,
)
from app.games.family.base import FamilyGame, FamilyOptions, Presets, limit
from app.games.family.fan import Fan
from app.games.parts.endings import left_with
from app.games.parts.seats import round_from

MATES = {"QS": "QC", "AS": "AC", "AC": "AS"}
SMALL_TABLE = 6


class WitchOptions(FamilyOptions):
    seats = range(2, 16)
    presets: ClassVar[Presets] = {
        "classic": {},
        "akulina": {"deck": 32, "remove_mate": False},
        "fofan": {"odd": "hidden"},
        "black-peter": {"deck": 52, "odd": "AS"},
    }

    deck: Literal[32, 36, 52] = 36
    odd: Literal["QS", "AS", "AC", "hidden"] = "QS"
    remove_mate: bool = True
    max_turns: int = limit(1000)

    def irrelevant(self, players: int) -> set[str]:
        names = {"deck"} if players > SMALL_TABLE else set()
        return names | {"remove_mate"} if self.odd == "hidden" else names


class Witch(FamilyGame[WitchOptions]):
    id = "witch"

    def pack(self) -> list[Card]:
        options = self.options
        removed = MATES.get(options.odd) if options.remove_mate else None
        return [card for card in deck(options.deck if self.players <= SMALL_TABLE else 52) if card != removed]

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.table.sort(self.hands, by_rank())
        self.put_away = self.table.zone("put-away", Kind.ROW, NOBODY)
        self.pairs = self.table.zone("discard", Kind.PILE)
        self.fan = Fan(self.table)

    def deal(self) -> None:
        self.draws = 0
        if self.options.odd == "hidden":
            self.table.draw(self.stock, self.put_away)
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()])
        for seat in self.deal_order():
            self._shed_pairs(seat)
        self._turn_after(self.dealer)

    def moves(self, seat: int) -> Iterable[str]:
        return self.fan.moves("draw")

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.draw")

    def stop_rule(self) -> Msg:
        return Msg("stop.turns", count=self.options.max_turns)

    def marks(self) -> list[Mark]:
        odd = self.options.odd
        warning = [] if odd == "hidden" else [Mark(Msg("odd-card", card=odd), style="accent")]
        return [*warning, *self.fan.marks(), *super().marks()]

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        yield Mentions("odd-card", lambda cards: cards == [self.options.odd])

    @verb(Arg.position("fan"))
    def on_draw(self, seat: int, position: int) -> None:
        self.fan.draw(position, self.hands[seat])
        self.draws += 1
        self._shed_pairs(seat)
        self._turn_after(seat)

    def _shed_pairs(self, seat: int) -> None:
        hand = self.hands[seat]
        pairable = standard_order(card for card in hand if card != self.options.odd)
        alike = [of_rank(pairable, rank) for rank in RANKS]
        if paired := [card for cards in alike for card in cards[: len(cards) // 2 * 2]]:
            self.table.move(paired, hand, self.pairs)
            self.table.say(Msg("sheds", count=len(paired) // 2), seat, cards=paired)

    def _turn_after(self, seat: int) -> None:
        self.in_play = {seat for seat in self.seats if self.hands[seat]}
        if len(self.in_play) == 1:
            self._end(Msg("loses", seat=min(self.in_play)))
        elif self.draws >= self.options.max_turns:
            self._end(Msg("stopped"))
        else:
            self.turn = self.next_seat(seat)
            on_the_right = round_from(self.turn, self.players, self.in_play)[-1]
            self.fan.hold_out(self.hands[on_the_right])

    def _end(self, note: Msg) -> None:
        self.table.show([*self.hands, self.put_away])
        cards = [card for hand in self.hands for card in hand]
        self.end_with_losers(self.in_play, note, why=left_with(cards) if len(self.in_play) == 1 else None)
