"""A bot that wins when it can, declares riichi, and discards the tile that has the fewest neighbours."""

from random import Random

from app.engine import Level, Sight
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.shapes import regular_waits
from app.games.tiles.mahjong.tiles import ORPHANS, Tile, alike, in_order, shifted, without

_WORTH_BY_DISTANCE = {-2: 2, -1: 4, 1: 4, 2: 2}


def choose(sight: Sight[MahjongOptions], level: Level, random: Random) -> str:
    for move in ("tsumo", "ron", "pass"):
        if move in sight.legal:
            return move
    held = in_order([*sight.hand, *sight.cards("drawn", sight.seat)])
    verb = "riichi" if sight.args("riichi") else "discard"
    tiles = random.sample(sight.args(verb), len(sight.args(verb)))
    return f"{verb} {min(tiles, key=lambda tile: _worth(tile, without(held, [tile])))}"


def _worth(tile: Tile, rest: tuple[Tile, ...]) -> tuple[int, int]:
    near = (
        worth for steps, worth in _WORTH_BY_DISTANCE.items() if (t := shifted(tile, steps)) and alike(rest, t)
    )
    return -len(regular_waits(rest)), 6 * len(alike(rest, tile)) + sum(near) + (tile not in ORPHANS)
