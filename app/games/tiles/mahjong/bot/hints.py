"""Why the bot makes a move, for a hint."""

from collections.abc import Sequence

from app.engine import Msg, Sight
from app.games.tiles.mahjong.bot import calling, defence, efficiency, is_folding
from app.games.tiles.mahjong.bot.position import Position
from app.games.tiles.mahjong.options import MahjongOptions
from app.games.tiles.mahjong.tiles import SUITS, Tile, name_of, without


def explain(sight: Sight[MahjongOptions], move: str) -> Msg:
    position, (verb, *tiles) = Position(sight), move.split()
    if verb in ("discard", "riichi"):
        return _of_discard(position, tiles[0])
    if verb in ("pon", "chi") and (call := calling.best_call(position)):
        return Msg(f"hint.call.{call.aim.yaku}")
    return Msg("hint.win" if verb in ("ron", "tsumo") else f"hint.{verb}")


def _of_discard(position: Position, tile: Tile) -> Msg:
    hand = without(position.held, [tile])
    kinds, steps = efficiency.improving(position, hand), efficiency.shanten(position, hand)
    coming = {"tiles": _listed(kinds), "count": sum(position.unseen[kind] for kind in kinds)}
    outlook = Msg("hint.improves", steps=steps, **coming) if steps else Msg("hint.ready", **coming)
    if not is_folding(position):
        return outlook
    return Msg("hint.safest" if defence.danger(position, tile) else "hint.safe", outlook=outlook)


def _listed(kinds: Sequence[Tile]) -> list[Msg]:
    """A suit is named once: "3, 6 of dots"."""
    numbers = {suit: [int(kind[0]) for kind in kinds if kind[1] == suit] for suit in SUITS}
    suits = [Msg(f"hint.suit.{suit}", numbers=each) for suit, each in numbers.items() if each]
    return [*suits, *(name_of(kind) for kind in kinds if kind[1] not in SUITS)]
