"""Ask for what a seat is known to hold, and never for what it is known to lack."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.family.books import Asked, Denied, HandedOver
from app.games.family.market.rules import Drew, MarketOptions
from app.games.family.questions import best_question, heard


def choose(sight: Sight[MarketOptions], level: Level, random: Random) -> str:
    known = _least_held(sight, level)

    def promise(asked: int, wanted: str) -> int:
        count = known.get((asked, wanted))
        return 0 if count is None else 1 if count else -1

    return best_question(sight, promise, random)


def _least_held(sight: Sight[MarketOptions], level: Level) -> dict[tuple[int, str], int]:
    """By seat and rank: how many cards it holds at least, or 0 where it is known to hold none."""
    known: dict[tuple[int, str], int] = {}
    for fact in heard(sight, level):
        match fact:
            case Asked(seat, wanted):
                known[seat, wanted] = known.get((seat, wanted)) or 1
            case Denied(seat, wanted):
                known[seat, wanted] = 0
            case Drew(seat, str(card)):
                known[seat, rank(card)] = known.get((seat, rank(card)), 0) + 1
            case Drew(seat, None):
                known = {key: count for key, count in known.items() if count or key[0] != seat}
            case HandedOver(giver, receiver, cards):
                given = rank(cards[0])
                known[receiver, given] = known.get((receiver, given), 1) + len(cards)
                left = known.pop((giver, given), 0) - 1
                if sight.options.give_all:
                    known[giver, given] = 0
                elif left > 0:
                    known[giver, given] = left
    return known
