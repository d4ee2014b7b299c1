"""Ratings, by openskill's Plackett–Luce model, which takes any number of sides, partners and ties."""

from collections.abc import Sequence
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


def rate(before: Sequence[Rating], sides: Sequence[Sequence[int]], ranks: Sequence[int]) -> list[Rating]:
    """Each seat's rating after a match. `ranks` are by seat, as in an `Outcome`."""
    teams = [[_MODEL.rating(*before[seat]) for seat in side] for side in sides]
    after = {
        seat: Rating(rating.mu, rating.sigma)
        for side, team in zip(
            sides, _MODEL.rate(teams, ranks=[ranks[side[0]] for side in sides]), strict=True
        )
        for seat, rating in zip(side, team, strict=True)
    }
    return [after[seat] for seat in range(len(before))]
