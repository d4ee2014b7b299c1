"""Which stones are dead once both players have stopped."""

from functools import lru_cache
from math import sqrt
from random import Random
from typing import NamedTuple

from app.engine.boards import BLACK, WHITE, Colour, other
from app.games.boards.go.board import Board
from app.games.boards.go.grid import Points
from app.games.boards.go.playout import FOE, OWN
from app.games.boards.go.survey import Survey

BATCH = 32  # playouts between looks at whether every chain's fate is clear
MOST_MOVES = 30_000  # imagined for one board: about a quarter of a second
CLEAR_DEVIATIONS = 3
# Degrees of vitality.
LIKELY, BEYOND_DOUBT = 0.5, 0.85
STRONGER = 0.25
TWO_EYES = 2  # points of territory, with fewer of which a group cannot live by itself
AMPLE_ROOM = 8  # points of territory, with which it cannot be killed


class Fates(NamedTuple):
    dead: Points
    likely: Points  # the stones, dead or alive, whose fate is fairly clear
    certain: Points


@lru_cache(maxsize=16)
def final_fates(board: Board) -> Fates:
    """They depend on the board alone, so both seats get the same answer every time."""
    survey, random, chains, moves = Survey(board, BLACK), Random(0), board.chains(), 0
    while moves < MOST_MOVES:
        moves += sum(survey.play_out(random, side) for side in (OWN, FOE) * (BATCH // 2))
        if all(abs(survey.vitality(chain)) > CLEAR_DEVIATIONS / sqrt(survey.playouts) for chain in chains):
            break
    return fates(board, survey)


def fates(board: Board, survey: Survey) -> Fates:
    """Playouts defend a wide territory worse than people do, so its owner has the benefit of the doubt."""
    dead = survey.dead()
    strays = sum(_strays(board, colour, dead, survey) for colour in (BLACK, WHITE))
    dead |= strays
    cleared, grid = board.without(dead), board.grid
    settled = 0
    for colour in (BLACK, WHITE):
        ample = sum(part for part in grid.parts(cleared.territory(colour)) if part.bit_count() >= AMPLE_ROOM)
        settled |= grid.flood(grid.around(ample), cleared.stones(colour))

    def clear(least: float) -> Points:
        return sum(chain for chain in board.chains() if abs(survey.vitality(chain)) >= least)

    return Fates(dead, clear(LIKELY) | strays | settled, clear(BEYOND_DOUBT) & ~strays | settled)


def _strays(board: Board, colour: Colour, dead: Points, survey: Survey) -> Points:
    """Weak stones with no eyes and no strong friend, shut in by stronger ones."""
    grid, cleared, strays = board.grid, board.without(dead), 0
    own, foe, eyes = board.stones(colour), cleared.stones(other(colour)), cleared.territory(colour)
    for area in grid.parts(grid.all & ~foe, own):
        walls = list(grid.parts(foe, grid.around(area)))
        if not walls or (area & eyes).bit_count() >= TWO_EYES:
            continue
        best = max(map(survey.vitality, grid.parts(own & area)))
        wall = max(walls, key=int.bit_count)
        is_enclosed = wall.bit_count() > (own & area).bit_count() and area != grid.all & ~foe
        if is_enclosed and best < min(LIKELY, survey.vitality(wall) - STRONGER):
            strays |= own & area
    return strays
