"""What the bots of the asking games have in common."""

from collections.abc import Callable
from random import Random
from typing import Any

from app.engine import Fact, Level, Sight, of_rank

# The easy bot keeps only about the last two questions in mind.
EASY_MEMORY = 5


def heard(sight: Sight[Any], level: Level) -> tuple[Fact, ...]:
    """What has been said in this deal, as far back as the bot remembers."""
    return sight.facts[-EASY_MEMORY:] if level == "easy" else sight.facts


def best_question(sight: Sight[Any], promise: Callable[[int, str], int], random: Random) -> str:
    """The most promising question; among equals, one about the rank that the bot holds most of."""
    hand = sight.hand

    def worth(move: str) -> tuple[int, int, float]:
        _, asked, wanted = move.split()
        return promise(int(asked), wanted), len(of_rank(hand, wanted[0])), random.random()

    return max(sight.legal, key=worth)
