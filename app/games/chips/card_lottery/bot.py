"""Lead low; beat as cheaply as possible, else duck, else take. In tricks, lead the suit that others lack."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from app.engine import Card, Level, Sight, of_suit, suit
from app.games.chips.card_lottery.lottery import LotteryOptions
from app.games.chips.passes import passes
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
    if verb != "play":
        return min(cards, key=height)
    trick = sight.cards("trick")
    if trick:
        heading = [card for card in cards if all(beats(card, other) for other in trick)]
        return max(heading, key=height) if heading else min(cards, key=height)
    # A trick gains only on those who must pass, and they do so soonest in a long suit.
    lacked = Counter(led for _, led in _voids(sight))
    return max(cards, key=lambda card: (lacked[suit(card)], len(of_suit(cards, suit(card))), height(card)))


def _voids(sight: Sight[LotteryOptions]) -> set[tuple[int, str]]:
    """Each other seat that has passed, with the suit."""
    return {(seat, suit(card)) for seat, card in passes(sight, "trick") if seat != sight.seat}
