"""Send away whatever fits, and of two neighbours load the one with fewer cards."""

from random import Random

from app.engine import Level, Sight
from app.games.matching.pigs.rules import PigsOptions
from app.games.matching.shops import sendings_seen

EASY_SLIP = 0.2


def choose(sight: Sight[PigsOptions], level: Level, random: Random) -> str:
    sendings = sendings_seen(sight)
    if len(sight.legal) == 1 or (level == "easy" and random.random() < EASY_SLIP):
        return random.choice(sight.legal)

    def cards_there(move: str) -> int:
        _, seat = sendings[move]
        return sight.count("shop", seat) + sight.count("reserve", seat)

    return min(sendings, key=cards_there)
