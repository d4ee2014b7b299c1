"""Winning by declaration, with a king that has entered the opponent's camp."""

from typing import NamedTuple

from app.engine.boards import BLACK, WHITE, Colour
from app.games.boards.shogi.pieces import Kind, in_zone, king_of, owner, unpromoted
from app.games.boards.shogi.position import Position

PIECES_NEEDED = 10
POINTS_NEEDED = {BLACK: 28, WHITE: 27}


class Entry(NamedTuple):
    """What a colour has beside its king in the far three ranks. The points include its hand."""

    pieces: int
    points: int
    points_needed: int

    @property
    def suffices(self) -> bool:
        return self.pieces >= PIECES_NEEDED and self.points >= self.points_needed


def entry_of(position: Position, colour: Colour) -> Entry | None:
    """None while the king has not entered."""
    king = king_of(position.pieces, colour)
    if not in_zone(colour, king):
        return None
    entered = [
        piece[1:]
        for square, piece in position.pieces.items()
        if owner(piece) == colour and square != king and in_zone(colour, square)
    ]
    in_hand = sum(_points(kind) * count for kind, count in position.hands[colour].items())
    return Entry(len(entered), sum(map(_points, entered)) + in_hand, POINTS_NEEDED[colour])


def _points(kind: Kind) -> int:
    return 5 if unpromoted(kind) in ("R", "B") else 1
