"""A stored review in a reader's words, and the mistakes that a person repeats."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row

from app.bots.coach.judging import Slip
from app.bots.review import Skipped
from app.core.messages import Msg
from app.web.views.sheets import Holder

ODDS = (3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)  # as people say them: one in three, one in twenty
SIGN = re.compile("((?:10|[2-9JQKAВДКТ])?[♣♦♥♠])")
MOST_HABITS = 3  # of a game


class Habit(NamedTuple):
    name: str
    times: int
    example: str  # the address of the latest


def cost_in_words(slip: Slip) -> Msg:
    cost, unit = slip["cost"], slip["unit"]
    if not cost:
        return Msg("coach.cost.risk")
    if unit == "points":
        if cost < 0.75:
            return Msg("coach.cost.half-a-point")
        return Msg("coach.cost.points", count=round(cost) if cost < 20 else 5 * round(cost / 5))
    if cost >= 40:
        return Msg(f"coach.cost.{unit}.{'all' if cost >= 90 else 'most' if cost > 60 else 'half'}")
    return Msg(f"coach.cost.{unit}.some", count=min(ODDS, key=lambda odds: abs(100 / odds - cost)))


def pieces(sentence: str) -> list[str]:
    """Words at the even places, and a card or a suit at each odd one."""
    return SIGN.split(sentence)


def player_of(holders: Sequence[Holder]) -> Holder:
    """Whose play a seat's review is about: the first person to hold it, or else its bot."""
    return next((holder for holder in holders if not holder["bot"]), holders[0])


def skipped_at(
    seat: int, match: Row[Any], holders: Sequence[Holder], rows: Sequence[Mapping[str, Any]]
) -> Skipped:
    """An older match tells only who had a part in each scored deal."""
    if match.proxy_moves is not None:
        return Skipped(
            moves=[index for index in match.proxy_moves if match.record["moves"][index][0] == seat]
        )
    player = player_of(holders)
    if len(holders) == 1 or player["bot"]:
        return Skipped()
    own = {row["deal"] for row in rows if row["holders"][seat] == [player]}
    return Skipped(deals=set(range(1, len(match.record["decks"]) + 1)) - own)


def repeated(reviews: Iterable[Row[Any]]) -> dict[str, list[Habit]]:
    """By game, the commonest first. `reviews` come latest first."""
    found: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for review in reviews:
        for slip in review.slips:
            if slip.get("habit", "judgement") != "judgement":
                address = f"/matches/{review.match_id}/review?seat={review.seat}#move-{slip['index']}"
                found[review.game][slip["habit"]].append(address)
    return {
        game: sorted(
            (Habit(name, len(seen), seen[0]) for name, seen in habits.items() if len(seen) > 1),
            key=lambda habit: -habit.times,
        )[:MOST_HABITS]
        for game, habits in found.items()
    }
