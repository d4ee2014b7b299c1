"""Flip, and slap jacks."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.family.pancake.rules import PancakeOptions
from app.games.family.reflexes import react


def choose(sight: Sight[PancakeOptions], level: Level, random: Random) -> str | None:
    if "flip" in sight.legal:
        return "flip"
    return react("slap" if rank(sight.cards("pile")[-1]) == "J" else None, sight.legal, level, random)
