"""Take every trick it can, as cheaply as it can."""

from random import Random

from app.engine import Level, Sight, deck
from app.games.tricks.socks.rules import SocksOptions
from app.games.tricks.tactics import race_card


def choose(sight: Sight[SocksOptions], level: Level, random: Random) -> str:
    return f"play {race_card(sight, level, random, deck(36))}"
