"""Go's built-in bots, and the reasons for their hints."""

from random import Random

from app.engine import Level, Msg, Sight
from app.engine.boards import Colour, MovesMade
from app.engine.thinking import Allowance
from app.games.boards.go.board import Board
from app.games.boards.go.capture_bot import choose_capturing
from app.games.boards.go.grid import Points
from app.games.boards.go.marking import negotiate
from app.games.boards.go.options import GoOptions
from app.games.boards.go.reading import Reading
from app.games.boards.go.rules import Marking, Position
from app.games.boards.go.territory_bot import TerritoryBot


def think(sight: Sight[GoOptions], level: Level, random: Random, allowance: Allowance) -> str | None:
    if sight.fact(Marking):
        return negotiate(sight)
    position, colour = sight.require(Position), sight.require(MovesMade).colour
    grid = position.board.grid
    playable = grid.points(sight.args("place"))
    if sight.options.goal == "capture":
        point = choose_capturing(position, colour, playable, level, random, allowance)
    else:
        point = TerritoryBot(sight.options, position, colour, level).choose(playable, random, allowance)
    return f"place {grid.name(point)}" if point else "pass"


def explain(sight: Sight[GoOptions], move: str) -> Msg | None:
    verb, _, name = move.partition(" ")
    board = sight.require(Position).board
    if verb == "place":
        return _reason_for(board, sight.require(MovesMade).colour, board.grid.bit[name])
    if verb == "mark":
        return Msg("hint.alive" if board.grid.bit[name] & sight.require(Marking).dead else "hint.dead")
    return Msg(f"hint.{verb}")


def _reason_for(board: Board, colour: Colour, point: Points) -> Msg | None:
    grid, after = board.grid, board.after(colour, point)
    assert after
    if taken := (board.occupied & ~after.occupied).bit_count():
        return Msg("hint.captures", count=taken)
    own, foe = after.sides(colour)
    if point & board.last_liberties(colour) and grid.liberties(after.chain(point), own | foe).bit_count() > 1:
        return Msg("hint.escapes")
    for chain in grid.parts(foe, grid.around(point)):
        if grid.liberties(chain, own | foe).bit_count() == 1:
            return Msg("hint.atari" if any(Reading(grid).escapes(foe, own, chain)) else "hint.traps")
    if len(list(grid.parts(board.stones(colour), grid.around(point)))) > 1:
        return Msg("hint.connects")
    return None
