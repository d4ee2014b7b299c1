"""What pairing needs to know of the rounds so far."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TypeAlias

# A table's entrants, in the order of their places. None is a bot.
Lineup: TypeAlias = tuple[int | None, ...]


def pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


@dataclass
class History:
    opponents: Counter[tuple[int, int]] = field(default_factory=Counter)  # by `pair`
    partners: Counter[tuple[int, int]] = field(default_factory=Counter)
    byes: Counter[int] = field(default_factory=Counter)
    with_bots: Counter[int] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)  # played, or sat out with a bye
