"""Short mates by checks. They are found exactly, and fast enough to need no allowance."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rsshogi.core import Board, Move32


def mating_move(board: "Board", within: int) -> "Move32 | None":
    """A move that mates in so many moves of both sides, an odd number, or fewer."""
    if (at_once := board.solve_mate_in_one()) or within == 1:
        return at_once
    for move in board.legal_moves_move32():
        board.apply_move32(move)
        mates = board.is_in_check() and is_lost(board, within - 1)
        board.undo_move32(move)
        if mates:
            return move
    return None


def allows_mate(board: "Board", move: "Move32", within: int) -> bool:
    board.apply_move32(move)
    mate = mating_move(board, within)
    board.undo_move32(move)
    return mate is not None


def is_lost(board: "Board", within: int) -> bool:
    """Whether the side to move is mated in so many moves, an even number, whatever it does."""
    return all(allows_mate(board, move, within - 1) for move in board.legal_moves_move32())
