"""Ratings, by openskill's Plackett–Luce model, which takes any number of sides, partners and ties."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

_MODEL = PlackettLuce()

FIRST_POINTS = 1000
POINTS_PER_UNIT = 40


class Rating(NamedTuple):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        """The least that the skill is likely to be, so that a lucky newcomer does not lead the board."""
        return round(FIRST_POINTS + POINTS_PER_UNIT * (self.mu - 3 * self.sigma))


def places(
    sides: Sequence[Sequence[int]], totals: Sequence[int], winners: Collection[int], *, lowest_wins: bool
) -> list[int]:
    """For each side, how many did better. Winners come first, and the rest go by their totals."""

    def shortfall(side: Sequence[int]) -> tuple[bool, int]:
        if any(seat in winners for seat in side):
            return False, 0
        return True, totals[side[0]] if lowest_wins else -totals[side[0]]

    shortfalls = [shortfall(side) for side in sides]
    return [sum(other < own for other in shortfalls) for own in shortfalls]


def rate(before: Sequence[Rating], sides: Sequence[Sequence[int]], ranks: Sequence[int]) -> list[Rating]:
    """Each seat's rating after a match."""
    teams = [[_MODEL.rating(*before[seat]) for seat in side] for side in sides]
    after = {
        seat: Rating(rating.mu, rating.sigma)
        for side, team in zip(sides, _MODEL.rate(teams, ranks=list(ranks)), strict=True)
        for seat, rating in zip(side, team, strict=True)
    }
    return [after[seat] for seat in range(len(before))]
