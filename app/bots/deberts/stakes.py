"""What the end of a deal writes on the sheet, and what that does to each side's chance of the match."""

from collections.abc import Hashable, Sequence
from functools import cache

from app.bots.deberts.world import DebertsWorld
from app.bots.masks import each
from app.bots.odds import chances
from app.bots.worlds import Payoffs
from app.engine import Sight
from app.games.tricks.deberts.cards import LAST_TRICK
from app.games.tricks.deberts.facts import CarriedOver, Stake
from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.deberts.scoring import IS_CHARGED, shares

POINTS_A_DEAL = {2: 75, 3: 65, 4: 95}  # a side's, by the number of seats
SWING = 105
STAKES_A_DEAL = 0.8
STAKE_SWING = 1.6
POINT_BONUS = 0.01  # in percent for a point, so that a match all but decided is still played well


class Stakes:
    in_points = False  # for a review: the points written above the sides' mean, in place of the chance

    def __init__(self, sight: Sight[DebertsOptions]) -> None:
        self._options = options = sight.options
        self._players = sight.players
        self._sides = sides = range(len(options.sides(sight.players)))
        self._totals: list[int] = sight.table["totals"][: len(sides)]
        carried, stake = sight.require(CarriedOver), sight.fact(Stake)
        self._due = sum(carried.hanging[: 1 if options.hanging == "queue" else None])
        # By side, what a bait or no tricks would cost in this deal.
        self._bait_penalty = [
            options.bait_penalty * IS_CHARGED[options.bait_charged](baits + 1) for baits in carried.baits
        ]
        self._no_trick_penalty = [
            options.no_trick_penalty * IS_CHARGED[options.no_trick_charged](deals + 1)
            for deals in carried.trickless
        ]
        self.stake = stake.points if stake else 1
        self.raised = self.stake * 2 if options.dave == "geometric" else self.stake + 1
        self._valued = cache(self._value)
        self._blurred: dict[Hashable, Payoffs] = {}

    def payoffs(self, world: DebertsWorld, stake: int | None = None) -> Payoffs:
        if world.claimed:
            # As if the claimer took everything, or a side that is beaten would hurry to be claimed against.
            won = [side == world.takers[0] for side in self._sides]
            left = sum(world.contract.trumps.points[card] for card in each(world.live)) + LAST_TRICK
            return self._by_seat(won, [(sum(world.points) + left) * has_won for has_won in won])
        return self._valued(tuple(self.row(world, stake or self.stake)), world.takers)

    def blurred(self, world: DebertsWorld, doubt: int, stake: int | None = None) -> Payoffs:
        """The mean payoffs if the maker had up to `doubt` points more or fewer.

        A playout that ends a point either side of a bait could as well have gone the other way.
        """
        if world.claimed:
            return self.payoffs(world)
        key = *world.points, world.takers, world.contract.maker, doubt, stake, self.in_points
        if key not in self._blurred:
            rows = [self.row(world, stake or self.stake, doubt * third // 3) for third in (-3, -1, 1, 3)]
            ends = [self._valued(tuple(row), world.takers) for row in rows]
            self._blurred[key] = [sum(values) / len(ends) for values in zip(*ends, strict=True)]
        return self._blurred[key]

    def awarded(self, seat: int, amount: int) -> Payoffs:
        """If the deal is given up, and this seat's side writes the amount."""
        return self._valued(tuple(amount * (side == seat % len(self._sides)) for side in self._sides), ())

    def row(self, world: DebertsWorld, stake: int, luck: int = 0) -> list[int]:
        """What each side writes for a deal played to its end, if the maker has `luck` more points."""
        options, sides = self._options, self._sides
        points = [world.points[side] * (side in world.takers or not options.meld_trick) for side in sides]
        maker, *defenders = ((world.contract.maker + step) % len(sides) for step in sides)
        points[maker] += luck
        defenders.sort(key=lambda side: -points[side])
        best = [side for side in defenders if points[side] == points[defenders[0]]]
        lead = points[maker] - points[best[0]]
        if options.mode == "short":
            if lead < 0 and options.short_bait:
                return [2 * stake * (side in best) for side in sides]
            winners = [maker] if lead > 0 else best if lead < 0 and len(best) == 1 else []
            return [stake * (side in winners) for side in sides]
        row = [points[side] - self._no_trick_penalty[side] * (side not in world.takers) for side in sides]
        row[maker] += self._due if lead > 0 else -points[maker]
        if lead < 0 or (lead == 0 and options.hanging == "none"):
            sharers = defenders if options.bait_split else best
            for side, share in zip(sharers, shares(points[maker] + self._due, len(sharers)), strict=True):
                row[side] += share
            row[maker] -= self._bait_penalty[maker]
        return row

    def _value(self, row: Sequence[int], takers: Sequence[int]) -> Payoffs:
        totals = [total + score for total, score in zip(self._totals, row, strict=True)]
        return self._by_seat(self._chances(totals, takers), row)

    def _by_seat(self, winning: Sequence[float], row: Sequence[int]) -> Payoffs:
        mean = sum(row) / len(row)
        if self.in_points:
            return [score - mean for score in row] * (self._players // len(row))
        values = [
            100 * chance + POINT_BONUS * (score - mean) for chance, score in zip(winning, row, strict=True)
        ]
        return values * (self._players // len(values))

    def _chances(self, totals: Sequence[int], takers: Sequence[int]) -> list[float]:
        options, short_by = self._options, self._options.target - max(totals)
        if options.mode == "fifty":
            lead = totals[0] - totals[1]
            first = (
                float(lead > 0) if abs(lead) >= options.target else 0.5 + lead / (2 * options.target + SWING)
            )
            return [first, 1 - first]
        if short_by <= 0:
            out = [side for side in takers if totals[side] >= options.target]
            if out and options.both_out == "last-trick":
                return [float(side == out[0]) for side in self._sides]
            return chances(totals, swing=0, deals_left=0)
        if options.mode == "short":
            return chances(totals, swing=STAKE_SWING, deals_left=short_by / STAKES_A_DEAL)
        return chances(totals, swing=SWING, deals_left=0.3 + short_by / POINTS_A_DEAL[self._players])
