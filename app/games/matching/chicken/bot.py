"""Take the pile when its fours pay for it, and otherwise throw away odd cards."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.matching.chicken.rules import ChickenOptions
from app.games.parts.ranks import fours, tally

GAMBLE = 1 / 7  # bots that never gamble go round for ever
PATIENCE = 60  # cards played, before the normal bot assumes that the deal is in a loop
EASY_SLIP = 0.4


def choose(sight: Sight[ChickenOptions], level: Level, random: Random) -> str:
    cards, pile = sight.args("play"), sight.cards("pile")
    pays = 4 * len(fours([*sight.hand, *pile])) >= len(pile)
    gambles = random.random() < GAMBLE and (level == "easy" or len(sight.moved("pile")) >= PATIENCE)
    if pile and (not cards or (len(sight.hand) > 1 and (pays or gambles))):
        return "take"
    if level == "easy" and random.random() < EASY_SLIP:
        return f"play {random.choice(cards)}"
    held = tally(sight.hand)
    return f"play {min(cards, key=lambda card: (held[rank(card)], random.random()))}"
