"""A bot's part in marking the dead stones. It is the same whoever wins."""

from collections import Counter
from itertools import takewhile
from random import Random

from app.engine import Sight
from app.engine.boards import Colour, MovesMade, other
from app.engine.thinking import Allowance
from app.games.boards.go.board import Board
from app.games.boards.go.counting import count
from app.games.boards.go.fates import final_fates
from app.games.boards.go.grid import Points
from app.games.boards.go.options import GoOptions
from app.games.boards.go.rules import Marking, Position

MOST_MARKS = 2  # of one chain, before it asks to play on


def settle(sight: Sight[GoOptions], random: Random, allowance: Allowance) -> list[str]:
    """The marks that turn the present ones into the guess. Its work is fixed, so that it never wavers."""
    marking, board = sight.fact(Marking), sight.require(Position).board
    return [_mark(board, chain) for chain in _mismarked(board, marking.dead)] if marking else []


def negotiate(sight: Sight[GoOptions]) -> str | None:
    """Mark what the opponent has left alone, and dispute only what is clear and decides the game."""
    if "agree" not in sight.legal:
        return None
    position, dead = sight.require(Position), sight.require(Marking).dead
    board, made = position.board, sight.require(MovesMade)
    own_marks, their_marks = (_marks_by(colour, made, board) for colour in (made.colour, other(made.colour)))
    wrong = _mismarked(board, dead)
    if untouched := [chain for chain in wrong if not their_marks[chain]]:
        return _mark(board, untouched[0])

    def disputed(clear: Points) -> list[Points]:
        chains = [chain for chain in wrong if chain & clear]
        now, fair = (
            count(sight.options, board, marks, position.prisoners) for marks in (dead, dead ^ sum(chains))
        )
        return chains if now.winner != fair.winner else []

    if not (chains := disputed(final_fates(board).likely)):
        return "agree"
    if own_marks[chains[0]] < MOST_MARKS:
        return _mark(board, chains[0])
    if "resume" in sight.legal:
        return "resume"
    # It gives way on all that can be argued, but signs no false result. The opponent still has a `resume`
    # (or there would be no marking), so either that or `agree` leads to the end.
    chains = disputed(final_fates(board).certain)
    return _mark(board, chains[0]) if chains else "agree"


def _mismarked(board: Board, dead: Points) -> list[Points]:
    """The largest chain first."""
    wrong = dead ^ final_fates(board).dead
    return sorted((chain for chain in board.chains() if chain & wrong), key=int.bit_count, reverse=True)


def _marks_by(colour: Colour, made: MovesMade, board: Board) -> Counter[Points]:
    """How often that colour has marked each chain since play last stopped."""
    moves = takewhile(lambda entry: entry[1] != "pass", reversed(made.moves))
    points = [move.removeprefix("mark ") for mover, move in moves if mover == colour and move != "agree"]
    return Counter(board.chain(board.grid.bit[point]) for point in points)


def _mark(board: Board, chain: Points) -> str:
    return f"mark {board.grid.name(chain)}"
