"""Dealing the unseen cards suit by suit, where some holdings of a suit are likelier than others."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from random import Random
from typing import NamedTuple, TypeAlias

from app.bots.masks import PACK, SUIT_MASKS, Mask, each
from app.bots.sampling import NoDeal

MASK_BITS = PACK.bit_length()
DIGIT = 64  # the holders' numbers of cards are the digits of one number, so that they add up in one step
BORROWED = 32 * (1 + DIGIT + DIGIT**2)  # set by a subtraction that takes any digit below zero

Layout: TypeAlias = int  # the holders' cards, one mask above another
_Holding: TypeAlias = tuple[Layout, float, int, int]  # with its weight, lengths and the needs that it fulfils


class Holder(NamedTuple):
    size: int
    weight: Callable[[Mask, Mask], float] = lambda suit, cards: 1  # of its having just these of the suit
    fulfils: Callable[[Mask, Mask], bool] | None = None  # what at least one of its suits must do


class _Shape(NamedTuple):
    """The layouts of one suit that give each holder as many cards, and fulfil the same needs."""

    lengths: int
    fulfilled: int  # a bit for each holder
    layouts: list[Layout]
    limits: list[float]  # their weights, added up


class _Step(NamedTuple):
    """The shapes that the next suit may have, each with the step after it."""

    branches: "list[tuple[_Shape, _Step]]"
    limits: list[float]


class SuitDealer:
    """A deal is as likely as the product of its holdings' weights.

    Every layout of every suit is listed, which suits of eight cards and three holders allow.
    """

    def __init__(self, unseen: Mask, holders: Sequence[Holder]) -> None:
        self._shifts = [MASK_BITS * index for index in range(len(holders))]
        self._suits = [_shapes(suit, unseen & suit, holders) for suit in SUIT_MASKS]
        self._steps: dict[tuple[int, int, int], _Step] = {(len(SUIT_MASKS), 0, 0): _Step([], [1])}
        sizes = sum(holder.size * DIGIT**index for index, holder in enumerate(holders))
        needs = sum(1 << index for index, holder in enumerate(holders) if holder.fulfils)
        self._first = self._step(0, sizes, needs)
        if not self._first.limits:
            raise NoDeal

    def deal(self, random: Random) -> list[Mask]:
        """The cards of each holder."""
        chance, step, layout = random.random, self._first, 0
        while step.branches:
            shape, step = step.branches[bisect(step.limits, chance() * step.limits[-1])]
            layout |= shape.layouts[bisect(shape.limits, chance() * shape.limits[-1])]
        return [layout >> shift & PACK for shift in self._shifts]

    def _step(self, done: int, room: int, needs: int) -> _Step:
        """How the suits after the first `done` can fill the room that is left."""
        if (done, room, needs) not in self._steps:
            branches, weights = [], []
            by_lengths = self._suits[done] if done < len(self._suits) else {}
            is_last = done == len(self._suits) - 1
            for lengths in (room,) if is_last else by_lengths:
                for shape in () if (room - lengths) & BORROWED else by_lengths.get(lengths, ()):
                    rest = self._step(done + 1, room - lengths, needs & ~shape.fulfilled)
                    if rest.limits:
                        branches.append((shape, rest))
                        weights.append(shape.limits[-1] * rest.limits[-1])
            self._steps[done, room, needs] = _Step(branches, list(accumulate(weights)))
        return self._steps[done, room, needs]


def _shapes(suit: Mask, cards: Mask, holders: Sequence[Holder]) -> dict[int, list[_Shape]]:
    *others, last = (_holdings(suit, cards, holder, index) for index, holder in enumerate(holders))
    partial: Iterable[tuple[Mask, _Holding]] = [(cards, (0, 1, 0, 0))]
    for holdings in others:
        partial = _extended(partial, holdings)
    shapes: dict[tuple[int, int], _Shape] = {}
    for left, (layout, odds, lengths, fulfilled) in partial:
        if rest := last.get(left):
            key = lengths + rest[2], fulfilled | rest[3]
            if shape := shapes.get(key):
                shape.layouts.append(layout | rest[0])
                shape.limits.append(shape.limits[-1] + odds * rest[1])
            else:
                shapes[key] = _Shape(*key, [layout | rest[0]], [odds * rest[1]])
    by_lengths: dict[int, list[_Shape]] = {}
    for shape in shapes.values():
        by_lengths.setdefault(shape.lengths, []).append(shape)
    return by_lengths


def _holdings(suit: Mask, cards: Mask, holder: Holder, index: int) -> dict[Mask, _Holding]:
    size, weight, fulfils = holder
    return {
        held: (
            held << MASK_BITS * index,
            odds,
            held.bit_count() * DIGIT**index,
            bool(fulfils and fulfils(suit, held)) << index,
        )
        for held in _subsets(cards)
        if held.bit_count() <= size and (odds := weight(suit, held))
    }


def _extended(
    partial: Iterable[tuple[Mask, _Holding]], holdings: dict[Mask, _Holding]
) -> Iterator[tuple[Mask, _Holding]]:
    """Each way to give one more holder some of the cards that are left."""
    for left, (layout, odds, lengths, fulfilled) in partial:
        for held in _subsets(left):
            if more := holdings.get(held):
                yield left ^ held, (layout | more[0], odds * more[1], lengths + more[2], fulfilled | more[3])


@cache
def _subsets(cards: Mask) -> tuple[Mask, ...]:
    subsets = [0]
    for card in each(cards):
        subsets += [subset | card for subset in subsets]
    return tuple(subsets)
