from random import Random
from typing import TYPE_CHECKING

from app.engine import Level, Sight
from app.engine.boards import MovesMade
from app.engine.thinking import Allowance
from app.games.boards.shogi.castles import planned_move
from app.games.boards.shogi.mates import mating_move
from app.games.boards.shogi.notation import DECLARE, from_usi, to_usi
from app.games.boards.shogi.options import ShogiOptions
from app.games.boards.shogi.rules import Start

if TYPE_CHECKING:
    from rsshogi.core import Move32

    from app.games.boards.shogi.line import Line

_PLANNED = 130  # for a castle's next step: less than winning a pawn brings
_VARIETY = 12  # the most that chance adds to another move, so that games differ
_WHIM = 45  # the spread of what chance adds to a move's promise for `easy`
_OVERSIGHT = 0.25  # the share of the moves that it does not notice


def think(sight: Sight[ShogiOptions], level: Level, random: Random, allowance: Allowance) -> str:
    # Late, since they import rsshogi: see `native_board`.
    from app.games.boards.shogi.line import Line
    from app.games.boards.shogi.search import Search

    if DECLARE in sight.legal:
        return DECLARE
    game = sight.require(MovesMade)
    line = Line(sight.require(Start).sfen, (to_usi(move) for _, move in game.moves))
    if level == "easy":
        return from_usi((mating_move(line.board, 1) or _at_a_glance(line, random)).to_usi())
    own = [to_usi(move) for colour, move in game.moves if colour == game.colour]
    planned = planned_move(game.colour, own, set(map(to_usi, sight.legal)), random)
    leanings = {
        move: _PLANNED if move.to_usi() == planned else random.randrange(_VARIETY)
        for move in line.candidates()
    }
    return from_usi((mating_move(line.board, 3) or Search(line, allowance).best_move(leanings)).to_usi())


def _at_a_glance(line: "Line", random: Random) -> "Move32":
    """It takes what it notices, and does not ask what the opponent threatens."""
    moves = line.candidates()
    noticed = [move for move in moves if random.random() > _OVERSIGHT] or moves
    return max(noticed, key=lambda move: line.promise(move) + random.gauss(0, _WHIM))
