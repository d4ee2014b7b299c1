"""Gather high cards and trumps and duck low ones; then lead low and beat cheaply."""

from random import Random

from app.engine import Card, Sight, suit
from app.games.beating.millers.rules import MillersOptions, Shedding
from app.games.beating.tactics import beat_cheaply, cheapest, plays_by
from app.games.parts.beating import beats, cost, height
from app.games.parts.trumps import trump_of

HIGH = height("JC")
# Bots that always beat can go round for ever.
TAKES_ANYWAY = 0.2


@plays_by
def choose(sight: Sight[MillersOptions], random: Random) -> str:
    trump = trump_of(sight)
    shedding, size = sight.fact(Shedding), sight.count("pile")
    if not shedding:
        return _reply(sight, trump) if size else _lead(sight, trump)
    if not size:
        return f"play {cheapest(sight.hand, trump)}"
    clears = size + 1 == shedding.full_size or len(sight.hand) == 1
    return "take" if not clears and random.random() < TAKES_ANYWAY else beat_cheaply(sight, trump)


def _lead(sight: Sight[MillersOptions], trump: str | None) -> str:
    taken = [event["cards"][0] for event in sight.moved("hand")[-2:] if event["from"] == "pile"]
    return f"play {cheapest([card for card in sight.hand if card not in taken] or sight.hand, trump)}"


def _reply(sight: Sight[MillersOptions], trump: str | None) -> str:
    (led,) = sight.cards("pile")
    cards = sight.args("play")
    winning = [card for card in cards if beats(card, led, trump)]
    ducking = [card for card in cards if card not in winning]
    if winning and (_is_good(led, trump) or not ducking):
        return f"play {max(winning, key=lambda card: cost(card, trump))}"
    return f"play {cheapest(ducking, trump)}"


def _is_good(card: Card, trump: str | None) -> bool:
    return suit(card) == trump or height(card) >= HIGH
