"""Send away whatever fits, to the centre first."""

from random import Random

from app.engine import Level, Sight
from app.games.matching.gawkers.rules import GawkersOptions, fits
from app.games.matching.shops import sendings_seen

EASY_SLIP = 0.1


def choose(sight: Sight[GawkersOptions], level: Level, random: Random) -> str:
    turned = sight.cards("turned")
    if level != "easy" or random.random() >= EASY_SLIP:
        own = turned or sight.cards("shop", sight.seat)
        for move, place in sendings_seen(sight).items():
            if any(fits(own[0], top) for top in sight.cards(*place)):
                return move
    return "home" if turned else "turn"
