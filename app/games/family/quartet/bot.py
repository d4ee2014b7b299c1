"""Ask for a card whose holder is known, and never of a seat that is known to lack it."""

from collections import defaultdict
from random import Random

from app.engine import Card, Level, Sight
from app.games.family.books import Asked, Denied, HandedOver
from app.games.family.quartet.rules import QuartetOptions
from app.games.family.questions import best_question, heard


def choose(sight: Sight[QuartetOptions], level: Level, random: Random) -> str:
    others = {seat for seat in range(sight.players) if seat != sight.seat and sight.count("hand", seat)}
    may_hold: defaultdict[Card, set[int]] = defaultdict(others.copy)
    for fact in heard(sight, level):
        match fact:
            case Asked(seat, card) | Denied(seat, card):
                may_hold[card].discard(seat)
            case HandedOver(_, receiver, cards):
                may_hold[cards[0]] = {receiver}

    def promise(asked: int, card: Card) -> int:
        return -1 if asked not in may_hold[card] else int(len(may_hold[card]) == 1)

    return best_question(sight, promise, random)
