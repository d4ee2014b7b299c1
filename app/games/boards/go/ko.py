"""The rules against repeating a position."""

from collections import Counter

from app.engine.boards import Colour, other
from app.games.boards.go.board import Board
from app.games.boards.go.grid import Points, each

DRAWING_OCCURRENCE = 3


class SimpleKo:
    """A stone may not undo the opponent's last move. Longer cycles are allowed, and end in a draw."""

    def __init__(self, board: Board, to_move: Colour) -> None:
        self._before = self._now = board
        self._occurrences = Counter([(board.black, board.white, to_move)])
        self.is_drawn = False

    def note_stone(self, board: Board, to_move: Colour) -> None:
        self._before, self._now = self._now, board
        position = (board.black, board.white, to_move)
        self._occurrences[position] += 1
        self.is_drawn = self._occurrences[position] >= DRAWING_OCCURRENCE

    def note_pass(self) -> None:
        self._before = self._now

    def banned(self, colour: Colour) -> Points:
        lost = self._before.stones(colour) & ~self._now.stones(colour)
        return lost if lost.bit_count() == 1 and self._now.after(colour, lost) == self._before else 0


class Superko:
    """A stone may not restore any earlier board."""

    is_drawn = False

    def __init__(self, board: Board, to_move: Colour) -> None:
        self._now = board
        self._seen = {(board.black, board.white)}
        self._emptied: Points = 0  # only where a stone once stood can another bring a board back

    def note_stone(self, board: Board, to_move: Colour) -> None:
        self._emptied |= self._now.occupied & ~board.occupied
        self._now = board
        self._seen.add((board.black, board.white))

    def note_pass(self) -> None:
        pass

    def banned(self, colour: Colour) -> Points:
        board, banned = self._now, 0
        suspects = self._emptied & board.empty
        captures = board.last_liberties(other(colour)) if suspects else 0
        for point in each(suspects):
            after = board.after(colour, point) if point & captures else board.adding(colour, point)
            if after and (after.black, after.white) in self._seen:
                banned |= point
        return banned
