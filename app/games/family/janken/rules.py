"""Janken: rock, scissors, paper."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import ClassVar

from app.engine import (
    EVERYONE,
    Arg,
    Card,
    CardGame,
    Kind,
    Mark,
    Msg,
    Options,
    Row,
    Verdict,
    between,
    only,
    verb,
)
from app.games.family.base import Presets, limit
from app.games.parts.endings import wins

BEATS = {"rock": "scissors", "scissors": "paper", "paper": "rock"}


class JankenOptions(Options):
    seats = range(2, 9)
    presets: ClassVar[Presets] = {"classic": {}}

    target: int = between(1, 20, default=1)
    max_throws: int = limit(100)


class Janken(CardGame[JankenOptions]):
    """A bout is a deal with no cards."""

    id = "janken"
    unit = "wins"
    stock_kind = Kind.ASIDE

    def pack(self) -> list[Card]:
        return []

    def lay_out(self) -> None:
        self.thrown: dict[int, str] = {}  # secret until all have thrown
        self.shown: dict[int, str] = {}  # the last round's throws

    def shuffle_pack(self) -> None:
        """There is nothing to shuffle."""

    def deal(self) -> None:
        self.in_play = list(self.seats)
        self.rounds = 0

    def waiting(self) -> Sequence[int]:
        return [seat for seat in self.in_play if seat not in self.thrown]

    def moves(self, seat: int) -> Iterable[str]:
        return [f"throw {shape}" for shape in BEATS]

    def captions(self, seat: int) -> Mapping[str, Msg]:
        return {f"throw {shape}": Msg(f"word.{shape}") for shape in BEATS}

    def prompt(self, seat: int) -> Msg:
        return Msg("prompt.again") if self.rounds else Msg("prompt.throw")

    def is_out(self, seat: int) -> bool:
        return seat not in self.in_play

    def marks(self) -> Iterable[Mark]:
        if not self.shown:
            silent = EVERYONE & ~only(*self.thrown)  # those who have no throw of their own to look at
            yield Mark(Msg("chant"), style="loud", seen_by=silent)
        for seat in self.seats:
            if seat in self.thrown:
                yield Mark(Msg("ready"), seat, style="accent")
                yield Mark(Msg(f"word.{self.thrown[seat]}"), seat, style="loud", seen_by=only(seat))
            elif seat in self.shown:
                yield Mark(Msg(f"word.{self.shown[seat]}"), seat, style="loud")
            if seat not in self.in_play:
                yield Mark(Msg("out"), seat)

    @verb(Arg("word"))
    def on_throw(self, seat: int, shape: str) -> None:
        self.thrown[seat] = shape
        if not self.waiting():
            self._show_hands()

    def _show_hands(self) -> None:
        self.shown, self.thrown = self.thrown, {}
        self.rounds += 1
        for seat in self.in_play:
            self.table.say(Msg(f"word.{self.shown[seat]}"), seat)
        self.table.rest()
        if len(shapes := set(self.shown.values())) == 2:
            beaten = {BEATS[shape] for shape in shapes}
            self.in_play = [seat for seat in self.in_play if self.shown[seat] not in beaten]
        if len(self.in_play) == 1 or self.rounds >= self.options.max_throws:
            row = Row(wins(self.in_play, self.players), [Msg("wins-bout", seats=self.in_play)])
            why = Msg(f"why.{self.shown[self.in_play[0]]}") if len(self.in_play) == 1 else Msg("why.shared")
            self.end_deal(row, verdict=Verdict(why))

    def goal(self) -> Msg:
        return Msg("goal.bouts", count=self.options.target)

    def stop_rule(self) -> Msg:
        return Msg("stop.throws", count=self.options.max_throws)

    def is_last_deal(self) -> bool:
        return max(self.totals) >= self.options.target

    def swap_secrets(self, viewer: int, random: Random) -> None:
        """For the leak test: choose anew the throws that the viewer cannot see."""
        for seat in self.thrown.keys() - {viewer}:
            self.thrown[seat] = random.choice(list(BEATS))
