"""Bots whose move follows from the position alone, so that people who meet them can be compared."""

from dataclasses import replace
from random import Random
from typing import Any

from app.bots import choose
from app.engine import Level, Sight


def choose_repeatably(sight: Sight[Any], level: Level, playouts: int = 1) -> str | None:
    """The same in any process. `playouts` is an expert's budget.

    It never moves out of turn, which would be a race with a person's thinking, and it plays each deal as if
    that were the first. Its chance is seeded by what the seat sees, and so tells of no hidden card.
    """
    if sight.seat not in sight.turn["waiting"] or not sight.legal:
        return None
    alone = replace(sight, table=sight.table | {"totals": [0] * sight.players, "sheet": []})
    random = Random(f"{sight.table['deal']}:{sight.seat}:{len(sight.events)}:{' '.join(sight.legal)}")
    return choose(alone, level, random, playouts=playouts) or sight.legal[0]
