"""The three levels share one way through the openings, and differ in how they play."""

from random import Random

from app.engine import Level, Sight
from app.engine.thinking import Allowance
from app.games.boards.renju.bots import opening
from app.games.boards.renju.bots.play import choose_stone
from app.games.boards.renju.options import RenjuOptions
from app.games.boards.renju.rules import Stones


def think(sight: Sight[RenjuOptions], level: Level, random: Random, allowance: Allowance) -> str:
    stones, legal = sight.require(Stones), sight.legal
    position = stones.position(sight.options)
    grid, verb = position.grid, legal[0].partition(" ")[0]
    if len(legal) == 1:
        return legal[0]
    if verb == "choose":
        return opening.choose_colour(position, may_add="more" in legal)
    if verb == "swap":
        return opening.swap_or_keep(position, stones.to_move, may_offer="ten" in legal)
    allowed = grid.bits(sight.args(verb))
    if verb == "suggest":
        return f"suggest {grid.name[opening.best_offer(position, allowed)]}"
    if verb == "pick":
        return f"pick {grid.name[opening.weakest_offer(position, allowed)]}"
    if stones.may_change_hands:
        return f"place {grid.name[opening.even_stone(position, stones.to_move, allowed, random, allowance)]}"
    point = choose_stone(position, stones.to_move, allowed, level, random, allowance)
    return f"place {grid.name[point]}" if point else "pass"
