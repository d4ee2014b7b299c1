"""Words for how a deal ended, which several families share."""

from collections.abc import Collection, Sequence

from app.engine import Card, Cell, Item, Msg, Occasion, about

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


def stopped(why: Msg) -> Msg:
    """How a deal that reached its limit was decided."""
    return Msg("why.stopped", why=why)


def lost_by(seats: Collection[int]) -> Occasion:
    """A game rewords `verdict.loses` where its loser has a name: the donkey, the gawker."""
    return Occasion("fool", seats, about("verdict.loses", seats))


def losses(losers: Collection[int], players: int) -> list[Cell]:
    """One against each loser."""
    lost = Cell(1, [Item(Msg("item.lost"), 1)])
    return [lost if seat in losers else Cell(0) for seat in range(players)]


def wins(winners: Collection[int], players: int) -> list[Cell]:
    """One for each winner."""
    won = Cell(1, [Item(Msg("item.won"), 1)])
    return [won if seat in winners else Cell(0) for seat in range(players)]
