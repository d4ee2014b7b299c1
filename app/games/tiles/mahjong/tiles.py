"""Tiles are their names: `5m` is the five of characters, `0m` the red one, and `1z` the East wind."""

from collections.abc import Iterable
from typing import TypeAlias

from app.engine import Msg

Tile: TypeAlias = str

SUITS = "mps"
WINDS = ("1z", "2z", "3z", "4z")
DRAGONS = ("5z", "6z", "7z")
RED_FIVES = ("0m", "0p", "0s")
COPIES = 4

# The 34 kinds of tile, in the order in which a hand is sorted and the `mahjong` library numbers them.
KINDS = (*(f"{number}{suit}" for suit in SUITS for number in range(1, 10)), *WINDS, *DRAGONS)
ORPHANS = frozenset(tile for tile in KINDS if tile[0] in "19" or tile[1] == "z")  # terminals and honours

_PLAIN = {tile: tile for tile in KINDS} | {red: f"5{red[1]}" for red in RED_FIVES}
INDEX = {tile: KINDS.index(kind) for tile, kind in _PLAIN.items()}
HAND_ORDER = {tile: 2 * index - (tile in RED_FIVES) for tile, index in INDEX.items()}


def plain(tile: Tile) -> Tile:
    """A red five is a five in all but its value."""
    return _PLAIN[tile]


def all_tiles(*, red: bool) -> list[Tile]:
    tiles = [kind for kind in KINDS for _ in range(COPIES)]
    for five in RED_FIVES if red else ():
        tiles[tiles.index(plain(five))] = five
    return sorted(tiles)


def in_order(tiles: Iterable[Tile]) -> tuple[Tile, ...]:
    return tuple(sorted(tiles, key=HAND_ORDER.__getitem__))


def alike(tiles: Iterable[Tile], tile: Tile) -> list[Tile]:
    """Those of the same kind as `tile`."""
    return [each for each in tiles if INDEX[each] == INDEX[tile]]


def without(tiles: Iterable[Tile], taken: Iterable[Tile]) -> tuple[Tile, ...]:
    left = list(tiles)
    for tile in taken:
        left.remove(tile)
    return tuple(left)


def counted(tiles: Iterable[Tile]) -> list[int]:
    """How many there are of each of the `KINDS`."""
    counts = [0] * len(KINDS)
    for tile in tiles:
        counts[INDEX[tile]] += 1
    return counts


def shifted(tile: Tile, steps: int) -> Tile | None:
    """The tile so many numbers along its suit, if there is one."""
    number = int(plain(tile)[0]) + steps
    return f"{number}{tile[1]}" if tile[1] in SUITS and 1 <= number <= 9 else None


def name_of(tile: Tile) -> Msg:
    return Msg(f"tile.{tile}")
