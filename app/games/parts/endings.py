"""Words for how a deal ended, which several families share."""

from collections.abc import Sequence

from app.engine import Card, Msg, about

MOST_NAMED = 6  # more cards than this do not fit on a line


def left_with(cards: Sequence[Card]) -> Msg:
    """What a loser still holds. The cards must have been shown."""
    if len(cards) > MOST_NAMED:
        return Msg("why.left-with-many", count=len(cards))
    return Msg("why.left-with", cards=list(cards))


def ended_at(target: int, totals: Sequence[int]) -> Msg:
    """Somebody's penalties have reached the target, so the lowest total wins."""
    reached = [seat for seat, total in enumerate(totals) if total >= target]
    return about("why.ended-at", reached, target=target, lowest=min(totals))
