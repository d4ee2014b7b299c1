"""Flip, and oink at equal ranks."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.family.oink.rules import OinkOptions
from app.games.family.reflexes import react


def choose(sight: Sight[OinkOptions], level: Level, random: Random) -> str | None:
    if "flip" in sight.legal:
        return "flip"
    first, second = sight.cards("table")
    return react("oink" if rank(first) == rank(second) else None, sight.legal, level, random)
