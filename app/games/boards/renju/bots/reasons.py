"""Why a hint's move is worth making, where that can be seen on the board."""

from app.engine import Msg, Sight
from app.engine.boards import Colour, other
from app.games.boards.renju.bots.play import winning_fours
from app.games.boards.renju.bots.threats import Threats
from app.games.boards.renju.grid import Bit
from app.games.boards.renju.options import RenjuOptions
from app.games.boards.renju.position import Position
from app.games.boards.renju.rules import Stones


def explain(sight: Sight[RenjuOptions], move: str) -> Msg | None:
    stones = sight.require(Stones)
    position = stones.position(sight.options)
    verb, _, name = move.partition(" ")
    if verb == "place" and not stones.may_change_hands:
        reason = _effect(position, stones.to_move, position.grid.bit[name])
        return Msg(f"reason.{reason}") if reason else None
    return None if verb == "pass" or len(sight.legal) == 1 else Msg(f"reason.opening.{verb}")


def _effect(position: Position, colour: Colour, point: Bit) -> str | None:
    own, theirs = Threats(position, colour), Threats(position, other(colour))
    if point & own.fives:
        return "five"
    if theirs.fives:
        return "blocks-four" if point & theirs.fives else None
    if point & winning_fours(position, colour):
        return "fork" if point in own.forks() else "foul-trap"
    if (forks := theirs.forks()) and point & theirs.blocks(forks):
        return "blocks-three"
    if point & own.fours:
        return "four"
    after = Threats(position.with_stone(colour, point), colour)
    return "three" if not forks and set(after.forks()) - set(own.forks()) else None
