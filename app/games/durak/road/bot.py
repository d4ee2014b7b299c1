"""As on any pile, but the leader of a duel saves trumps: stopping costs nothing."""

from random import Random

from app.engine import Level, Sight, suit
from app.games.durak import pile_bot
from app.games.durak.road.rules import RoadOptions
from app.games.parts.trumps import trump_of


def choose(sight: Sight[RoadOptions], level: Level, random: Random) -> str:
    move, trump = pile_bot.choose(sight, level, random), trump_of(sight)
    plain_left = sum(suit(card) != trump for card in sight.hand)
    spends_trump = move.startswith("beat") and suit(move.split()[-1]) == trump
    return "pass" if "pass" in sight.legal and spends_trump and plain_left > 1 else move
