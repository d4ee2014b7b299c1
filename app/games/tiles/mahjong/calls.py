"""The sets that a hand can make with another seat's discard, and what it may not discard next."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from app.games.tiles.mahjong.tiles import Tile, alike, plain, shifted, without


def pons(hand: Sequence[Tile], tile: Tile) -> list[tuple[Tile, Tile]]:
    return sorted(set(combinations(sorted(alike(hand, tile)), 2)))


def chis(hand: Sequence[Tile], tile: Tile) -> Iterator[tuple[Tile, Tile]]:
    """A chi that would leave nothing to discard cannot be made."""
    for steps in ((-2, -1), (-1, 1), (1, 2)):
        low, high = (shifted(tile, step) for step in steps)
        if low and high:
            for one, other in sorted(set(product(alike(hand, low), alike(hand, high)))):
                barred = swaps((one, other), tile)
                if any(plain(left) not in barred for left in without(hand, (one, other))):
                    yield min(one, other), max(one, other)


def swaps(used: tuple[Tile, Tile], called: Tile) -> frozenset[Tile]:
    """The kinds of tile that make a set with the two that were `used`."""
    low, high = sorted(map(plain, used))
    ends = (shifted(low, -1), shifted(high, 1)) if shifted(low, 1) == high else ()
    return frozenset(filter(None, (plain(called), *ends)))
