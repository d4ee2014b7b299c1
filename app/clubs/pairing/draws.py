"""The formats whose meetings are fixed at the start. None in a draw is an empty place."""

from collections.abc import Sequence
from typing import TypeAlias

Draw: TypeAlias = tuple[int | None, ...]
Meeting: TypeAlias = tuple[int | None, int | None]


def circle(seeded: Sequence[int]) -> Draw:
    return (*seeded, None) if len(seeded) % 2 else tuple(seeded)


def circle_round(draw: Draw, number: int) -> list[Meeting]:
    """One stays put and the others turn about them, so all have met after `len(draw) - 1` rounds."""
    first, *others = draw
    turned = [first, *others[number:], *others[:number]]
    return [(turned[place], turned[-1 - place]) for place in range(len(draw) // 2)]


def bracket(seeded: Sequence[int]) -> Draw:
    """Neighbours meet. The best seeds get the byes, and meet each other as late as they can."""
    seeds = [0]
    while len(seeds) < len(seeded):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return tuple(seeded[seed] if seed < len(seeded) else None for seed in seeds)


def neighbours(line: Draw) -> list[Meeting]:
    return list(zip(line[::2], line[1::2], strict=True))
