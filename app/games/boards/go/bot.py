"""Go's built-in bots."""

from random import Random

from app.engine import Level, Sight
from app.engine.boards import MovesMade
from app.engine.thinking import Allowance
from app.games.boards.go.options import GoOptions
from app.games.boards.go.rules import Position


def think(sight: Sight[GoOptions], level: Level, random: Random, allowance: Allowance) -> str | None:
    if "pass" not in sight.legal:
        return "agree" if "agree" in sight.legal else None
    board = sight.require(Position).board
    own = board.stones(sight.require(MovesMade).colour)
    points = [point for point in sight.args("place") if board.grid.around(board.grid.bit[point]) & ~own]
    return f"place {random.choice(points)}" if points else "pass"
