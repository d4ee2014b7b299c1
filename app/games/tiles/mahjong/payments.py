"""Who pays how much, under riichi scoring."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from app.games.tiles.mahjong.facts import Meld
from app.games.tiles.mahjong.tiles import DRAGONS, WINDS

SEATS = range(4)
STICK = 1000
COUNTER = 300
NOT_READY = 3000  # in all


class Debt(NamedTuple):
    """What one seat owes a winner."""

    seat: int
    points: int
    for_counters: int = 0
    is_liable: bool = False


def debts(
    base: int,
    winner: int,
    dealer: int,
    *,
    discarder: int | None,
    liable: int | None = None,
    counters: int = 0,
) -> list[Debt]:
    """A liable seat pays the whole of a tsumo and half of a ron, and the counters either way."""
    whole, bonus = _rounded(base * (6 if winner == dealer else 4)), counters * COUNTER
    if liable is not None and discarder in (None, liable):
        return [Debt(liable, whole, bonus, is_liable=True)]
    if discarder is None:
        shares = {seat: 2 if dealer in (seat, winner) else 1 for seat in SEATS if seat != winner}
        return [Debt(seat, _rounded(base * share), bonus // len(shares)) for seat, share in shares.items()]
    if liable is None:
        return [Debt(discarder, whole, bonus)]
    return [Debt(discarder, whole // 2), Debt(liable, whole // 2, bonus, is_liable=True)]


def liable_for(melds: Sequence[Meld]) -> int | None:
    """The seat that fed the last set of big dragons or big winds, all of which lay on the table."""
    for honours in (DRAGONS, WINDS):
        sets = [meld for meld in melds if meld.tiles[0] in honours]
        if len(sets) == len(honours):
            return sets[-1].source
    return None


def for_readiness(ready: Collection[int]) -> list[int]:
    """What each seat gains or loses when the wall runs out."""
    if len(ready) in (0, len(SEATS)):
        return [0] * len(SEATS)
    gain, loss = NOT_READY // len(ready), NOT_READY // (len(SEATS) - len(ready))
    return [gain if seat in ready else -loss for seat in SEATS]


def _rounded(points: int) -> int:
    return -(-points // 100) * 100
