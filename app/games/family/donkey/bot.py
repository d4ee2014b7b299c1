"""Collect a rank, and signal on four of it or after another's signal."""

from random import Random

from app.engine import Level, Sight, of_rank, rank
from app.games.family.donkey.rules import DonkeyOptions, most_alike
from app.games.family.reflexes import blunders, dozes

# Two seats that hoard the same rank would otherwise block each other for ever.
WHIMS = 0.2


def choose(sight: Sight[DonkeyOptions], level: Level, random: Random) -> str | None:
    if "signal" in sight.legal and _signals(sight, level, random):
        return "signal"
    if not (cards := sight.args("give")):
        return None
    if random.random() < WHIMS:
        return f"give {random.choice(cards)}"
    return f"give {min(cards, key=lambda card: (len(of_rank(cards, rank(card))), random.random()))}"


def _signals(sight: Sight[DonkeyOptions], level: Level, random: Random) -> bool:
    if any(event.get("verb") == "signal" for event in sight.events):
        return not dozes(level, random)
    alike = most_alike([*sight.hand, *sight.cards("offered", sight.seat)])
    # It may take three for four, but only as it picks up a card and its own turn begins.
    just_received = sight.args("give") and not sight.count("offered", (sight.seat - 1) % sight.players)
    return alike == 4 or bool(alike == 3 and just_received and blunders(level, random))
