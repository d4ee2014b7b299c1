"""A bot's mistakes in a race. The room adds its reaction time."""

from collections.abc import Sequence
from random import Random

from app.engine import Level

# How often a bot makes a wrong move, and how often it lets a right one go by.
SLIPS = {"easy": (0.05, 0.25), "normal": (0.015, 0.04)}


def blunders(level: Level, random: Random) -> bool:
    return random.random() < SLIPS.get(level, SLIPS["normal"])[0]


def dozes(level: Level, random: Random) -> bool:
    return random.random() < SLIPS.get(level, SLIPS["normal"])[1]


def react(right: str | None, legal: Sequence[str], level: Level, random: Random) -> str | None:
    """Mostly the right reaction, or none where none is right."""
    wrong = [move for move in legal if move != right]
    if wrong and blunders(level, random):
        return random.choice(wrong)
    return None if dozes(level, random) else right
