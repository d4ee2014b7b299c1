"""A position as plain data, and its text, SFEN."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from app.engine import Msg, Refused
from app.engine.boards import BLACK, WHITE, Colour, Point, other
from app.games.boards.shogi.pieces import (
    BOARD,
    FULL_SET,
    HAND_KINDS,
    RANKS,
    Kind,
    Pieces,
    checkers,
    is_stranded,
    name_of,
    owner,
    unpromoted,
)

if TYPE_CHECKING:
    from rsshogi.core import Board

_SFEN = r"(?:position )?(?:sfen )?(\S+) ([bw]) (\S+)(?: [0-9]+)?"
_RANK_ITEM = r"[1-9]|\+[RBSNLPrbsnlp]|[KRBGSNLPkrbgsnlp]"
_HAND_ITEM = r"([1-9][0-9]?)?([RBGSNLPrbgsnlp])"
_MOST_CHECKERS = 2  # the piece that moved, and one that it uncovered


class Position(NamedTuple):
    pieces: Pieces
    hands: Mapping[Colour, Mapping[Kind, int]]
    to_move: Colour

    def sfen(self) -> str:
        ranks = []
        for rank in RANKS:
            runs = groupby(self.pieces.get(file + rank) for file in BOARD.columns)
            lengths = [(piece, len(list(run))) for piece, run in runs]
            ranks.append("".join(_letter(piece) * n if piece else str(n) for piece, n in lengths))
        held = [
            (colour + kind, self.hands[colour].get(kind)) for colour in (BLACK, WHITE) for kind in HAND_KINDS
        ]
        hands = "".join(f"{count if count > 1 else ''}{_letter(piece)}" for piece, count in held if count)
        return f"{'/'.join(ranks)} {self.to_move} {hands or '-'} 1"

    def census(self) -> Counter[Kind]:
        """How many pieces of each kind there are, wherever they are and whichever side is up."""
        on_board = Counter(unpromoted(piece[1:]) for piece in self.pieces.values())
        return on_board + Counter(self.hands[BLACK]) + Counter(self.hands[WHITE])


def native_board(sfen: str) -> "Board":
    """For a position known to be possible: rsshogi is native code, and trusts what it is given."""
    from rsshogi.core import Board  # late, since it loads numpy, and some platforms lack it

    return Board(sfen)


def read_sfen(text: str) -> Position:
    """Refuses what is not SFEN. Whether the position is possible is for `check_playable`."""
    if not (fields := re.fullmatch(_SFEN, " ".join(text.split()))):
        raise Refused(Msg("position.not-sfen"))
    board, to_move, hands = fields.groups()
    return Position(_read_board(board), _read_hands(hands), owner(to_move))


def check_playable(position: Position) -> None:
    """Refuse a position that no game could reach, or in which none could go on. Pieces may be missing."""
    pieces = position.pieces
    if sorted(piece for piece in pieces.values() if piece[1:] == "K") != ["bK", "wK"]:
        raise Refused(Msg("position.kings"))
    for kind, count in position.census().items():
        if count > FULL_SET[kind]:
            raise Refused(Msg("position.too-many", piece=name_of(kind), count=count, most=FULL_SET[kind]))
    for square, piece in pieces.items():
        if is_stranded(piece, square):
            raise Refused(Msg("position.stranded", piece=name_of(piece[1:]), square=square))
    pawns = Counter((piece, square[0]) for square, piece in pieces.items() if piece[1:] == "P")
    for (_, file), count in pawns.items():
        if count > 1:
            raise Refused(Msg("position.two-pawns", file=file))
    if checkers(pieces, other(position.to_move)):
        raise Refused(Msg("position.king-en-prise"))
    if len(checkers(pieces, position.to_move)) > _MOST_CHECKERS:
        raise Refused(Msg("position.triple-check"))
    if not native_board(position.sfen()).legal_moves():
        raise Refused(Msg("position.no-move"))


def _read_board(text: str) -> Pieces:
    ranks = text.split("/")
    if len(ranks) != len(RANKS):
        raise Refused(Msg("position.ranks", count=len(ranks)))
    pieces: dict[Point, str] = {}
    for rank, written in zip(RANKS, ranks, strict=True):
        items = re.findall(_RANK_ITEM, written)
        row: list[str | None] = []
        for item in items:
            row += [None] * int(item) if item.isdigit() else [_piece(item)]
        if "".join(items) != written or len(row) != len(BOARD.columns):
            raise Refused(Msg("position.bad-rank", name=rank, text=written))
        pieces |= {file + rank: piece for file, piece in zip(BOARD.columns, row, strict=True) if piece}
    return pieces


def _read_hands(text: str) -> dict[Colour, dict[Kind, int]]:
    if not re.fullmatch(f"-|(?:{_HAND_ITEM})+", text):
        raise Refused(Msg("position.bad-hands", text=text))
    held = Counter[str]()
    for count, letter in re.findall(_HAND_ITEM, text):
        held[_piece(letter)] += int(count or 1)
    return {
        colour: {kind: held[colour + kind] for kind in HAND_KINDS if colour + kind in held}
        for colour in (BLACK, WHITE)
    }


def _piece(letter: str) -> str:
    return (BLACK if letter.isupper() else WHITE) + letter.upper()


def _letter(piece: str) -> str:
    return piece[1:] if owner(piece) == BLACK else piece[1:].lower()
