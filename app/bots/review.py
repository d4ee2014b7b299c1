"""The coach: the decisions of a finished match that cost a seat most, judged on what it could see then."""

from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, TypedDict

from app.bots.budget import USUAL_PLAYOUTS, Budget
from app.bots.experts import expert_for
from app.bots.pool import Pool
from app.bots.scenes import MoveLabel, Scene, label_of, scene_of
from app.bots.search import ENOUGH_DEALS, FAIR_SAMPLE, Choice, Decision, Trials, Unit, best_choice
from app.engine import Refused, Sight
from app.engine.cards.game import AnyCardGame
from app.engine.records.record import Record
from app.engine.records.referee import set_up
from app.games import find_game

MOST_SLIPS = 5  # how many slips a review shows
BATCH = 4  # decisions given to a worker at a time
SIGNIFICANCE = 2.5  # standard errors; a match has a hundred decisions, and some would look bad by chance
# The least cost that counts as a slip, by unit. Slips are ranked by their multiple of it.
MIN_COST: dict[Unit, float] = {"points": 0.5, "match": 1.0, "deal": 1.0}


class Slip(TypedDict):
    index: int  # of the move in the record; the position is that before it
    deal: int  # counted from 1, deals thrown in too
    scene: Scene
    made: MoveLabel
    better: MoveLabel
    cost: float
    unit: Unit


class Progress(NamedTuple):
    done: int = 0  # decisions
    total: int = 0
    slips: list[Slip] | None = None  # the costliest so far, in that order; none before the work has begun

    @property
    def finished(self) -> bool:
        return self.slips is not None and self.done == self.total


def can_review(game_id: str, options: Mapping[str, Any]) -> bool:
    """Whether an expert knows these house rules, which may be those of a match long past."""
    try:
        return bool(expert_for(game_id, find_game(game_id).options.resolve(options)))
    except Refused:
        return False


async def review(
    pool: Pool, record: Record, seat: int, since: Progress, *, playouts: int = USUAL_PLAYOUTS
) -> AsyncIterator[Progress]:
    """Go on from `since`. The same record always gets the same review, wherever it was interrupted."""
    indexes = await pool.in_background(decisions_of, record, seat)
    slips = since.slips or []
    yield Progress(since.done, len(indexes), slips)
    for done in range(since.done, len(indexes), BATCH):
        batch = indexes[done : done + BATCH]
        found = await pool.in_background(find_slips, record, seat, batch, playouts)
        slips = sorted(slips + found, key=lambda slip: -slip["cost"] / MIN_COST[slip["unit"]])[:MOST_SLIPS]
        yield Progress(done + len(batch), len(indexes), slips)


def decisions_of(record: Record, seat: int) -> list[int]:
    """The indexes of the moves at which the table waited for the seat and it had a choice."""
    return [
        index
        for index, game in _positions(record)
        if record.moves[index][0] == seat and seat in game.waiting() and len(game.legal().get(seat, ())) > 1
    ]


def find_slips(record: Record, seat: int, indexes: Sequence[int], playouts: int) -> list[Slip]:
    slips = []
    for index, game in _positions(record):
        if index in indexes and (slip := _judge(game.observer().sight(seat), record, index, playouts)):
            slips.append(slip)
        if index >= max(indexes):
            break
    return slips


def _positions(record: Record) -> Iterator[tuple[int, AnyCardGame]]:
    game = set_up(find_game(record.game), record)
    for index, (seat, move) in enumerate(record.moves):
        yield index, game
        game.apply(seat, move)


def _judge(sight: Sight[Any], record: Record, index: int, playouts: int) -> Slip | None:
    expert, move, random = expert_for(sight.game, sight.options), record.moves[index][1], Random(index)
    decision = expert.decision(sight) if expert else None
    if not decision:
        return None
    best = best_choice(decision, random, Budget(playouts))
    from_here = [made for seat, made in record.moves[index:] if seat == sight.seat]
    if best.move in from_here[: decision.moves_in_one]:
        return None
    decision.keep_to_unit()
    cost = _cost(decision, best, move, random, Budget(playouts))
    if cost < MIN_COST[decision.unit]:
        return None
    return Slip(
        index=index,
        deal=sight.table["deal"],
        scene=scene_of(sight),
        made=label_of(sight, move),
        better=label_of(sight, best.move),
        cost=round(cost, 1),
        unit=decision.unit,
    )


def _cost(decision: Decision[Any], best: Choice, move: str, random: Random, budget: Budget) -> float:
    """What the move lost. It is measured on fresh deals: those that chose `best` are biased towards it."""
    plans = decision.narrow(decision.plans(move), budget)
    trials = Trials(decision, [best, *plans])
    while trials.deals < FAIR_SAMPLE or (budget.used() < 1 and trials.deals < ENOUGH_DEALS):
        trials.add(random, budget)
    lead = min(trials.lead(best, plan) for plan in plans)
    return lead.mean if lead.exceeds(SIGNIFICANCE) else 0
