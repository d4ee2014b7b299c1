"""Which tiles would complete a hand, whatever it would be worth. Called sets are left out of a hand here."""

from functools import lru_cache
from typing import TypeAlias

from app.games.tiles.mahjong.tiles import COPIES, KINDS, ORPHANS, Tile, counted, plain

Counts: TypeAlias = tuple[int, ...]  # of one suit's numbers, or of the honours

_NUMBERS = 9
_CLOSED_HAND = 13


@lru_cache(maxsize=1 << 12)
def waits(hand: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """For four sets and a pair, seven pairs, or the thirteen orphans."""
    found = {*regular_waits(hand), *_seventh_pair(hand), *_last_orphans(hand)}
    return tuple(sorted(found, key=KINDS.index))


@lru_cache(maxsize=1 << 12)
def regular_waits(hand: tuple[Tile, ...]) -> tuple[Tile, ...]:
    """For four sets and a pair. As on Tenhou, a hand does not wait for a tile of which it holds all four."""
    counts = counted(hand)
    suits = [tuple(counts[start : start + _NUMBERS]) for start in range(0, len(KINDS), _NUMBERS)]
    unfinished = [at for at, suit in enumerate(suits) if not _is_finished(suit)]
    if len(unfinished) > 1:
        return ()
    found = []
    for at in unfinished or range(len(suits)):
        for number, held in enumerate(suits[at]):
            grown = _changed(suits[at], number, 1)
            pairs = sum(sum(suit) % 3 == 2 for suit in (*suits[:at], grown, *suits[at + 1 :]))
            if held < COPIES and pairs == 1 and _is_finished(grown):
                found.append(KINDS[at * _NUMBERS + number])
    return tuple(found)


@lru_cache(maxsize=1 << 14)
def _is_finished(suit: Counts) -> bool:
    """Whether it is all sets, but for at most one pair."""
    if sum(suit) % 3 == 2:
        return any(held >= 2 and _is_sets(_changed(suit, number, -2)) for number, held in enumerate(suit))
    return _is_sets(suit)


def _is_sets(suit: Counts) -> bool:
    # Three like runs are also three triplets, so only what is left over from triplets must start runs.
    left = [*suit, 0, 0]
    for number in range(len(suit)):
        if runs := left[number] % 3:
            if len(suit) < _NUMBERS or min(left[number + 1], left[number + 2]) < runs:
                return False
            left[number + 1] -= runs
            left[number + 2] -= runs
    return True


def _changed(suit: Counts, number: int, by: int) -> Counts:
    return (*suit[:number], suit[number] + by, *suit[number + 1 :])


def _seventh_pair(hand: tuple[Tile, ...]) -> list[Tile]:
    counts = counted(hand)
    return [KINDS[counts.index(1)]] if counts.count(2) == 6 else []


def _last_orphans(hand: tuple[Tile, ...]) -> frozenset[Tile]:
    kinds = set(map(plain, hand))
    if len(hand) < _CLOSED_HAND or not kinds <= ORPHANS or len(kinds) < len(ORPHANS) - 1:
        return frozenset()
    return ORPHANS - kinds or ORPHANS
