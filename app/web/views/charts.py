"""Line charts, measured here and drawn by `templates/macros/chart.html`. Coordinates are percentages."""

import math
from collections.abc import Sequence
from typing import NamedTuple

MOST_LEVELS = 5
MOST_LABELS = 10
MOST_POINTS = 300  # of a line, which is about as many as a phone has pixels for


class Line(NamedTuple):
    name: str
    last: int
    points: list[tuple[float, float]]


class Chart(NamedTuple):
    lines: list[Line]
    levels: list[tuple[float, int]]
    labels: list[tuple[float, str]]


def line_chart(
    series: Sequence[tuple[str, Sequence[int]]], labels: Sequence[str], *, most_labels: int = MOST_LABELS
) -> Chart:
    """Each series is a name and a value for every label. Labels are thinned out to `most_labels`."""
    values = [value for _, line in series for value in line]
    step = _round_step((max(values) - min(values)) / MOST_LEVELS)
    low = min(values) // step * step
    high = max(-(-max(values) // step) * step, low + step)

    def x(index: int) -> float:
        return round(100 * index / max(len(labels) - 1, 1), 2)

    def y(value: int) -> float:
        return round(100 * (high - value) / (high - low), 2)

    drawn = [*range(0, len(labels) - 1, math.ceil(len(labels) / MOST_POINTS)), len(labels) - 1]
    every = math.ceil(len(labels) / most_labels)
    return Chart(
        [Line(name, line[-1], [(x(at), y(line[at])) for at in drawn]) for name, line in series],
        [(y(level), level) for level in range(low, high + 1, step)],
        [(x(at), labels[at]) for at in range(0, len(labels), every)],
    )


def _round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is no less."""
    power: int = 10 ** int(math.log10(max(least, 1)))
    return next(power * times for times in (1, 2, 5, 10) if power * times >= least)
