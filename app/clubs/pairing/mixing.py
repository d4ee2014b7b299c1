"""Seating that changes partners and opponents as evenly as it can. Bots fill the last table."""

from collections.abc import Sequence
from itertools import combinations
from random import Random

from app.clubs.pairing.history import History, Lineup, pair

STARTS = 20  # seatings by lot, each of which is then improved
TRIALS = 20_000  # swaps that are weighed, over all of them

# What a repeat costs. A partner is met once a round and there are few, so repeating one is much the worst.
_PARTNER = 1000
_OPPONENT = 10
_BOTS = 30
_CHANGED_ROLE = 1  # a former partner as an opponent, or the other way round


def mix(
    entrants: Sequence[int],
    sides: Sequence[Sequence[int]],
    history: History,
    random: Random,
    *,
    tables: int = 1,
) -> list[Lineup]:
    """`sides` are a table's places that play together. There are at least so many `tables`."""
    mixer = _Mixer(sides, history)
    costs: dict[int, list[list[int | None]]] = {}
    for _ in range(STARTS):
        seating = _dealt_out(random.sample(entrants, len(entrants)), mixer.size, tables)
        costs[mixer.improve(seating)] = seating
        if 0 in costs or mixer.trials >= TRIALS:
            break
    return [tuple(table) for table in costs[min(costs)]]


def _dealt_out(entrants: Sequence[int], size: int, fewest_tables: int) -> list[list[int | None]]:
    if len(entrants) > size * (fewest_tables - 1):
        groups = [entrants[start : start + size] for start in range(0, len(entrants), size)]
    else:
        groups = [entrants[start::fewest_tables] for start in range(fewest_tables)]
    return [[*group, *[None] * (size - len(group))] for group in groups]


class _Mixer:
    def __init__(self, sides: Sequence[Sequence[int]], history: History) -> None:
        self.size = sum(map(len, sides))
        self.trials = 0
        self._history = history
        self._together = {pair(*places) for side in sides for places in combinations(side, 2)}
        self._places = range(self.size)

    def improve(self, seating: list[list[int | None]]) -> int:
        """Swap people for as long as that lowers the cost, and return what is left of it."""
        places = [(table, place) for table in seating for place in self._places]
        improved = True
        while improved and self.trials < TRIALS:
            improved = False
            for table, place in places:
                self.trials += 1
                if self._cost_of(table, place):
                    improved |= any(self._swap_if_better(table, place, *other) for other in places)
        return sum(self._cost_of(table, place) for table, place in places)

    def _swap_if_better(self, table: list[int | None], place: int, there: list[int | None], at: int) -> bool:
        if self.trials >= TRIALS or (table is not there and None in (table[place], there[at])):
            return False  # bots stay at their table
        self.trials += 1
        before = self._cost_of(table, place) + self._cost_of(there, at)
        table[place], there[at] = there[at], table[place]
        if self._cost_of(table, place) + self._cost_of(there, at) < before:
            return True
        table[place], there[at] = there[at], table[place]
        return False

    def _cost_of(self, table: list[int | None], place: int) -> int:
        """Of one person's meetings at this table. Squares spread repeats evenly."""
        history, id, cost = self._history, table[place], 0
        if id is None:
            return 0
        for at, other in enumerate(table):
            if other is None:
                cost += _BOTS * history.with_bots[id] ** 2
            elif at != place:
                partners, opponents = (
                    met.get(pair(id, other), 0) for met in (history.partners, history.opponents)
                )
                if pair(place, at) in self._together:
                    cost += _PARTNER * partners**2 + _CHANGED_ROLE * opponents
                else:
                    cost += _OPPONENT * opponents**2 + _CHANGED_ROLE * partners
        return cost
