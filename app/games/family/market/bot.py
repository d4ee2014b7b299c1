"""Ask for what a seat is known to hold, and never for what it is known to lack."""

from random import Random

from app.engine import Level, Sight, rank
from app.games.family.market.rules import MarketOptions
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
    for event in heard(sight, level):
        speaker, text, cards = event["seat"], event["text"], event.get("cards", ())
        match text["id"]:
            case "asks":
                known[speaker, text["rank"]] = known.get((speaker, text["rank"])) or 1
            case "to-market" | "has-none":
                known[speaker, text["rank"]] = 0
            case "draws":
                known[speaker, rank(cards[0])] = known.get((speaker, rank(cards[0])), 0) + 1
            case "draws-unseen":
                known = {key: count for key, count in known.items() if count or key[0] != speaker}
            case "hands-over":
                given = rank(cards[0])
                known[text["seat"], given] = known.get((text["seat"], given), 1) + len(cards)
                left = known.pop((speaker, given), 0) - 1
                if sight.options.give_all:
                    known[speaker, given] = 0
                elif left > 0:
                    known[speaker, given] = left
    return known
