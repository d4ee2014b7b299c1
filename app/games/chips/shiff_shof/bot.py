"""Lead a rank that the next seat has passed on, or else the one that the others are least likely to hold."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.chips.passes import passes
from app.games.chips.shiff_shof.rules import ShiffShofOptions
from app.games.parts.ranks import tally
from app.games.parts.seats import next_holding


def choose(sight: Sight[ShiffShofOptions], level: Level, random: Random) -> str:
    if level == "easy" or sight.count("run"):
        return random.choice(sight.legal)
    seen = tally([*sight.hand, *(card for event in sight.moved("run") for card in event["cards"])])
    neighbour = next_holding(sight)
    lacked = {rank(card) for seat, card in passes(sight, "run") if seat == neighbour}
    return f"play {max(sight.hand, key=lambda card: (rank(card) in lacked, seen[rank(card)]))}"
