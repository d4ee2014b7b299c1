"""How far a hand is from ready, and which discard brings it there soonest."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from mahjong.shanten import Shanten

from app.games.tiles.mahjong import shapes
from app.games.tiles.mahjong.bot.position import Position
from app.games.tiles.mahjong.tiles import (
    COPIES,
    INDEX,
    KINDS,
    SUITS,
    Tile,
    counted,
    plain,
    shifted,
    without,
)

# By shanten, how many other discards are weighed against the loosest.
_RIVALS = {0: 13, 1: 1, 2: 1}
_LONG_SUIT = 7  # tiles, from which the library takes several times as long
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


def improving(position: Position, hand: tuple[Tile, ...], among: Collection[Tile] = KINDS) -> list[Tile]:
    """The kinds that would bring a hand nearer to ready, or complete it."""
    if waits := _waits(position, hand):
        return list(waits)
    now, counts = shanten(position, hand), counted(hand)
    tried = (kind for kind in KINDS if kind in among and counts[INDEX[kind]] < COPIES)
    return [kind for kind in tried if shanten(position, (*hand, kind)) < now]


def prospects(position: Position, held: tuple[Tile, ...], tiles: Iterable[Tile]) -> Iterator[Prospect]:
    """Those of these discards that leave the hand nearest to ready, in their order.

    Each costs a search by the library, so they are found only as they are asked for.
    """
    least, worse, is_found = max(shanten(position, held), 0), [], False
    for tile in tiles:
        hand = without(held, [tile])
        if _waits(position, hand) if least == 0 else shanten(position, hand) == least:
            is_found = True
            yield Prospect(tile, least)
        else:
            worse.append(Prospect(tile, least + 1))
    if not is_found:
        yield from worse


def loosest_first(position: Position, tiles: Iterable[Tile]) -> list[Tile]:
    return sorted(tiles, key=lambda tile: _worth(position, tile))


def widest(position: Position, among: Iterator[Prospect], useful: Collection[Tile]) -> Prospect:
    """The one that leaves the most unseen tiles which would improve the hand and are `useful` to its yaku."""
    first, suits = next(among), [tile[1] for tile in position.held]
    is_slow = first.shanten > 0 and max(map(suits.count, SUITS)) >= _LONG_SUIT
    weighed = [first, *islice(among, 0 if is_slow else _RIVALS.get(first.shanten, 0))]

    # The two hands differ only around the discards, so only the kinds there are tried.
    kinds = {plain(each.discard) for each in weighed}
    around = kinds | {near for kind in kinds for near, _ in _NEIGHBOURS[kind]}

    def width(prospect: Prospect) -> float:
        kinds = improving(position, without(position.held, [prospect.discard]), around)
        tiles = sum(position.unseen[kind] for kind in kinds if kind in useful)
        is_furiten = prospect.shanten == 0 and position.is_furiten(kinds, prospect.discard)
        return tiles * (0.3 if is_furiten else 1) * (0.8 if prospect.discard in position.dora else 1)

    return max(weighed, key=width) if len(weighed) > 1 else weighed[0]


def _waits(position: Position, hand: tuple[Tile, ...]) -> tuple[Tile, ...]:
    return shapes.regular_waits(hand) if position.is_simple else shapes.waits(hand)


def _worth(position: Position, tile: Tile) -> float:
    """Roughly how much a tile does for the hand."""
    kind, rest = plain(tile), [plain(each) for each in without(position.held, [tile])]
    if _NEIGHBOURS[kind]:
        # A tile beside a finished run adds little, so only its two best ties count.
        ties = sorted((3 - steps for near, steps in _NEIGHBOURS[kind] if near in rest), reverse=True)
        worth = len(_NEIGHBOURS[kind]) / 2 + sum(ties[:2])
    else:
        worth = position.unseen[kind] * (0.4 if kind in position.value_honours else 0.1)
    return worth + 2.5 * (kind in rest) + 1.2 * (tile in position.dora or kind in position.dora)
