"""Cover when it can, and lead from the rank that it holds most of."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.matching.chukhny.rules import ChukhnyOptions
from app.games.parts.ranks import tally


def choose(sight: Sight[ChukhnyOptions], level: Level, random: Random) -> str:
    if level == "easy" or sight.count("pile"):
        return random.choice(sight.legal)
    held = tally(sight.hand)
    return f"play {max(sight.hand, key=lambda card: (held[rank(card)], random.random()))}"
