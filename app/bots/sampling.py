"""Dealing the unseen cards in the ways that agree with what a seat has seen."""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple, TypeAlias

from app.bots.masks import Mask, each

DOUBTED_WEIGHT = 0.2  # the relative chance that a holder has a card which is doubted for it

Capacities: TypeAlias = tuple[int, ...]


class HiddenCards(NamedTuple):
    """A holder of unseen cards: a hand, a part of one, or the stock."""

    size: int
    barred: Mask = 0  # cannot be here
    doubted: Mask = 0  # whoever held one of these would probably have played otherwise


class NoDeal(Exception):
    """The cards cannot be dealt so."""


class _Branch(NamedTuple):
    """The card goes to this group if a random number is below `limit` and no earlier branch took it."""

    limit: float
    group: int
    rest: "list[_Branch]"


class Dealer:
    """Every possible deal is equally likely, but for a factor of `DOUBTED_WEIGHT` per doubted card.

    Dealing card by card to whoever has room would favour some deals and run into dead ends, so the ways to
    finish a deal are counted first. Holders under the same limits are dealt to as one group.
    """

    def __init__(self, unseen: Mask, holders: Sequence[HiddenCards]) -> None:
        self._sizes = [holder.size for holder in holders]
        groups: dict[tuple[Mask, Mask], list[int]] = {}
        for index, (size, barred, doubted) in enumerate(holders):
            if size:
                groups.setdefault((barred & unseen, doubted & unseen), []).append(index)
        limited = 0
        for barred, doubted in groups:
            limited |= barred | doubted
        self._groups = groups
        self._limited, self._free = each(limited), each(unseen & ~limited)
        self._capacity = tuple(sum(self._sizes[index] for index in group) for group in groups.values())
        self._counted: dict[Capacities, tuple[float, list[_Branch]]] = {}
        ways, self._branches = self._count(0, self._capacity)
        if not ways or sum(self._capacity) != unseen.bit_count():
            raise NoDeal

    def deal(self, random: Random) -> list[Mask]:
        """The cards of each holder."""
        chance = random.random
        heaps: list[list[Mask]] = [[] for _ in self._capacity]
        branches = self._branches
        for card in self._limited:
            drawn = chance()
            for limit, group, rest in branches:
                if drawn < limit:
                    heaps[group].append(card)
                    branches = rest
                    break
        free = shuffled(self._free, random)
        dealt = [0] * len(self._sizes)
        for heap, capacity, group_holders in zip(heaps, self._capacity, self._groups.values(), strict=True):
            mixed = len(group_holders) > 1 and bool(heap)
            heap += [free.pop() for _ in range(capacity - len(heap))]
            cards = shuffled(heap, random) if mixed else heap
            for index in group_holders:
                dealt[index], cards = sum(cards[: self._sizes[index]]), cards[self._sizes[index] :]
        return dealt

    def _count(self, done: int, capacity: Capacities) -> tuple[float, list[_Branch]]:
        """The weight of all the ways to deal the cards after the first `done`, and where the next goes."""
        if done == len(self._limited):
            return math.factorial(sum(capacity)) / math.prod(map(math.factorial, capacity)), []
        if capacity not in self._counted:
            card, total, branches = self._limited[done], 0.0, []
            for group, (barred, doubted) in enumerate(self._groups):
                if capacity[group] and not card & barred:
                    ways, rest = self._count(
                        done + 1, (*capacity[:group], capacity[group] - 1, *capacity[group + 1 :])
                    )
                    if ways:
                        total += ways * DOUBTED_WEIGHT if card & doubted else ways
                        branches.append(_Branch(total, group, rest))
            scaled = [_Branch(upto / total, to, rest) for upto, to, rest in branches]
            self._counted[capacity] = total, scaled
        return self._counted[capacity]


def shuffled(cards: Sequence[Mask], random: Random) -> list[Mask]:
    """Quicker than `Random.shuffle`, which is written in Python."""
    chance = random.random
    return sorted(cards, key=lambda _: chance())
