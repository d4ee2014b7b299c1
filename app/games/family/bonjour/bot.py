"""Flip, make the card's call, and keep quiet on a plain card."""

from random import Random

from app.engine import Level, Sight
from app.games.family.bonjour.options import BonjourOptions
from app.games.family.reflexes import react


def choose(sight: Sight[BonjourOptions], level: Level, random: Random) -> str | None:
    if "flip" in sight.legal:
        return "flip"
    call = sight.options.call_for(sight.cards("pile")[-1])
    return react(call and f"react {call}", sight.legal, level, random)
