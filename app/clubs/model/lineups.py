"""A round's tables, in each format."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from app.clubs.model import scoring
from app.clubs.model.state import Event, Plan, Round, Table
from app.clubs.pairing import draws
from app.clubs.pairing.history import History, Lineup, pair
from app.clubs.pairing.mixing import mix
from app.clubs.pairing.swiss import swiss
from app.core.codes import new_code


def fewest(plan: Plan) -> int:
    """The entrants that an event needs to start."""
    return len(plan.rules.sides) if plan.format == "swiss" else 2


def new_round(event: Event, now: float, random: Random) -> Round:
    plan, sides = event.plan, event.plan.rules.sides
    lineups: Sequence[Lineup]
    byes: Sequence[int] = ()
    resting: Sequence[int] = ()
    match plan.format:
        case "social":
            lineups = mix(event.active, sides, history_of(event), random)
        case "duplicate":
            apart = [[place] for place in range(len(sides))]
            lineups = mix(event.active, apart, history_of(event), random, tables=2)
        case "swiss" if len(event.active) < len(sides):  # bots make up for those who have gone
            lineups = [(*event.active, *[None] * (len(sides) - len(event.active)))]
        case "swiss":
            active = set(event.active)
            points = {row.entrant: row.points for row in scoring.standings(event) if row.entrant in active}
            lineups, byes = swiss(list(points), points, history_of(event), len(sides))
        case "round-robin":
            meetings = draws.circle_round(event.draw, len(event.rounds))
            lineups, byes = _those_present(event, [meeting for meeting in meetings if None not in meeting])
            resting = [id for meeting in meetings if None in meeting for id in meeting if id in event.active]
        case "knockout":
            lineups, byes = _those_present(event, draws.neighbours(bracket_lines(event)[-1]))
    tables = tuple(_table(event, lineup, random) for lineup in lineups)
    return Round(began_at=now, tables=tables, byes=tuple(byes), resting=tuple(resting))


def bracket_lines(event: Event) -> list[draws.Draw]:
    """The draw, and then who has come through each round. None is an empty place, or one still undecided."""
    lines = [event.draw]
    for round in event.rounds:
        through = set(round.byes)
        for table, points in zip(round.tables, scoring.round_points(event.plan, round), strict=True):
            through.update(
                id for id, won in zip(table.entrants, points, strict=False) if won and id is not None
            )
        meetings = draws.neighbours(lines[-1])
        lines.append(tuple(next((id for id in meeting if id in through), None) for meeting in meetings))
    return lines


def knocked_out(event: Event) -> set[int]:
    if event.plan.format != "knockout" or not event.draw:
        return set()
    tables = event.current.tables if event.current else ()
    playing = (id for table in tables if not table.is_decided for id in table.playing)
    return set(event.entrants).difference(bracket_lines(event)[-1], playing)


def still_in(event: Event) -> set[int]:
    return set(event.active) - knocked_out(event)


def with_replays(event: Event, random: Random) -> Event:
    """A knockout's drawn match is played again, and so is one that its players gave up together."""
    round = event.rounds[-1]
    latest = {tuple(table.playing): table for table in round.tables}
    replays = [
        _table(event, lineup, random)
        for lineup, table in latest.items()
        if table.result and scoring.knockout_winner(event.plan, table) is None
        if any(rank is not None for rank in table.ranks) or not (table.ruling or table.result.ranks)
    ]
    return event.with_last_round(tables=(*round.tables, *replays)) if replays else event


def history_of(event: Event) -> History:
    history = History()
    side_of = {seat: number for number, side in enumerate(event.plan.rules.sides) for seat in side}
    for round in event.rounds:
        history.byes.update(round.byes)
        history.rounds.update(round.byes)
        for table in round.tables:
            sides = {id: side_of[seat] for seat, id in enumerate(table.entrants) if id is not None}
            absent = {table.entrants[seat] for seat in table.result.absent} if table.result else set()
            history.rounds.update(sides.keys() - absent)
            if None in table.entrants:
                history.with_bots.update(sides.keys())
            for one, other in combinations(sides, 2):
                met = history.partners if sides[one] == sides[other] else history.opponents
                met[pair(one, other)] += 1
    return history


def _those_present(event: Event, meetings: Iterable[draws.Meeting]) -> tuple[list[Lineup], list[int]]:
    """The better seed sits first. Whoever's opponent has withdrawn has a bye."""
    seeds = {id: seed for seed, id in enumerate(event.active)}
    present = [sorted((id for id in meeting if id in seeds), key=seeds.__getitem__) for meeting in meetings]
    return [tuple(ids) for ids in present if len(ids) == 2], [ids[0] for ids in present if len(ids) == 1]


def _table(event: Event, lineup: Lineup, random: Random) -> Table:
    """A lineup has an entrant for each side, or on a social evening for each seat."""
    rules = event.plan.rules
    places = [[seat] for seat in range(rules.players)] if event.plan.format == "social" else rules.sides
    seats: list[str | None] = [None] * rules.players
    entrants: list[int | None] = [None] * rules.players
    for id, place in zip(lineup, places, strict=True):
        if id is not None:
            for seat in place:
                entrants[seat] = id
            for seat, user in zip(place, event.entrants[id].users, strict=False):
                seats[seat] = user
    return Table(code=new_code(random), seats=tuple(seats), entrants=tuple(entrants))
