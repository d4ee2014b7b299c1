"""The bot of games in which one move is as good as another."""

from random import Random
from typing import Any

from app.engine import Level, Sight


def any_move(sight: Sight[Any], level: Level, random: Random) -> str:
    return random.choice(sight.legal)
