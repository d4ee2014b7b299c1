"""Get as near to 100 as the hand allows, which early on sheds the dearest cards."""

from random import Random

from app.engine import Level, Sight
from app.games.matching.hundred.rules import GOAL, HundredOptions
from app.games.parts.ranks import pips


def choose(sight: Sight[HundredOptions], level: Level, random: Random) -> str:
    room = GOAL - sum(map(pips, sight.cards("pile")))
    safe = [card for card in sight.hand if pips(card) <= room]
    if not safe:
        return f"play {min(sight.hand, key=pips)}"
    return f"play {random.choice(safe) if level == 'easy' else max(safe, key=pips)}"
