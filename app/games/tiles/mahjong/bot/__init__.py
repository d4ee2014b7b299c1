"""`normal` plays for tile efficiency, calls towards a yaku, and folds against riichi. `easy` only builds."""

from random import Random

from app.engine import Level, Sight
from app.games.tiles.mahjong.bot import calling, defence, efficiency
from app.games.tiles.mahjong.bot.position import Position
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.tiles import Tile, alike, without

EASY_SLIPS = 0.1  # the share of its discards that are any tile at all


def choose(sight: Sight[MahjongOptions], level: Level, random: Random) -> str:
    legal = sight.legal
    sure = [move for move in ("tsumo", "ron", "abort") if move in legal]
    if sure or len(legal) == 1:
        return (sure or legal)[0]
    position, is_easy = Position(sight), level == "easy"
    if position.offer:
        return _answer(position, is_easy=is_easy)
    if kan := _harmless_kan(position):
        return f"kan {kan}"
    tile = _careless_discard(position, random) if is_easy else _discard(position)
    return f"riichi {tile}" if f"riichi {tile}" in legal and _can_come(position, tile) else f"discard {tile}"


def is_folding(position: Position) -> bool:
    return bool(position.safe_tiles) and efficiency.shanten(position, position.held) >= defence.FOLD_FROM


def _answer(position: Position, *, is_easy: bool) -> str:
    call = calling.best_call(position)
    if not call:
        return "pass"
    if is_easy:
        return call.move if call.move.startswith("pon") else "pass"
    return "pass" if position.safe_tiles and call.shanten > 0 else call.move


def _discard(position: Position) -> Tile:
    tiles, aim = position.sight.args("discard"), calling.present_aim(position)
    if is_folding(position):
        safest = min(defence.danger(position, tile) for tile in tiles)
        tiles = [tile for tile in tiles if defence.danger(position, tile) == safest]
    tiles = calling.to_discard(position, aim, tiles)
    if position.safe_tiles and efficiency.shanten(position, position.held) > 0:
        tiles.sort(key=lambda tile: defence.danger(position, tile))
        return next(efficiency.prospects(position, position.held, tiles)).discard
    return efficiency.widest(
        position, efficiency.prospects(position, position.held, tiles), aim.kinds
    ).discard


def _careless_discard(position: Position, random: Random) -> Tile:
    tiles = calling.to_discard(position, calling.present_aim(position), position.sight.args("discard"))
    random.shuffle(tiles)
    best = next(efficiency.prospects(position, position.held, tiles))
    return tiles[0] if best.shanten and random.random() < EASY_SLIPS else best.discard


def _harmless_kan(position: Position) -> Tile | None:
    """One that leaves the hand as near to ready. Against a riichi it would only give that hand more dora."""
    for kind in () if position.safe_tiles else position.sight.args("kan"):
        left = without(position.held, alike(position.held, kind))
        if efficiency.shanten(position, left) <= max(efficiency.shanten(position, position.held), 0):
            return kind
    return None


def _can_come(position: Position, discard: Tile) -> bool:
    """Whether any tile that the hand would then wait for is still unseen."""
    waits = efficiency.improving(position, without(position.held, [discard]))
    return any(position.unseen[kind] for kind in waits)
