"""A line of play as a search tries it: a native board, and a score that is kept up to date beside it."""

from collections.abc import Iterable

from rsshogi.core import Board, Move32
from rsshogi.types import Color, PieceType, Square

from app.games.boards.shogi import worth
from app.games.boards.shogi.repetition import Visit

# A `Move32` packs its target, its origin or dropped kind, a flag for a drop, and the piece as it arrives.
_SQUARE, _ORIGIN_SHIFT, _DROP, _PIECE_SHIFT = 0x7F, 7, 1 << 14, 16

_SQUARES = [Square(number) for number in worth.SQUARES]
_SPOTS = [worth.Spot(*divmod(number, 9)) for number in worth.SQUARES]
_AROUND = [[_SQUARES[n] for n in worth.SQUARES if _SPOTS[n].distance(spot) == 1] for spot in _SPOTS]
_IN_HAND = [worth.in_hand(piece) for piece in range(2 * worth.WHITE_PIECE)]
_RANGING = (PieceType.ROOK, PieceType.BISHOP, PieceType.DRAGON, PieceType.HORSE)
_ONLY_GAIN_BY_PROMOTION = (PieceType.PAWN, PieceType.ROOK, PieceType.BISHOP)

_PER_SQUARE_IN_RANGE = 4
_PER_ATTACK_BY_THE_KING = 22


class Line:
    def __init__(self, sfen: str, usi_moves: Iterable[str]) -> None:
        self.board = board = Board(sfen)
        self.visits = [Visit.of(board)]
        for move in usi_moves:
            board.apply_usi(move)
            self.visits.append(Visit.of(board))
        self._pieces = [board.piece_on(square).value for square in _SQUARES]
        self._worth = worth.on_board(*(board.king_square(side).value for side in (Color.BLACK, Color.WHITE)))
        self._undo: list[tuple[Move32, int, int, int]] = []
        self.score = 0  # what the side to move has gained since the line began

    def play(self, move: Move32) -> None:
        code, pieces = move.value, self._pieces
        origin, target = code >> _ORIGIN_SHIFT & _SQUARE, code & _SQUARE
        self._undo.append((move, pieces[origin], pieces[target], self.score))
        self.score = -self.score - self.gain(move)
        if not code & _DROP:
            pieces[origin] = 0
        pieces[target] = code >> _PIECE_SHIFT
        self.board.apply_move32(move)

    def take_back(self) -> None:
        move, moved, captured, self.score = self._undo.pop()
        self._pieces[move.value >> _ORIGIN_SHIFT & _SQUARE] = moved
        self._pieces[move.value & _SQUARE] = captured
        self.board.undo_move32(move)

    def candidates(self) -> list[Move32]:
        """The legal moves, except those that decline a promotion which takes nothing away."""
        moves = {move.to_usi(): move for move in self.board.legal_moves_move32()}
        return [
            move
            for usi, move in moves.items()
            if f"{usi}+" not in moves or move.piece_after_move.piece_type not in _ONLY_GAIN_BY_PROMOTION
        ]

    def captures(self) -> list[Move32]:
        pieces = self._pieces
        return [move for move in self.board.legal_moves_move32() if pieces[move.value & _SQUARE]]

    def gain(self, move: Move32) -> int:
        code, worth = move.value, self._worth
        origin, target, piece = code >> _ORIGIN_SHIFT & _SQUARE, code & _SQUARE, code >> _PIECE_SHIFT
        if code & _DROP:
            return worth[piece][target] - _IN_HAND[piece]
        captured = self._pieces[target]
        taken = worth[captured][target] + _IN_HAND[captured]
        return worth[piece][target] - worth[self._pieces[origin]][origin] + taken

    def promise(self, move: Move32) -> int:
        """The move's gain, less a guess at what is lost if the piece is captured where it lands."""
        code, board = move.value, self.board
        target, piece, own = code & _SQUARE, code >> _PIECE_SHIFT, board.turn
        if not board.is_attacked_by(_SQUARES[target], own.flip()):
            return self.gain(move)
        risk = self._worth[piece][target] + _IN_HAND[piece]
        guards = board.attackers_to_color_current(own, _SQUARES[target]).count() - (not code & _DROP)
        return self.gain(move) - (risk // 3 if guards > 0 else risk)

    def judge(self) -> int:
        """The score, with what no table of squares can tell."""
        own = self.board.turn
        return self.score + self._activity(own) - self._activity(own.flip())

    def _activity(self, side: Color) -> int:
        board, total = self.board, 0
        for kind in _RANGING:
            total += _PER_SQUARE_IN_RANGE * board.attacks_by(side, kind).count()
        for square in _AROUND[board.king_square(side.flip()).value]:
            total += _PER_ATTACK_BY_THE_KING * board.attackers_to_color_current(side, square).count()
        return total
