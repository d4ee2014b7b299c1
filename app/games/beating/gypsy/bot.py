"""Pull at random, and beat whenever it can with the cheapest card."""

from random import Random

from app.engine import Sight
from app.games.beating.gypsy.rules import GypsyOptions
from app.games.beating.tactics import beat_cheaply, plays_by, pull_blind
from app.games.parts.trumps import trump_of


@plays_by
def choose(sight: Sight[GypsyOptions], random: Random) -> str:
    return pull_blind(sight, random) if sight.args("pull") else beat_cheaply(sight, trump_of(sight))
