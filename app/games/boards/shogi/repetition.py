"""Sennichite: the fourth occurrence of a position."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Self

from app.engine.boards import BLACK, WHITE, Colour, other

if TYPE_CHECKING:
    from rsshogi.core import Board

OCCURRENCES_TO_END = 4


class Visit(NamedTuple):
    """A position that a game has been in."""

    key: int  # a 64-bit hash of the board, the hands and the turn
    to_move: Colour
    in_check: bool

    @classmethod
    def of(cls, board: "Board") -> Self:
        return cls(board.zobrist_hash(), BLACK if board.turn.is_black() else WHITE, board.is_in_check())


def occurrences(visits: Sequence[Visit]) -> int:
    """Of the last position."""
    return visits.count(visits[-1])


def perpetual_checker(visits: Sequence[Visit]) -> Colour | None:
    """Who has checked with every move since the last position first occurred."""
    since = visits[visits.index(visits[-1]) + 1 :]
    let_off = {visit.to_move for visit in since if not visit.in_check}
    hounded = {visit.to_move for visit in since} - let_off
    return other(hounded.pop()) if len(hounded) == 1 else None
