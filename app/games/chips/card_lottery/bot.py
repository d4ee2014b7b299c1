"""Lead low; beat as cheaply as possible, else duck, else take. Win tricks cheaply too."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight
from app.games.chips.card_lottery.lottery import LotteryOptions
from app.games.parts.beating import beats, height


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
    if verb == "play" and (trick := sight.cards("trick")):
        # The lead is worth most late, when others must pass, so high cards are spent sparingly.
        cards = [card for card in cards if all(beats(card, other) for other in trick)] or cards
    return min(cards, key=height)
