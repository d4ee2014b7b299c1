"""What the bots of these games have in common."""

from collections.abc import Callable, Iterable
from functools import wraps
from random import Random
from typing import Any

from app.engine import Card, Level, Sight
from app.engine.cards.sight import Bot
from app.engine.options import OptionsT
from app.games.parts.beating import cost
from app.games.parts.trumps import trump_of

# How many events back a bot looks for the position that it is in.
MEMORY = 400
CARELESS = 0.4


def plays_by(advice: Callable[[Sight[OptionsT], Random], str]) -> Bot[OptionsT]:
    """A bot that follows the advice, but moves at random when a position repeats.

    The easy one also picks the card at random now and then, but takes or spends a trump only when advised to.
    """

    @wraps(advice)
    def choose(sight: Sight[OptionsT], level: Level, random: Random) -> str:
        if len(sight.legal) == 1 or _has_been_here(sight):
            return random.choice(sight.legal)
        move = advice(sight, random)
        if level == "easy" and random.random() < CARELESS:
            return random.choice(
                [other for other in sight.legal if _kind(other, sight) == _kind(move, sight)]
            )
        return move

    return choose


def _kind(move: str, sight: Sight[Any]) -> tuple[str, bool]:
    """Its verb, and whether its last card is a trump."""
    verb, *cards = move.split()
    return verb, bool(cards) and cards[-1][1:] == trump_of(sight)


def _has_been_here(sight: Sight[Any]) -> bool:
    zones: dict[str, Any] = {}
    faced = []
    for event in sight.events[-MEMORY:]:
        if event["event"] == "act" and event["seat"] == sight.seat:
            faced.append(zones)
        elif "zones" in event:
            zones = zones | event["zones"]
    return zones in faced


def cheapest(cards: Iterable[Card], trump: str | None) -> Card:
    return min(cards, key=lambda card: cost(card, trump))


def beat_cheaply(sight: Sight[Any], trump: str | None) -> str:
    """Beat with the cheapest card, or take if nothing beats."""
    beatings = [f"beat {cards}" for cards in sight.args("beat")]
    return min(beatings, key=lambda move: cost(move.split()[-1], trump), default="take")


def pull_blind(sight: Sight[Any], random: Random) -> str:
    return f"pull {random.choice(sight.args('pull'))}"


def defence(sight: Sight[Any], price: Callable[[Card], Any]) -> dict[Card, Card | None]:
    """For each unbeaten card of a bout, the dearest first, the cheapest card left to beat it with."""
    trump, table = trump_of(sight), sight.zone("table")
    slots = table["slots"]
    unbeaten = [card for card, slot in zip(table["cards"], slots, strict=True) if slots.count(slot) == 1]
    plan: dict[Card, Card | None] = {}
    for other in sorted(unbeaten, key=lambda card: cost(card, trump), reverse=True):
        able = [card for card in sight.hand if f"beat {other} {card}" in sight.legal]
        plan[other] = min((card for card in able if card not in plan.values()), key=price, default=None)
    return plan


def follow(plan: dict[Card, Card | None], sight: Sight[Any]) -> str:
    """Beat only if it gains something: everything can be beaten, or beaten pairs are not taken back."""
    beatings = [f"beat {other} {card}" for other, card in plan.items() if card]
    worth_it = len(beatings) == len(plan) or sight.options.take == "unbeaten"
    return beatings[-1] if beatings and worth_it else "take"
