"""Lead low; beat as cheaply as possible, else duck, else take. In tricks, play high."""

from random import Random

from app.engine import Level, Sight
from app.games.chips.card_lottery.lottery import LotteryOptions
from app.games.parts.beating import height


def choose(sight: Sight[LotteryOptions], level: Level, random: Random) -> str:
    for verb, best in (("lead", min), ("beat", min), ("duck", min), ("play", max)):
        if cards := sight.args(verb):
            return f"{verb} {random.choice(cards) if level == 'easy' else best(cards, key=height)}"
    return sight.legal[0]
