"""Donkey: exchange cards until somebody has four of a rank and signals. The last to notice loses."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, Literal

from app.engine import HAND_CARD, RANKS, Card, Kind, Mark, Move, Msg, by_rank, deck, rank, verb
from app.games.family.base import FamilyGame, FamilyOptions, Presets, limit, millis
from app.games.parts.ranks import tally

# How long it takes to notice a signal.
QUIET_MILLIS = 3000
LOUD_MILLIS = 1200


class DonkeyOptions(FamilyOptions):
    seats = range(3, 14)
    presets: ClassVar[Presets] = {"classic": {}, "gawker": {"hand": 8, "quiet": False}}

    hand: Literal[4, 8] = 4
    quiet: bool = True
    max_turns: int = limit(300)
    window: int = millis(10_000)

    def objection(self, players: int) -> Msg | None:
        return Msg("too-many-for-eight") if self.hand == 8 and players > 6 else None


def most_alike(cards: Iterable[Card]) -> int:
    return max(tally(cards).values())


class Donkey(FamilyGame[DonkeyOptions]):
    id = "donkey"

    def pack(self) -> list[Card]:
        ranks = RANKS[-(self.players * self.options.hand // 4) :]
        return [card for card in deck() if rank(card) in ranks]

    def lay_out(self) -> None:
        self.hands = self.table.seat_zones("hand", Kind.HAND)
        self.offered = self.table.seat_zones("offered", Kind.ROW)
        self.table.sort(self.hands, by_rank())

    def deal(self) -> None:
        self.table.deal(self.stock, [self.hands[seat] for seat in self.deal_order()])
        self.exchanges = 0
        self.signalled: list[int] = []

    def waiting(self) -> Sequence[int]:
        return (self.left_of(self.turn) if self.offered[self.turn] else self.turn,)

    def movers(self) -> Sequence[int]:
        return self.seats

    def moves(self, seat: int) -> Iterable[str]:
        gives = [f"give {card}" for card in self.hands[seat]] if seat in self.waiting() else []
        return gives if seat in self.signalled else [*gives, "signal"]

    def prompt(self, seat: int) -> Msg | None:
        if seat not in self.waiting():
            return None
        if seat == self.turn:
            return Msg("prompt.give", seat=self.left_of(seat))
        return Msg("prompt.answer", seat=self.turn)

    def objection(self, seat: int, move: Move) -> Msg:
        return Msg("signalled-already") if move.verb == "signal" else Msg("refusal.not-your-turn")

    def stop_rule(self) -> Msg:
        return Msg("stop.turns", count=self.options.max_turns)

    def marks(self) -> list[Mark]:
        quiet = self.options.quiet
        return [Mark(Msg("thumb"), seat, style="plain" if quiet else "loud") for seat in self.signalled]

    @verb(HAND_CARD, to="offered")
    def on_give(self, seat: int, card: Card) -> None:
        self.table.move(card, self.hands[seat], self.offered[seat])
        if seat == self.turn:
            return
        self.table.draw(self.offered[seat], self.hands[self.turn])
        self.table.draw(self.offered[self.turn], self.hands[seat])
        self.turn = seat
        self.exchanges += 1
        if not self.signalled and self.exchanges >= self.options.max_turns:
            self._end(self.seats, Msg("stopped"))

    @verb(reaction=True)
    def on_signal(self, seat: int) -> None:
        quiet = self.options.quiet
        self.signalled.append(seat)
        if not quiet:
            self.table.say(Msg("shout"), seat)
        if len(self.signalled) == self.players - 1:
            self._end_with_donkeys()
        elif len(self.signalled) == 1 and most_alike([*self.hands[seat], *self.offered[seat]]) < 4:
            self._end([seat], Msg("false-signal", seat=seat))
        elif len(self.signalled) == 1:
            self.open_moment(
                self.options.window, reaction=QUIET_MILLIS if quiet else LOUD_MILLIS, quiet=quiet
            )

    def on_time(self) -> None:
        self._end_with_donkeys()

    def _end_with_donkeys(self) -> None:
        donkeys = [seat for seat in self.seats if seat not in self.signalled]
        first = self.signalled[0]
        notes = Msg("first-signal", seat=first), Msg("donkeys", seats=donkeys)
        self._end(donkeys, *notes, why=Msg("why.late", seat=first))

    def _end(self, losers: Sequence[int], *notes: Msg, why: Msg | None = None) -> None:
        self.table.draw(self.offered[self.turn], self.hands[self.turn])
        self.table.show(self.hands)
        self.end_with_losers(losers, *notes, why=why)
