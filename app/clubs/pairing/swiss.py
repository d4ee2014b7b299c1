"""Swiss pairing: those with like scores meet.

Two rules come before that. Nobody has a second bye until everybody has had one; and, given that, there is no
rematch while another pairing exists.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, groupby, islice
from typing import NamedTuple

from app.clubs.pairing.history import History, Lineup, pair

# For larger tables the problem is NP-hard, so the search for no rematch gives up after so many steps.
SEARCH_STEPS = 150_000
BYE_CHOICES = 200

# The weights of a matching. Each is greater than the sum of all the lesser ones over 256 entrants.
_REMATCH = 10**22
_UNEARNED_BYE = 10**18
_SCORE_GAP = 10**6


class Paired(NamedTuple):
    tables: list[Lineup]
    byes: list[int]


def swiss(ranked: Sequence[int], points: Mapping[int, float], history: History, sides: int) -> Paired:
    """`ranked` has the best first."""
    return _head_to_head(ranked, points, history) if sides == 2 else _in_groups(ranked, history, sides)


def _head_to_head(ranked: Sequence[int], points: Mapping[int, float], history: History) -> Paired:
    """A maximum-weight matching, in which the bye is one more entrant."""
    halves = [round(2 * points[id]) for id in ranked]
    group_sizes = Counter(halves)
    costs = []
    for high, low in combinations(range(len(ranked)), 2):
        gap = halves[high] - halves[low]
        # Within a score, the upper half meets the lower. Between scores, neighbours meet.
        misfit = low - high if gap else abs(low - high - group_sizes[halves[high]] // 2)
        rematches = history.opponents[pair(ranked[high], ranked[low])]
        costs.append((high, low, rematches**2 * _REMATCH + gap**2 * _SCORE_GAP + misfit))
    if len(ranked) % 2:
        fewest, most_rounds = min(history.byes[id] for id in ranked), max(history.rounds[id] for id in ranked)
        for place, id in enumerate(ranked):
            if history.byes[id] == fewest:
                missed = most_rounds - history.rounds[id]
                cost = missed * _UNEARNED_BYE + (halves[place] + 1) ** 2 * _SCORE_GAP + len(ranked) - place
                costs.append((place, len(ranked), cost))
    pairs = sorted(map(sorted, _cheapest_matching(len(ranked) + len(ranked) % 2, costs)))
    return Paired(
        [(ranked[high], ranked[low]) for high, low in pairs if low < len(ranked)],
        [ranked[high] for high, low in pairs if low == len(ranked)],
    )


def _cheapest_matching(nodes: int, costs: list[tuple[int, int, int]]) -> set[tuple[int, int]]:
    dearest = max(cost for _, _, cost in costs)
    weights = [(one, other, dearest + 1 - cost) for one, other, cost in costs]
    try:
        import rustworkx  # it brings NumPy, which only a worker should pay for
    except ImportError:
        import networkx  # type: ignore[import-untyped]  # slower, and installed where rustworkx has no wheel

        edges = [(one, other, {"weight": weight}) for one, other, weight in weights]
        return set(networkx.max_weight_matching(networkx.Graph(edges), maxcardinality=True))
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from(weights)
    return rustworkx.max_weight_matching(graph, True, lambda weight: weight)


def _in_groups(ranked: Sequence[int], history: History, size: int) -> Paired:
    choices = list(islice(_bye_choices(ranked, history, len(ranked) % size), BYE_CHOICES))
    search = _Search(ranked, history, size)
    for byes in choices:
        if (tables := search.without_rematch(byes)) is not None:
            return Paired(tables, byes)
    playing = [id for id in ranked if id not in choices[0]]
    return Paired(_with_few_rematches(playing, history, size), choices[0])


def _bye_choices(ranked: Sequence[int], history: History, count: int) -> Iterator[list[int]]:
    """The fairest first. Missing a round lowers a score, and must not be a way to earn a bye."""
    lowest_first = ranked[::-1]
    deserving = sorted(lowest_first, key=lambda id: (history.byes[id], -history.rounds[id]))
    certain: list[int] = []
    for _, alike in groupby(deserving, key=history.byes.__getitem__):
        group = list(alike)
        if len(certain) + len(group) >= count:
            yield from ([*certain, *chosen] for chosen in combinations(group, count - len(certain)))
            return
        certain += group


class _Search:
    """Fills tables from the top of the standings, and backtracks. A set of places is a mask of bits."""

    def __init__(self, ranked: Sequence[int], history: History, size: int) -> None:
        self._ranked, self._size, self._steps_left = ranked, size, SEARCH_STEPS
        places = {id: place for place, id in enumerate(ranked)}
        self._met = [0] * len(ranked)
        for one, other in history.opponents:
            if one in places and other in places:
                self._met[places[one]] |= 1 << places[other]
                self._met[places[other]] |= 1 << places[one]

    def without_rematch(self, byes: Sequence[int]) -> list[Lineup] | None:
        return self._seat(sum(1 << place for place, id in enumerate(self._ranked) if id not in byes))

    def _seat(self, unseated: int) -> list[Lineup] | None:
        if not unseated:
            return []
        first = _lowest(unseated)
        for table in self._tables([first], unseated & ~(1 << first) & ~self._met[first]):
            if (rest := self._seat(unseated - sum(1 << place for place in table))) is not None:
                return [tuple(self._ranked[place] for place in table), *rest]
        return None

    def _tables(self, table: list[int], strangers: int) -> Iterator[list[int]]:
        if len(table) == self._size:
            yield table
            return
        while strangers.bit_count() >= self._size - len(table) and self._steps_left > 0:
            self._steps_left -= 1
            place = _lowest(strangers)
            strangers &= strangers - 1
            yield from self._tables([*table, place], strangers & ~self._met[place])


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1


def _with_few_rematches(ranked: Sequence[int], history: History, size: int) -> list[Lineup]:
    """From tables in the order of the standings, swap with the nearest table for as long as that helps."""
    tables = [list(ranked[start : start + size]) for start in range(0, len(ranked), size)]

    def rematches(id: int, table: list[int], place: int) -> int:
        return sum(history.opponents[pair(id, other)] ** 2 for at, other in enumerate(table) if at != place)

    def swap(number: int, place: int) -> bool:
        table, id = tables[number], tables[number][place]
        if not (cost := rematches(id, table, place)):
            return False
        for nearby in sorted(range(len(tables)), key=lambda other: abs(other - number))[1:]:
            for at, other in enumerate(there := tables[nearby]):
                if rematches(id, there, at) + rematches(other, table, place) < cost + rematches(
                    other, there, at
                ):
                    table[place], there[at] = other, id
                    return True
        return False

    while sum(swap(number, place) for number in range(len(tables)) for place in range(size)):
        pass
    return [tuple(table) for table in tables]
