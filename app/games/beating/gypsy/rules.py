"""Gypsy: gather cards from the ring, beat what you pull from a fan, and do not be left with the gypsy."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from app.engine import (
    HAND_CARD,
    NOBODY,
    Arg,
    Card,
    Disclosure,
    Kind,
    Move,
    Msg,
    Shows,
    by_suit,
    deck,
    suit,
    verb,
)
from app.games.beating.game import BeatingGame
from app.games.parts.shedding import SheddingOptions

GYPSY = "QS"


class GypsyOptions(SheddingOptions):
    seats = range(2, 9)
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {"classic": {}, "simple": {"keep_trumps": False}}

    keep_trumps: bool = True


class Gypsy(BeatingGame[GypsyOptions]):
    id = "gypsy"
    stock_kind = Kind.ASIDE

    def pack(self) -> list[Card]:
        return deck(36 if self.players <= 4 else 52)

    def lay_out(self) -> None:
        super().lay_out()
        self.ring = self.table.zone("ring", Kind.RING, NOBODY)
        self.middle = self.table.zone("middle", Kind.ROW)
        self.pulled = self.table.zone("table", Kind.PAIRS)
        self.fans = self.table.seat_zones("fan", Kind.FAN)
        self.table.sort(self.fans, by_suit())

    def deal(self) -> None:
        self.table.draw(self.stock, self.ring, len(self.stock) - 1)
        self.table.draw(self.stock, self.middle)
        self.set_trump(suit(self.middle.top))
        # The seat that leads from the ring, and later the one that offers its fan.
        self.leader = self.turn = self.dealer

    def _facing(self) -> bool:
        return bool(self.pulled) and not self.ring

    def moves(self, seat: int) -> Iterable[str]:
        if self._facing():
            return [*self.beatings(seat, self.pulled), "take"]
        return [f"pull {position}" for position in range(len(self.ring or self.fans[self.leader]))]

    def beats(self, card: Card, other: Card, seat: int) -> bool:
        return GYPSY not in (card, other) and super().beats(card, other, seat)

    def disclosures(self) -> Iterator[Disclosure]:
        yield from super().disclosures()
        if self.options.keep_trumps:
            yield Shows("keeps")

    @verb(Arg.position("ring", "fan"), to="table")
    def on_pull(self, seat: int, position: int) -> None:
        if not self.ring:
            self._pull_from_fan(position)
            return
        self._pull_from_ring(seat, self.ring.cards[position])
        if not self.ring:
            self.table.move(self.pulled.cards, self.pulled, self.hands[self.leader])
            self.table.move(self.middle.cards, self.middle, self.hands[self.dealer])
            self.table.say(Msg("ring-is-empty"))
            self.pass_turn(self.dealer)

    def _pull_from_ring(self, seat: int, card: Card) -> None:
        if self.options.keep_trumps and (card == GYPSY or suit(card) == self.trump):
            self.table.say(Msg("keeps"), seat, cards=[card])
            self.table.move(card, self.ring, self.hands[seat])
            return
        self.table.move(card, self.ring, self.pulled, slot=0)
        if seat == self.leader:
            self.turn = self.left_of(seat)
            return
        led = self.pulled.top
        winner = seat if suit(card) == suit(led) and self.beats(card, led, seat) else self.leader
        self.table.rest()
        self.table.note(Msg("wins-cards", seat=winner))
        self.table.move(self.pulled.cards, self.pulled, self.hands[winner])
        self.leader = seat

    def turn_begins(self) -> None:
        """The seat offers its hand. The fan lies sorted, so that not even its owner sees the order."""
        self.leader, self.turn = self.turn, self.next_seat(self.turn)
        hand, fan = self.hands[self.leader], self.fans[self.leader]
        self.table.move(hand.cards, hand, fan)
        self.table.shuffle(fan)
        self._fan_order = [fan.cards.index(card) for card in self.table.decks[-1]]

    def _pull_from_fan(self, position: int) -> None:
        fan = self.fans[self.leader]
        self.table.move_at([self._fan_order[position]], fan, self.pulled, slot=0)
        self.table.move(fan.cards, fan, self.hands[self.leader])

    @verb(Arg.card("table"), HAND_CARD, to="table")
    def on_beat(self, seat: int, other: Card, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.pulled, slot=0)
        self.table.rest()
        self.table.move(self.pulled.cards, self.pulled, self.discard)
        self.pass_turn(seat)

    @verb()
    def on_take(self, seat: int) -> None:
        self.table.say(Msg("verb.take"), seat)
        self.table.move(self.pulled.cards, self.pulled, self.hands[seat])
        self.pass_turn(seat + 1)

    def stop_deal(self) -> None:
        for fan, hand in zip(self.fans, self.hands, strict=True):
            self.table.move(fan.cards, fan, hand)
        holder = next((seat for seat in self.seats if GYPSY in self.hands[seat]), None)
        self.end_with_loser(holder, limit=Msg("why.holds-gypsy"))

    def aim(self) -> Msg:
        return Msg("goal.aim")

    def prompt(self, seat: int) -> Msg:
        if not self._facing():
            return Msg("prompt.ring") if self.ring else Msg("prompt.fan", seat=self.leader)
        return Msg("prompt.gypsy") if GYPSY in self.pulled else self.beat_prompt(seat, self.pulled.top)

    def objection(self, seat: int, move: Move) -> Msg | None:
        if not self._facing():
            return Msg("pull-a-card")
        if move.verb == "pull":
            return Msg("beat-or-take")
        return (
            Msg("gypsy-never-beats")
            if GYPSY in move.args
            else self.cannot_beat(seat, move.args[1], [move.args[0]])
        )

    def why_not(self, seat: int, card: Card) -> Msg:
        if seat == self.turn and not self.over and not self._facing():
            return Msg("pull-a-card")
        return self.refusal(seat, f"beat {self.pulled.top if self.pulled else card} {card}")
