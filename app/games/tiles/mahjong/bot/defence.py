"""How likely a discard is to be the winning tile of a seat in riichi."""

from app.games.tiles.mahjong.bot.position import Position
from app.games.tiles.mahjong.tiles import Tile, plain, shifted

FOLD_FROM = 2  # shanten

# Rough weights for the ways of waiting on a tile.
_TWO_SIDED, _CLOSED_OR_EDGE, _PAIR_OR_SINGLE = 4.0, 1.5, 0.6


def danger(position: Position, tile: Tile) -> float:
    """Nothing, if no seat in riichi can win on it."""
    kind = plain(tile)
    return sum(_against(position, kind, safe) for safe in position.safe_tiles if kind not in safe)


def _against(position: Position, kind: Tile, safe: frozenset[Tile]) -> float:
    def may_hold(*steps: int) -> bool:
        return all((near := shifted(kind, step)) and position.unseen[near] for step in steps)

    risk = 0.1 + _PAIR_OR_SINGLE * position.unseen[kind] + _CLOSED_OR_EDGE * may_hold(-1, 1)
    for way in (-1, 1):
        if may_hold(way, 2 * way):
            # A two-sided wait whose other end is safe would be furiten.
            other_end = shifted(kind, 3 * way)
            risk += _CLOSED_OR_EDGE if other_end is None else _TWO_SIDED * (other_end not in safe)
    return risk
