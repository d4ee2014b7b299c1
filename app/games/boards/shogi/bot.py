from random import Random

from app.engine import Level, Sight
from app.engine.thinking import Allowance
from app.games.boards.shogi.notation import DECLARE
from app.games.boards.shogi.options import ShogiOptions


def think(sight: Sight[ShogiOptions], level: Level, random: Random, allowance: Allowance) -> str:
    if DECLARE in sight.legal:
        return DECLARE
    captures = [move for move in sight.legal if move[-2:] in sight.table["pieces"]]
    return random.choice(captures or sight.legal)
