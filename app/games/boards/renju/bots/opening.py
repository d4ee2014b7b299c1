"""Swap2 and Taraguchi: leave an even position when the opponent will choose, and take the better side."""

from random import Random

from app.engine.boards import BLACK, WHITE, Colour, other
from app.engine.thinking import Allowance
from app.games.boards.renju.bots.judgement import lead, point_values
from app.games.boards.renju.grid import Bit, Bits, each
from app.games.boards.renju.openings import OFFERS
from app.games.boards.renju.position import Position

STEPS_PER_JUDGEMENT = 100
TRIED = 12  # points, in looking for an even position
NEAR = 7  # the side of the central square in which it lays stones out
EVEN = 5  # a lead within this is no reason to prefer a colour


def even_stone(
    position: Position, colour: Colour, allowed: Bits, random: Random, allowance: Allowance
) -> Bit:
    points = list(each(allowed & position.grid.square(NEAR) or allowed))
    random.shuffle(points)
    leads = {}
    for point in points[:TRIED]:
        leads[point] = abs(lead(position.with_stone(colour, point), other(colour)))
        allowance.steps += STEPS_PER_JUDGEMENT
        if allowance.used() >= 1:
            break
    return min(leads, key=leads.__getitem__)


def choose_colour(position: Position, *, may_add: bool) -> str:
    ahead = lead(position, WHITE)
    if may_add and abs(ahead) < EVEN:
        return "more"
    return "choose black" if ahead > 0 else "choose white"


def swap_or_keep(position: Position, to_move: Colour, *, may_offer: bool) -> str:
    """The seat that is asked has the colour `to_move`."""
    if may_offer:
        tenth = _best_fifths(position, position.empty)[-1]
        if lead(position.with_stone(BLACK, tenth), WHITE) > EVEN:
            return "ten"
    return "keep" if (lead(position, to_move) > 0) == (to_move == BLACK) else "swap"


def best_offer(position: Position, allowed: Bits) -> Bit:
    return _best_fifths(position, allowed)[0]


def weakest_offer(position: Position, offered: Bits) -> Bit:
    return min(each(offered), key=lambda point: lead(position.with_stone(BLACK, point), WHITE))


def _best_fifths(position: Position, allowed: Bits) -> list[Bit]:
    """Ten, if there are so many, of which no two are alike."""
    values, best = point_values(position, BLACK), list[Bit]()
    for point in sorted(each(allowed), key=lambda point: -values[point]):
        if point & allowed and len(best) < OFFERS:
            best.append(point)
            allowed &= ~position.twins(BLACK, point)
    return best
