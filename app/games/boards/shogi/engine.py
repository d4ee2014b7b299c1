"""Asking a USI engine, such as Fairy-Stockfish, for a move."""

from app.engine import Sight
from app.engine.boards import MovesMade
from app.engine.outside import OutsideEngine, Usi
from app.games.boards.shogi.notation import DECLARE, to_usi
from app.games.boards.shogi.options import ShogiOptions
from app.games.boards.shogi.rules import Start


def engine_move(sight: Sight[ShogiOptions], usi: Usi) -> str:
    if DECLARE in sight.legal:  # it wins at once, and not every engine knows the rule
        return DECLARE
    # With the moves, and not only where they lead, the engine can see a repetition coming.
    moves = " ".join(to_usi(move) for _, move in sight.require(MovesMade).moves)
    answer = usi.best_move(f"sfen {sight.require(Start).sfen}" + (f" moves {moves}" if moves else ""))
    return {to_usi(move): move for move in sight.legal}.get(answer, answer)


ENGINE = OutsideEngine("usi", ("fairy-stockfish",), engine_move)
