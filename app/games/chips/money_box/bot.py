"""There is nothing to decide."""

from random import Random

from app.engine import Level, Sight
from app.games.chips.money_box.rules import MoneyBoxOptions


def choose(sight: Sight[MoneyBoxOptions], level: Level, random: Random) -> str:
    return "flip"
