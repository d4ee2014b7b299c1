"""How far a hand is from ready, and which discard brings it there soonest."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from mahjong.shanten import Shanten

from app.games.tiles.mahjong import shapes
from app.games.tiles.mahjong.bot.position import Position
from app.games.tiles.mahjong.tiles import (
    COPIES,
    INDEX,
    KINDS,
    ORPHANS,
    SUITS,
    Tile,
    counted,
    plain,
    shifted,
    without,
)

# By shanten, how many discards have their improving tiles counted. Each costs about a millisecond.
_WEIGHED = {0: 14, 1: 3, 2: 2}
_LONG_SUIT = 8  # tiles, from which the library takes several times as long
_NEIGHBOURS = {
    kind: [(near, abs(steps)) for steps in (-2, -1, 1, 2) if (near := shifted(kind, steps))] for kind in KINDS
}


class Prospect(NamedTuple):
    discard: Tile
    shanten: int  # how many improving tiles the hand needs to be ready


@lru_cache(maxsize=1 << 13)
def _shanten(counts: tuple[int, ...], is_simple: bool) -> int:
    return Shanten.calculate_shanten(counts, use_chiitoitsu=not is_simple, use_kokushi=not is_simple)


def shanten(position: Position, hand: Sequence[Tile]) -> int:
    return _shanten(tuple(counted(hand)), position.is_simple)


def improving(position: Position, hand: tuple[Tile, ...]) -> list[Tile]:
    """The kinds that would bring a hand nearer to ready, or complete it."""
    now, counts = shanten(position, hand), counted(hand)
    if now == 0:
        return list(shapes.regular_waits(hand) if position.is_simple else shapes.waits(hand))
    kinds = set(map(plain, hand))
    # A tile with no neighbour in the hand helps only the thirteen orphans, or a hand that is short of kinds.
    is_special = (not position.is_simple and (len(ORPHANS & kinds) > 7 or len(kinds) < 7)) or COPIES in counts
    near = set(KINDS) if is_special else kinds | {near for kind in kinds for near, _ in _NEIGHBOURS[kind]}
    return [
        kind
        for kind in KINDS
        if kind in near and counts[INDEX[kind]] < COPIES and shanten(position, (*hand, kind)) < now
    ]


def prospects(position: Position, held: tuple[Tile, ...], tiles: Collection[Tile]) -> list[Prospect]:
    """Those of these discards that leave the hand nearest to ready, the loosest tile first."""
    every = [Prospect(tile, shanten(position, without(held, [tile]))) for tile in tiles]
    least = min(each.shanten for each in every)
    best = (each for each in every if each.shanten == least)
    return sorted(best, key=lambda each: _worth(position, each.discard, held))


def widest(position: Position, among: Sequence[Prospect], useful: Collection[Tile]) -> Prospect:
    """The one that leaves the most unseen tiles which would improve the hand and are `useful` to its yaku."""
    steps, suits = among[0].shanten, [tile[1] for tile in position.held]
    is_slow = steps > 0 and max(map(suits.count, SUITS)) >= _LONG_SUIT
    weighed = among[: 1 if is_slow else _WEIGHED.get(steps, 1)]

    def width(prospect: Prospect) -> float:
        kinds = improving(position, without(position.held, [prospect.discard]))
        tiles = sum(position.unseen[kind] for kind in kinds if kind in useful)
        is_furiten = prospect.shanten == 0 and position.is_furiten(kinds, prospect.discard)
        return tiles * (0.3 if is_furiten else 1) * (0.8 if prospect.discard in position.dora else 1)

    return max(weighed, key=width) if len(weighed) > 1 else weighed[0]


def _worth(position: Position, tile: Tile, held: tuple[Tile, ...]) -> float:
    """Roughly how much a tile does for the hand."""
    kind, rest = plain(tile), [plain(each) for each in without(held, [tile])]
    if _NEIGHBOURS[kind]:
        # A tile beside a finished run adds little, so only its two best ties count.
        ties = sorted((3 - steps for near, steps in _NEIGHBOURS[kind] if near in rest), reverse=True)
        worth = len(_NEIGHBOURS[kind]) / 2 + sum(ties[:2])
    else:
        worth = position.unseen[kind] * (0.4 if kind in position.value_honours else 0.1)
    return worth + 2.5 * (kind in rest) + 1.2 * (tile in position.dora or kind in position.dora)
