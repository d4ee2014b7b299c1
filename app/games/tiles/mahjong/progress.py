"""How a match goes from hand to hand, who leads it, and when it is over."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from app.games.tiles.mahjong.facts import Round

Ending: TypeAlias = Literal["won", "exhausted", "aborted"]
Stop: TypeAlias = Literal["played", "bankrupt"]

START = 25_000
TARGET = 30_000
HANDS = {"hand": 1, "east": 4, "half": 8}  # by length, not counting those that a dealer repeats
EXTRA_HANDS = 4


def standings(totals: Sequence[int], first_dealer: int) -> list[int]:
    """The seats, best first. Of equal totals, the one nearer in turn to the first dealer is ahead."""
    return sorted(range(len(totals)), key=lambda seat: (-totals[seat], (seat - first_dealer) % len(totals)))


def next_round(now: Round, ending: Ending, *, dealer_stays: bool, sticks: int) -> Round:
    counters = 0 if ending == "won" and not dealer_stays else now.counters + 1
    return Round(now.passes + (not dealer_stays), counters, sticks)


def stop_after(
    now: Round, ending: Ending, totals: Sequence[int], *, length: str, dealer_stays: bool, dealer_leads: bool
) -> Stop | None:
    """Why this hand ends a match under riichi scoring, if it does."""
    if length == "hand":
        return "played"
    if ending == "aborted":
        return None
    if min(totals) < 0:
        return "bankrupt"
    hands_left = HANDS[length] - now.passes - 1
    if hands_left > 0:
        return None
    if dealer_stays:
        return "played" if dealer_leads and max(totals) >= TARGET else None
    return "played" if max(totals) >= TARGET or hands_left == -EXTRA_HANDS else None
