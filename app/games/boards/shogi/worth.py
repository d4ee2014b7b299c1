"""What a piece is worth to its owner on each square, in hundredths of a pawn.

The figures are set by judgement, not fitted. They depend on where the kings stand as a search begins.
"""

from functools import lru_cache
from typing import NamedTuple

from app.games.boards.shogi.pieces import ZONE_DEPTH, Kind

# As rsshogi numbers them. A piece is its kind's number, plus `WHITE_PIECE` if it is White's.
KINDS = ("", "P", "L", "N", "S", "B", "R", "G", "K", "+P", "+L", "+N", "+S", "+B", "+R", "")
WHITE_PIECE = 16
SQUARES = range(81)  # file by file from 1a. White's view of the board is this order reversed

_VALUES = {"": 0, "K": 0, "P": 90, "L": 280, "N": 330, "S": 480, "G": 540, "B": 760, "R": 900}
_VALUES |= {"+P": 480, "+L": 480, "+N": 490, "+S": 520, "+B": 1000, "+R": 1200}
_READINESS = 1.15  # a piece in hand can go anywhere

_GENERALS = ("G", "S", "+P", "+L", "+N", "+S")
# By the distance from a king, in a king's steps.
_GUARDING = (0, 55, 35, 12, 0, -10, -20, -25, -30)
_BESIEGING = (0, 95, 85, 50, 25, 10, 0, 0, 0)
# By the rank, from the far one.
_ADVANCE = {
    "P": (0, 20, 25, 18, 10, 5, 0, -10, -20),
    "L": (0, -30, -20, -20, -20, -20, -15, -12, 0),
    "N": (0, 0, -10, 0, 0, 5, 8, 0, 0),
    "S": (-20, 0, 15, 25, 28, 26, 20, 12, 0),
    "G": (-30, -10, 0, 0, -10, -8, 2, 8, 0),
    "R": (40, 50, 40, 0, -10, 0, -10, 0, 0),
    "+R": (20, 30, 20, 0, 0, 0, 0, 0, 0),
    "K": (150, 150, 150, -20, -150, -150, -80, 5, 0),
}
_SHELTER = (50, 95, 80, 40, 0, 40, 80, 95, 50)  # for the king, by file
_PAWN_STORM = 14  # for each of a pawn's first two steps, on the wing away from its king
_CROWDED = 25  # against a rook beside its own king
_ENTERED = 60  # for a piece that counts toward a declaration


class Spot(NamedTuple):
    """A square as a piece's owner sees it: the file from the right and the rank from the far side, from 0."""

    file: int
    rank: int

    def distance(self, to: "Spot") -> int:
        return max(abs(self.file - to.file), abs(self.rank - to.rank))


def in_hand(piece: int) -> int:
    """The piece's worth to whoever captures it."""
    return round(_VALUES[KINDS[piece % 8]] * _READINESS)  # 8 is what promotion adds


def on_board(black_king: int, white_king: int) -> list[list[int]]:
    """By piece, and then by square."""
    last = SQUARES[-1]
    whites = _for_black(last - white_king, last - black_king)
    return [*_for_black(black_king, white_king), *(squares[::-1] for squares in whites)]


@lru_cache(maxsize=16)
def _for_black(own_king: int, other_king: int) -> list[list[int]]:
    spots = [Spot(*divmod(square, 9)) for square in SQUARES]
    own, other = spots[own_king], spots[other_king]
    return [
        [_VALUES[kind] + _placing(kind, spot, own, other) if kind else 0 for spot in spots] for kind in KINDS
    ]


def _placing(kind: Kind, spot: Spot, own_king: Spot, other_king: Spot) -> int:
    bonus = _ADVANCE[kind][spot.rank] if kind in _ADVANCE else 0
    if kind == "K":
        return bonus + _SHELTER[spot.file] * (spot.rank >= ZONE_DEPTH)
    if own_king.rank < ZONE_DEPTH and spot.rank < ZONE_DEPTH:
        bonus += _ENTERED
    besieging = _BESIEGING[spot.distance(other_king)]
    if kind in _GENERALS or kind == "+B":
        return bonus + _GUARDING[spot.distance(own_king)] + besieging
    if kind == "P" and abs(spot.file - own_king.file) >= 4:
        bonus += _PAWN_STORM * min(6 - spot.rank, 2)
    if kind == "R" and spot.distance(own_king) <= 2:
        bonus -= _CROWDED
    return bonus + besieging // 2
