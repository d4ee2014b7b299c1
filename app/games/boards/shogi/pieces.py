"""The board, the pieces, and how each of them moves.

Legal moves come from rsshogi. This is for what it does not tell: why a move or a position is wrong.
"""

from collections.abc import Mapping
from typing import TypeAlias

from app.engine import Msg
from app.engine.boards import BLACK, WHITE, Colour, Geometry, Point

Kind: TypeAlias = str  # as in SFEN: `P`, `+R`
Pieces: TypeAlias = Mapping[Point, str]  # each is its colour and its kind: `w+P`

FILES = "123456789"
RANKS = "abcdefghi"
BOARD = Geometry(columns=FILES[::-1], rows=RANKS, stars=("7c", "4c", "7f", "4f"), squares=True)

FULL_SET = {"K": 2, "R": 2, "B": 2, "G": 4, "S": 4, "N": 4, "L": 4, "P": 18}
HAND_KINDS = ("R", "B", "G", "S", "N", "L", "P")
PROMOTABLE = ("R", "B", "S", "N", "L", "P")
ZONE_DEPTH = 3

# Directions are (files aside, ranks ahead).
_STRAIGHT = frozenset({(0, 1), (0, -1), (1, 0), (-1, 0)})
_DIAGONAL = frozenset({(1, 1), (-1, 1), (1, -1), (-1, -1)})
_STEPS = {
    "K": _STRAIGHT | _DIAGONAL,
    "S": _DIAGONAL | {(0, 1)},
    "N": frozenset({(1, 2), (-1, 2)}),
    "P": frozenset({(0, 1)}),
    "+R": _DIAGONAL,
    "+B": _STRAIGHT,
} | dict.fromkeys(("G", "+S", "+N", "+L", "+P"), _STRAIGHT | {(1, 1), (-1, 1)})
_RANGES = {"R": _STRAIGHT, "+R": _STRAIGHT, "B": _DIAGONAL, "+B": _DIAGONAL, "L": frozenset({(0, 1)})}
_ROOM_NEEDED = {"P": 1, "L": 1, "N": 2}  # ranks ahead


def name_of(kind: Kind) -> Msg:
    return Msg(f"piece.{kind}")


def unpromoted(kind: Kind) -> Kind:
    return kind[-1]


def ranks_ahead(colour: Colour, square: Point) -> int:
    return RANKS.index(square[1]) if colour == BLACK else RANKS[::-1].index(square[1])


def in_zone(colour: Colour, square: Point) -> bool:
    """Whether the square is in the far three ranks."""
    return ranks_ahead(colour, square) < ZONE_DEPTH


def may_promote(piece: str, origin: Point, target: Point) -> bool:
    colour = owner(piece)
    return piece[1:] in PROMOTABLE and (in_zone(colour, origin) or in_zone(colour, target))


def is_stranded(piece: str, square: Point) -> bool:
    """Whether the piece could never move from there."""
    return ranks_ahead(owner(piece), square) < _ROOM_NEEDED.get(piece[1:], 0)


def owner(piece: str) -> Colour:
    return BLACK if piece[0] == BLACK else WHITE


def way(piece: str, origin: Point, target: Point) -> list[Point] | None:
    """The squares that the piece passes on an empty board, or none if it does not move so."""
    file, rank = FILES.index(origin[0]), RANKS.index(origin[1])
    aside, down = FILES.index(target[0]) - file, RANKS.index(target[1]) - rank
    ahead = -down if owner(piece) == BLACK else down
    if (aside, ahead) in _STEPS.get(piece[1:], ()):
        return []
    length = max(abs(aside), abs(ahead))
    if not any((x * length, y * length) == (aside, ahead) for x, y in _RANGES.get(piece[1:], ())):
        return None
    return [FILES[file + aside * n // length] + RANKS[rank + down * n // length] for n in range(1, length)]


def king_of(pieces: Pieces, colour: Colour) -> Point:
    return next(square for square, piece in pieces.items() if piece == f"{colour}K")


def checkers(pieces: Pieces, colour: Colour) -> list[Point]:
    """The pieces that attack this colour's king."""
    king = king_of(pieces, colour)
    ways = {square: way(piece, square, king) for square, piece in pieces.items() if owner(piece) != colour}
    return [
        square for square, passed in ways.items() if passed is not None and pieces.keys().isdisjoint(passed)
    ]
