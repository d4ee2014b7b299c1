"""Alpha-beta search, deepened until the allowance runs out."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from rsshogi.core import Move32

from app.engine.thinking import Allowance
from app.games.boards.shogi.line import Line
from app.games.boards.shogi.mates import allows_mate
from app.games.boards.shogi.repetition import Visit, perpetual_checker

WON = 100_000
_PERPETUAL = WON // 2  # less sure than a mate, since the checker may yet turn aside
_CONTEMPT = 200  # the bot plays on, unless it would lose this much by avoiding a repetition
_DEEPEST = 8
_LONGEST_EXCHANGE = 6
_WIDTH = 12  # quiet moves tried below the root, for each move of depth that is left
_UNREDUCED = 4  # later quiet moves are first tried less deeply
_MARGIN = 70  # the most that a move is expected to add to its own gain


class _OutOfTime(Exception):
    pass


class Search:
    """It is used once: running out of time leaves the line where it was."""

    def __init__(self, line: Line, allowance: Allowance) -> None:
        self._line, self._allowance = line, allowance
        self._own = line.visits[-1].to_move
        self._seen = set(line.visits)
        self._best_at: dict[int, Move32] = {}  # by position
        self._refutations: dict[int, Move32] = {}  # the last quiet one, by ply

    def best_move(self, leanings: Mapping[Move32, int]) -> Move32:
        """Of these moves, each with what to add to its score. It allows mate in three only if all do."""
        line = self._line
        moves = sorted(leanings, key=lambda move: line.promise(move) + leanings[move], reverse=True)
        is_safe = cache(lambda move: not allows_mate(line.board, move, 3))
        best = next(filter(is_safe, moves), None)
        if best is None:
            return min(moves, key=lambda move: allows_mate(line.board, move, 1))
        with suppress(_OutOfTime):
            for depth in range(1, _DEEPEST + 1 if len(moves) > 1 else 0):
                moves.insert(0, moves.pop(moves.index(best)))
                alpha = -2 * WON
                for move in moves.copy():
                    floor = alpha - leanings[move]
                    if move != best and self._try(move, depth, floor, floor + 1, 0) <= floor:
                        continue
                    if is_safe(move) and (score := self._try(move, depth, floor, WON, 0)) > floor:
                        best, alpha = move, score + leanings[move]
                        moves.insert(0, moves.pop(moves.index(move)))
                if abs(alpha) > (_PERPETUAL + WON) // 2:
                    break
        return best

    def _try(self, move: Move32, depth: int, alpha: int, beta: int, ply: int) -> int:
        """The move's score for the side that makes it."""
        line = self._line
        line.play(move)
        visit = Visit.of(line.board)
        line.visits.append(visit)
        if visit in self._seen:
            score = -self._repeated(visit)
        else:
            self._seen.add(visit)
            extension = visit.in_check and ply < 2
            score = -self._search(depth - 1 + extension, -beta, -alpha, ply + 1)
            self._seen.remove(visit)
        line.visits.pop()
        line.take_back()
        return score

    def _repeated(self, visit: Visit) -> int:
        """A second occurrence is scored as the fourth would be."""
        if checker := perpetual_checker(self._line.visits):
            return -_PERPETUAL if checker == visit.to_move else _PERPETUAL
        return -_CONTEMPT if visit.to_move == self._own else _CONTEMPT

    def _search(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        if depth <= 0:
            return self._settle(_LONGEST_EXCHANGE, alpha, beta, ply)
        line, (key, _, in_check) = self._line, self._line.visits[-1]
        if line.board.solve_mate_in_one():
            return WON - ply
        moves = line.board.legal_moves_move32()
        self._spend(5 + len(moves) // 4)
        if not moves:
            return ply - WON
        standing, captures = line.judge(), set(line.captures())
        if not in_check and depth <= 2 and standing - 3 * _MARGIN * depth >= beta:
            return beta
        moves.sort(key=line.promise, reverse=True)
        known = [
            move for move in (self._best_at.get(key), self._refutations.get(ply)) if move and move in moves
        ]
        quiet_tried = 0
        for move in dict.fromkeys([*known, *moves]):
            if not in_check and move not in captures:
                quiet_tried += 1
                is_futile = depth == 1 and quiet_tried > 1 and standing + line.gain(move) + _MARGIN <= alpha
                if is_futile or quiet_tried > _WIDTH * depth:
                    continue
                is_late = depth > 1 and quiet_tried > _UNREDUCED
                if is_late and self._try(move, depth - 1, alpha, alpha + 1, ply) <= alpha:
                    continue
            if (score := self._try(move, depth, alpha, beta, ply)) > alpha:
                alpha, self._best_at[key] = score, move
                if alpha >= beta:
                    if move not in captures:
                        self._refutations[ply] = move
                    break
        return alpha

    def _settle(self, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Play out the captures, so that no position is judged in the middle of an exchange."""
        line = self._line
        self._spend(4)
        if line.board.is_mated():
            return ply - WON
        if line.board.solve_mate_in_one():
            return WON - ply
        standing = line.judge()
        if not depth:
            return standing
        if line.board.is_in_check():
            moves = sorted(line.board.legal_moves_move32(), key=line.promise, reverse=True)[:_WIDTH]
        elif standing >= beta:
            return standing
        else:
            alpha = max(alpha, standing)
            moves = [move for move in line.captures() if standing + line.gain(move) + _MARGIN > alpha]
            moves.sort(key=line.promise, reverse=True)
        self._spend(2)
        for move in moves:
            line.play(move)
            alpha = max(alpha, -self._settle(depth - 1, -beta, -alpha, ply + 1))
            line.take_back()
            if alpha >= beta:
                break
        return alpha

    def _spend(self, steps: int) -> None:
        self._allowance.steps += steps
        if self._allowance.used() >= 1:
            raise _OutOfTime
