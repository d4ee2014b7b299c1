"""Runs and bella: what a hand holds, and whose runs count."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from app.engine import RANKS, SUITS, Card, Msg, suit
from app.games.parts.beating import height

TERZ = 20
FIFTY = 50
BELLA = 20
WINNING_STRETCH = 7
SEVENS = tuple(f"7{sign}" for sign in SUITS)
FOUR_SEVENS = 100


class Run(NamedTuple):
    points: int
    cards: tuple[Card, ...]  # highest first; a score pad does not ask for them

    @property
    def top(self) -> Card:
        return self.cards[0]

    @property
    def strength(self) -> tuple[int, int, int]:
        """Fifties differ in length only where long runs are kept whole."""
        return self.points, len(self.cards), height(self.top)

    @property
    def name(self) -> Msg:
        call = run_call(self.points)
        return Msg("run-to", run=call, card=self.top) if self.cards else call


def run_call(points: int) -> Msg:
    return Msg("fifty") if points == FIFTY else Msg("terz")


def bella_cards(trump: str | None) -> set[Card]:
    return {f"K{trump}", f"Q{trump}"}


def stretches(hand: Collection[Card]) -> Iterator[tuple[Card, ...]]:
    """The hand's unbroken stretches of one suit, each from its highest card down."""
    for sign in SUITS:
        for held, cards in groupby((rank + sign for rank in reversed(RANKS)), key=hand.__contains__):
            if held:
                yield tuple(cards)


def are_runs(cards: Collection[Card]) -> bool:
    """Whether every one of these cards is part of a run."""
    return all(len(stretch) >= 3 for stretch in stretches(cards))


def runs_in(hand: Collection[Card], fifty_length: int, *, whole: bool = False) -> list[Run]:
    """Each stretch is cut from the top: a fifty as often as one fits, then a terz.

    With `whole`, a fifty takes all of its stretch.
    """
    runs = []
    for stretch in stretches(hand):
        while len(stretch) >= fifty_length:
            length = len(stretch) if whole else fifty_length
            runs.append(Run(FIFTY, stretch[:length]))
            stretch = stretch[length:]
        if len(stretch) >= 3:
            runs.append(Run(TERZ, stretch[:3]))
    return runs


def best_declarer(declared: Mapping[int, Sequence[Run]], deciding_suit: str | None) -> int | None:
    """The seat with the best run. Of equal runs one in `deciding_suit` wins, or else the seat given first."""
    ranked = [
        ((run.strength, suit(run.top) == deciding_suit), seat)
        for seat, runs in declared.items()
        for run in runs
    ]
    return max(ranked, key=lambda entry: entry[0])[1] if ranked else None
