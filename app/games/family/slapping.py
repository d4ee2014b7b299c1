"""Seats flip in turn onto one pile, and each card opens a window in which to react to it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from typing import TypeVar

from app.engine import NOBODY, Kind, Mark, Msg, verb
from app.games.family.base import FamilyOptions, countdown
from app.games.family.packets import PacketGame
from app.games.parts.seats import next_among, round_from


class SlapOptions(FamilyOptions):
    seats = range(2, 9)

    max_flips: int
    window: int


SlapT = TypeVar("SlapT", bound=SlapOptions)


class SlapGame(PacketGame[SlapT]):
    """While a window is open, `turn` is the seat that flipped."""

    def lay_out(self) -> None:
        super().lay_out()
        self.pile = self.table.zone("pile", Kind.PILE)

    def begin_deal(self, dealer: int) -> None:
        self.flips = 0
        self.reacted: set[int] = set()
        super().begin_deal(dealer)

    @abstractmethod
    def reactions(self) -> Iterable[str]:
        """The same for every card, so that the legal moves give nothing away."""

    @abstractmethod
    def window_closed(self) -> None:
        """End the deal, or else call `pass_turn`."""

    def reaction_millis(self) -> int:
        """How long a person takes to react, about."""
        return 800

    def waiting(self) -> Sequence[int]:
        return () if self.moment else (self.turn,)

    def movers(self) -> Sequence[int]:
        return self.yet_to_react() if self.moment else (self.turn,)

    def moves(self, seat: int) -> Iterable[str]:
        return self.reactions() if self.moment else ("flip",)

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.react") if self.moment else Msg("prompt.flip")

    def stop_rule(self) -> Msg:
        return Msg("stop.flips", count=self.options.max_flips)

    def marks(self) -> list[Mark]:
        return [*super().marks(), *countdown("flips-left", self.options.max_flips - self.flips)]

    def refusal(self, seat: int, move: str) -> Msg:
        if self.moment and seat in self.reacted:
            return Msg("one-try")
        return super().refusal(seat, move)

    def yet_to_react(self) -> list[int]:
        """Clockwise from the flipper."""
        return round_from(self.turn, self.players, self.in_play - self.reacted)

    @verb(tap="packet", routine=True)
    def on_flip(self, seat: int) -> None:
        self.table.draw(self.packets[seat], self.pile)
        self.flips += 1
        self.reacted = set()
        self.open_moment(self.options.window, reaction=self.reaction_millis())

    def on_time(self) -> None:
        self.window_closed()

    def take_pile(self, seat: int) -> None:
        self.close_moment()
        self.table.say(Msg("takes-pile", seat=seat))
        self.table.rest()
        self.keep_pile(seat)
        self.window_closed()

    def keep_pile(self, seat: int) -> None:
        self.put_under(seat, self.pile)

    def put_out(self, seat: int) -> None:
        self.in_play.remove(seat)
        self.table.note(Msg("goes-out", seat=seat))

    def out_of_flips(self) -> bool:
        return self.flips >= self.options.max_flips

    def pass_turn(self) -> None:
        self.turn = next_among(self.turn, self.players, [seat for seat in self.seats if self.packets[seat]])


class CollectingGame(SlapGame[SlapT]):
    """The quickest takes the pile, and the aim is to collect all the cards."""

    def lay_out(self) -> None:
        super().lay_out()
        # Not the stock, where the cards left over from the deal lie.
        self.redeal = self.table.zone("redeal", Kind.ASIDE, NOBODY)

    def aim(self) -> Msg:
        return Msg("goal.all-cards")

    def right(self, seat: int) -> None:
        for other in sorted(self.in_play - {seat}):
            if not self.packets[other]:
                self.put_out(other)
        self.take_pile(seat)

    def wrong(self, seat: int) -> None:
        packet = self.packets[seat]
        if not packet:
            self.put_out(seat)
            if len(self.in_play) == 1:
                self.end_with_winners(self.in_play)
            return
        to_flipper = self.turn != seat and self.turn in self.in_play
        self.table.note(Msg("pays-card", seat=seat))
        self.table.draw(packet, self.packets[self.turn] if to_flipper else self.pile, seen_by=NOBODY, index=0)

    def window_closed(self) -> None:
        if len(self.in_play) == 1:
            self.end_with_winners(self.in_play)
        elif self.out_of_flips():
            self.end_by_count(max, {seat: len(self.packets[seat]) for seat in self.in_play}, Msg("stopped"))
        else:
            if not any(self.packets):
                self._deal_pile()
            self.pass_turn()

    def _deal_pile(self) -> None:
        self.table.say(Msg("pile-dealt"))
        self.table.move(self.pile.cards, self.pile, self.redeal)
        self.table.shuffle(self.redeal)
        seats = round_from(self.dealer + 1, self.players, self.in_play)
        self.table.deal(self.redeal, [self.packets[seat] for seat in seats])
