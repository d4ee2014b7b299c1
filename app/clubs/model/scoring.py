"""Points and standings, from the results so far. In every format: 1 for each beaten, and a half for a tie."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from app.clubs.model.state import Event, Plan, Round, Table

Sides = Sequence[Sequence[int]]
Points = list[list[float]]  # by table and seat


class Standing(NamedTuple):
    entrant: int
    place: int  # from 1; shared by those whom nothing parts
    points: float
    opponents_points: float
    played: int


class Scoreboard:
    """It is given an event's rounds one at a time, so that scoring a large one can be cut into slices."""

    def __init__(self, event: Event) -> None:
        self.earned: list[Points] = []  # each round's `round_points`
        self._plan = event.plan
        self._points: dict[int, float] = dict.fromkeys(event.entrants, 0)
        self._opponents = defaultdict[int, list[int]](list)
        self._played = Counter[int]()

    def add(self, round: Round, by_deal: Iterable[Points] | None = None) -> None:
        """`by_deal` is the round's `duplicate_points`, if they have been worked out."""
        plan = self._plan
        self.earned.append(round_points(plan, round, by_deal))
        for id in round.byes:
            self._points[id] += bye_points(plan)
        for table, earned in zip(round.tables, self.earned[-1], strict=True):
            for id in table.playing if earned else ():
                seat = table.entrants.index(id)
                self._points[id] += earned[seat]
                self._played[id] += 1
                self._opponents[id] += _opponents(plan.rules.sides, table, seat)

    def standings(self) -> list[Standing]:
        """The best first. Those who are level go by their opponents' points, and then by their seeding."""
        # In a duplicate round one plays against those who hold the same cards, and not against the table.
        tie_break, points = self._plan.format not in ("duplicate", "knockout"), self._points
        keys = {
            id: (own, sum(points[other] for other in self._opponents[id]) if tie_break else 0)
            for id, own in points.items()
        }
        ranked = sorted(keys, key=keys.__getitem__, reverse=True)
        places: dict[tuple[float, float], int] = {}
        return [
            Standing(id, places.setdefault(keys[id], place), *keys[id], self._played[id])
            for place, id in enumerate(ranked, 1)
        ]


def standings(event: Event) -> list[Standing]:
    board = Scoreboard(event)
    for round in event.rounds:
        board.add(round)
    return board.standings()


def bye_points(plan: Plan) -> float:
    """A win where two sides play, and otherwise what an average place is worth."""
    return max(1, (len(plan.rules.sides) - 1) / 2)


def round_points(plan: Plan, round: Round, by_deal: Iterable[Points] | None = None) -> Points:
    """By table and seat. A table that has no points yet has an empty list."""
    if plan.format == "duplicate":
        if round.ended_at is None:
            return [[] for _ in round.tables]  # a result would tell the slower tables about their cards
        deals = duplicate_points(plan, round) if by_deal is None else by_deal
        return [[sum(seat) for seat in zip(*table, strict=True)] for table in zip(*deals, strict=True)]
    if plan.format == "knockout":
        last = {tuple(table.playing): table for table in round.tables}  # of a match and its replays
        return [
            _through(plan, table, counts=last[tuple(table.playing)] is table) if table.is_decided else []
            for table in round.tables
        ]
    return [place_points(plan.rules.sides, table.ranks) if table.is_decided else [] for table in round.tables]


def place_points(sides: Sides, ranks: Sequence[int | None]) -> list[float]:
    """By seat. One with no rank scores nothing, and a side with no rank at all is beaten by the others."""
    best = [min((rank for seat in side if (rank := ranks[seat]) is not None), default=None) for side in sides]
    return [
        0
        if own is None
        else sum(
            1 if other is None else _compare(other, own)
            for side, other in zip(sides, best, strict=True)
            if seat not in side
        )
        for seat, own in enumerate(ranks)
    ]


def duplicate_points(plan: Plan, round: Round) -> Iterator[Points]:
    """A deal at a time. There are none unless it is a duplicate round that has ended."""
    if plan.format == "duplicate" and round.ended_at is not None:
        yield from (deal_points(plan, round, deal) for deal in range(plan.deals or 0))


def deal_points(plan: Plan, round: Round, deal: int) -> list[list[float]]:
    """By table and seat, for one duplicate deal. Two tables tie if either has not played it."""
    sides = plan.rules.sides
    results = [deal_result(sides, table, deal) for table in round.tables]
    by_seat = [sorted(result[seat] for result in results if result) for seat in range(plan.rules.players)]
    others, lacking = len(results) - 1, results.count(None)

    def earned(table: Table, result: list[int] | None, seat: int) -> float:
        if table.ruling:
            return others * place_points(sides, table.ranks)[seat] / (len(sides) - 1)
        if table.result and table.result.ranks and table.result.ranks[seat] is None:
            return 0  # so that leaving a bad round earns nothing
        if result is None:
            is_void = not (table.result and (table.result.ranks or table.result.closed))
            return 0 if is_void else others / 2
        scores, own = by_seat[seat], result[seat]
        against_all = (bisect_left(scores, own) + bisect_right(scores, own)) / 2  # a tie is a half
        return against_all - 0.5 + lacking / 2  # less the tie with itself

    return [
        [earned(table, result, seat) for seat in range(len(table.seats))]
        for table, result in zip(round.tables, results, strict=True)
    ]


def deal_result(sides: Sides, table: Table, deal: int) -> list[int] | None:
    """By seat, the higher the better: its score, less the other side's where two sides play."""
    if table.ruling or not table.result or deal >= len(table.result.deals):
        return None
    scores = [-score if table.result.lowest_wins else score for score in table.result.deals[deal]]
    if len(sides) != 2:
        return scores
    lead = scores[sides[0][0]] - scores[sides[1][0]]
    return [lead if seat in sides[0] else -lead for seat in range(len(scores))]


def knockout_winner(plan: Plan, table: Table) -> int | None:
    """The seat that goes through, if one does. If the organiser ends a level match, it is the better seed."""
    sides = plan.rules.sides
    points = place_points(sides, table.ranks)
    is_void = not any(points)
    if table.result and table.result.closed and not table.ruling and (is_void or 0.5 in points):
        return sides[0][0]
    return points.index(1) if 1 in points else None


def _through(plan: Plan, table: Table, *, counts: bool) -> list[float]:
    winner = knockout_winner(plan, table) if counts else None
    return [float(winner is not None and id == table.entrants[winner]) for id in table.entrants]


def _compare(own: int, other: int) -> float:
    return 1 if own > other else 0.5 if own == other else 0


def _opponents(sides: Sides, table: Table, seat: int) -> list[int]:
    others = (table.entrants[other] for side in sides if seat not in side for other in side)
    return [id for id in dict.fromkeys(others) if id is not None]
