"""How a match ended, whether the rules ended it or the room did."""

from collections.abc import Collection, Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

Reason: TypeAlias = Literal["played", "resigned", "time", "forfeit", "agreed", "abandoned"]


class Outcome(Struct, frozen=True):
    ranks: tuple[int, ...]  # by seat, how many sides did better; empty if the match was abandoned
    reason: Reason

    @property
    def winners(self) -> list[int]:
        return [seat for seat, rank in enumerate(self.ranks) if rank == 0]


ABANDONED = Outcome((), "abandoned")


def rank_seats(
    sides: Sequence[Sequence[int]],
    totals: Sequence[int],
    winners: Collection[int],
    *,
    lowest_wins: bool,
    forfeited: Sequence[int] = (),
) -> tuple[int, ...]:
    """Winners come first and the rest go by their totals. The first side to forfeit comes last of all."""

    def shortfall(side: Sequence[int]) -> tuple[int, int]:
        if gave_up := [order for order, seat in enumerate(forfeited) if seat in side]:
            return 2, -gave_up[0]
        if any(seat in winners for seat in side):
            return 0, 0
        return 1, totals[side[0]] if lowest_wins else -totals[side[0]]

    shortfalls = [shortfall(side) for side in sides]
    ranks = {
        seat: sum(other < own for other in shortfalls)
        for side, own in zip(sides, shortfalls, strict=True)
        for seat in side
    }
    return tuple(ranks[seat] for seat in range(len(totals)))
