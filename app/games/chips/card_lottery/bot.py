"""Lead low; beat as cheaply as possible, else duck, else take. In tricks, follow high."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight, of_suit, suit
from app.games.chips.card_lottery.lottery import LotteryOptions
from app.games.parts.beating import height


def choose(sight: Sight[LotteryOptions], level: Level, random: Random) -> str:
    for verb in ("lead", "beat", "duck", "play"):
        if cards := sight.args(verb):
            return f"{verb} {random.choice(cards) if level == 'easy' else _best(verb, cards, sight)}"
    return sight.legal[0]


def _best(verb: str, cards: Sequence[Card], sight: Sight[LotteryOptions]) -> Card:
    if verb == "lead":
        # A card that has come back waits its turn, or two bots would pass it to and fro for ever.
        tried = Counter(card for event in sight.moved("table") for card in event["cards"])
        return min(cards, key=lambda card: (tried[card], height(card)))
    if verb != "play":
        return min(cards, key=height)
    if sight.count("trick"):
        return max(cards, key=height)
    # The others are likeliest to have none of a long suit, and to pass.
    return max(cards, key=lambda card: (len(of_suit(cards, suit(card))), height(card)))
