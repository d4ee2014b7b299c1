"""The reason for a hint's move, where one is plain from the board."""

from app.engine import Msg, Sight
from app.engine.boards import BLACK, WHITE, MovesMade, other
from app.games.boards.shogi.mates import is_lost, mating_move
from app.games.boards.shogi.notation import DECLARE, to_usi
from app.games.boards.shogi.options import ShogiOptions
from app.games.boards.shogi.pieces import checkers, name_of
from app.games.boards.shogi.position import Position, native_board


def explain(sight: Sight[ShogiOptions], move: str) -> Msg | None:
    if move == DECLARE:
        return Msg("reason.declare")
    colour, pieces = sight.require(MovesMade).colour, sight.table["pieces"]
    position = Position(pieces, {side: sight.table["hands"][side] for side in (BLACK, WHITE)}, colour)
    after = native_board(position.sfen())
    after.apply_usi(to_usi(move))
    if after.is_in_check() and is_lost(after, 2):
        return Msg("reason.mate" if after.is_mated() else "reason.mate-in-three")
    if checkers(pieces, colour):
        return Msg("reason.out-of-check")
    had_it_passed = native_board(position._replace(to_move=other(colour)).sfen())
    if not after.is_in_check() and mating_move(had_it_passed, 3) and not mating_move(after, 3):
        return Msg("reason.stops-mate")
    verb, _, target = move.split(" ")
    if target in pieces:
        return Msg("reason.captures", piece=name_of(pieces[target][1:]))
    if verb == "promote":
        return Msg("reason.promotes")
    return Msg("reason.checks") if after.is_in_check() else None
