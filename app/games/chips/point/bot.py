"""Hit below 16, and bet the most on an ace or a ten."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.chips.point.rules import PointOptions, count

ENOUGH = 16


def choose(sight: Sight[PointOptions], level: Level, random: Random) -> str:
    if sight.args("bet"):
        bold = level != "easy" and rank(sight.hand[0]) in "AT"
        return f"bet {sight.options.max_bet if bold else 1}"
    enough = random.randint(12, 19) if level == "easy" else ENOUGH
    return "hit" if count(sight.hand) < enough else "stand"
