"""Estimates each side's chance of winning the match from the totals."""

import math
from collections.abc import Sequence


def chances(totals: Sequence[float], *, swing: float, deals_left: float) -> list[float]:
    """The highest total wins. One deal changes the gap between two sides by about `swing`."""
    # A logistic curve is close to the normal distribution of the gap when scaled by 1.7.
    spread = swing * math.sqrt(max(deals_left, 0)) / 1.7 or 0.01
    best = max(totals)
    odds = [math.exp((total - best) / spread) for total in totals]
    whole = sum(odds)
    return [share / whole for share in odds]
