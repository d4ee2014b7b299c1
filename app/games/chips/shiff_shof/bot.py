"""Lead the rank that the others are least likely to hold."""

from random import Random

from app.engine import Level, Sight, of_rank, rank
from app.games.chips.shiff_shof.rules import ShiffShofOptions


def choose(sight: Sight[ShiffShofOptions], level: Level, random: Random) -> str:
    if level == "easy" or sight.count("run"):
        return random.choice(sight.legal)
    seen = [*sight.hand, *(card for event in sight.moved("run") for card in event["cards"])]
    return f"play {max(sight.hand, key=lambda card: len(of_rank(seen, rank(card))))}"
