"""Oink: two cards are turned up together, and the first to oink at a pair takes both piles."""

from collections.abc import Iterable, Sequence
from typing import Literal

from app.engine import EVERYONE, NOBODY, Card, Kind, Mark, Msg, deck, rank, verb
from app.games.family.base import FamilyOptions, countdown, limit, millis
from app.games.family.packets import PacketGame


class OinkOptions(FamilyOptions):
    seats = (2,)

    deck: Literal[32, 36, 52] = 36
    max_flips: int = limit(300)
    window: int = millis(1500)


class Oink(PacketGame[OinkOptions]):
    id = "oink"

    def pack(self) -> list[Card]:
        return deck(self.options.deck)

    def lay_out(self) -> None:
        super().lay_out()
        self.piles = self.table.seat_zones("pile", Kind.PILE, EVERYONE)
        # The top cards of the two piles lie side by side in the middle until their window closes.
        self.flipped = self.table.zone("table", Kind.TRICK, NOBODY)

    def deal(self) -> None:
        self.deal_packets()
        self.windows = 0

    def waiting(self) -> Sequence[int]:
        return [seat for seat in self.seats if not self.flipped.at(seat)]

    def movers(self) -> Sequence[int]:
        return self.seats if self.moment else self.waiting()

    def moves(self, seat: int) -> Iterable[str]:
        return ("oink",) if self.moment else ("flip",)

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.react") if self.moment else Msg("prompt.flip")

    def aim(self) -> Msg:
        return Msg("goal.all-cards")

    def stop_rule(self) -> Msg:
        return Msg("stop.flips", count=self.options.max_flips)

    def marks(self) -> list[Mark]:
        return countdown("flips-left", self.options.max_flips - self.windows)

    @verb(tap="packet", routine=True)
    def on_flip(self, seat: int) -> None:
        self.table.draw(self.packets[seat], self.flipped, slot=seat)
        if not self.waiting():
            self.table.turn(self.flipped)
            self.open_moment(self.options.window)

    @verb(reaction=True)
    def on_oink(self, seat: int) -> None:
        self.close_moment()
        alike = len(set(map(rank, self.flipped))) == 1
        taker = seat if alike else self.left_of(seat)
        self.table.say(Msg("verb.oink") if alike else Msg("false-oink"), seat)
        self.table.rest()
        self._pile_up()
        self.table.note(Msg("takes-cards", seat=taker, count=sum(map(len, self.piles))))
        for owner in self.clockwise(taker):
            self.put_under(taker, self.piles[owner])
        self._window_closed()

    def on_time(self) -> None:
        self._pile_up()
        self._window_closed()

    def _pile_up(self) -> None:
        for seat, pile in enumerate(self.piles):
            self.table.move(self.flipped.at(seat), self.flipped, pile)

    def _window_closed(self) -> None:
        self.windows += 1
        held = {seat: len(self.packets[seat]) + len(self.piles[seat]) for seat in self.seats}
        if not all(held.values()):
            self.end_by_count(max, held)
            return
        for seat, packet in enumerate(self.packets):
            if not packet:
                self.put_under(seat, self.piles[seat])
                self.table.shuffle(packet)
        if self.windows >= self.options.max_flips:
            self.end_by_count(max, held, Msg("stopped"))
