"""One decision, weighed by the search and explained by the game's teacher."""

from collections.abc import Sequence
from random import Random
from typing import Any, NamedTuple, NotRequired, TypedDict

from app.bots import choose
from app.bots.budget import Budget
from app.bots.coach.teacher import Reason
from app.bots.coach.teachers import teacher_for
from app.bots.experts import expert_for
from app.bots.scenes import MoveLabel, Scene, label_of, scene_of
from app.bots.search import ENOUGH_DEALS, FAIR_SAMPLE, Choice, Decision, Trials, Unit, best_choice
from app.engine import Card, Msg, Sight
from app.engine.game import Json
from app.games.tricks.black_donka.score import ALL_POINTS

SIGNIFICANCE = 2.5  # standard errors; a match has a hundred decisions, and some would look bad by chance
LEAST_COST = {"black-donka": 0.5, "deberts": 2.0}  # in points
LEAST_CHANCE = 2.0  # in percent, where a game has no points
MATCH_AT_RISK = 10.0  # in percent, for a move that loses no points
ONE_DEAL = {"black-donka": ALL_POINTS, "deberts": 162}  # so near the target, points are not all that counts
RARE = 10  # worse less than once for so many times that it is better
UNEXPLAINED = 3  # how many times the least cost a slip needs with no reason but the search's
NEARLY_AS_GOOD = 0.75  # the share of the best move's lead for which a second one is named


class Moment(TypedDict):
    """Moments are stored. What is not required is missing in those of older reviews."""

    index: int  # of the move in the record; the position is that before it
    deal: int  # counted from 1, deals thrown in too
    scene: Scene
    made: MoveLabel
    unit: Unit
    reason: NotRequired[Json]
    habit: NotRequired[str]
    out: NotRequired[list[tuple[Card, int | None]]]  # each with the seat that was known to hold it


class Slip(Moment):
    better: MoveLabel
    also: NotRequired[MoveLabel | None]  # nearly as good
    cost: float  # 0 if it lost no points, but put the match at risk


class GoodMove(Moment):
    other: MoveLabel  # what was tempting
    gain: float
    subtlety: int  # 2 if the normal bot would have gone wrong, 1 for one card of several, or else 0


class Verdict(NamedTuple):
    slip: Slip | None = None
    good_move: GoodMove | None = None


def unit_of(sight: Sight[Any]) -> Unit:
    """The same throughout a match."""
    if sight.game == "durak":
        return "deal"
    return "match" if sight.game == "deberts" and sight.options.mode == "short" else "points"


def judge(sight: Sight[Any], index: int, moves: Sequence[str], playouts: int) -> Verdict:
    """`moves` are the seat's own, from this one on. The verdict follows from the arguments alone."""
    expert = expert_for(sight.game, sight.options)
    decision = expert.decision(sight) if expert else None
    if not decision:
        return Verdict()
    weighing = _Weighing(sight, index, moves[0], playouts)
    best = weighing.best(decision)
    if best.move == moves[0]:
        return Verdict(good_move=weighing.good_move(best))
    return Verdict() if best.move in moves[: decision.moves_in_one] else Verdict(weighing.slip(best))


class _Weighing:
    """Costs are measured on fresh deals: those that chose the best move are biased towards it."""

    def __init__(self, sight: Sight[Any], index: int, move: str, playouts: int) -> None:
        self.sight, self.index, self.move, self.playouts = sight, index, move, playouts
        self.random, self.unit, self.teacher = Random(index), unit_of(sight), teacher_for(sight)
        self.least = LEAST_COST[sight.game] if self.unit == "points" else LEAST_CHANCE

    def best(self, decision: Decision[Any]) -> Choice:
        budget = Budget(self.playouts)
        choices = decision.choices()
        fair = self.teacher.alternatives(self.move, choices)
        if fair == choices:
            return best_choice(decision, self.random, budget)
        return self._try(decision, decision.narrow(fair, budget), budget).ranking()[0]

    def slip(self, best: Choice) -> Slip | None:
        decision = self._decision(self.unit)
        cost, trials = self._lead(decision, best, self.move)
        reason = self.teacher.why_not(self.move, best)
        loses_match = self.unit == "points" and self.move == "claim"  # a true claim is never weighed
        if loses_match or cost < self.least * (1 if reason else UNEXPLAINED):
            if not (loses_match or self._match_is_at_stake()):
                return None
            risk, trials = self._lead(self._decision("match"), best, self.move)
            if risk < MATCH_AT_RISK and not loses_match:
                return None
            cost = 0
        moment = self._moment(reason or _by_trial(trials, best))
        slip = Slip(**moment, better=label_of(self.sight, best.move), also=None, cost=round(cost, 1))
        alike = [other for other in self._alternatives(decision) if self._agrees(other, reason)]
        if cost and (second := self._runner_up(decision, best, alike)):
            lead, _ = self._lead(decision, second, self.move)
            if lead >= NEARLY_AS_GOOD * cost:
                slip["also"] = label_of(self.sight, second.move)
        return slip

    def good_move(self, best: Choice) -> GoodMove | None:
        """Only one whose point can be put into words is worth showing."""
        teacher, decision = self.teacher, self._decision(self.unit)
        if decision.moves_in_one > 1 or not teacher.why(best):
            return None
        usual = choose(self.sight, "normal", self.random)
        others = self._alternatives(decision)
        is_subtle = usual in {choice.move for choice in others}
        other = Choice(usual) if usual and is_subtle else self._runner_up(decision, best, others)
        if not other or not (reason := teacher.why_rather(best, other.move)):
            return None
        gain, _ = self._lead(decision, best, other.move)
        if gain < self.least:
            return None
        return GoodMove(
            **self._moment(reason),
            other=label_of(self.sight, other.move),
            gain=round(gain, 1),
            subtlety=2 if is_subtle else int(len(self.sight.legal) > 2 and self.move[-2:] in self.sight.hand),
        )

    def _decision(self, unit: Unit) -> Decision[Any]:
        expert = expert_for(self.sight.game, self.sight.options)
        decision = expert.decision(self.sight) if expert else None
        assert decision
        decision.unit = unit
        decision.keep_to_unit()
        return decision

    def _match_is_at_stake(self) -> bool:
        if self.unit != "points":
            return False
        return bool(max(self.sight.table["totals"]) + ONE_DEAL[self.sight.game] >= self.sight.options.target)

    def _lead(self, decision: Decision[Any], choice: Choice, move: str) -> tuple[float, Trials]:
        """By how much the choice beats the move, whatever its player had in mind; 0 if that is not clear."""
        budget = Budget(self.playouts)
        decision.narrow([choice], Budget(self.playouts // 2 or 1))
        plans = decision.narrow(decision.plans(move), budget)
        trials = self._try(decision, [choice, *plans], budget)
        lead = min(trials.lead(choice, plan) for plan in plans)
        return lead.mean if lead.exceeds(SIGNIFICANCE) else 0, trials

    def _alternatives(self, decision: Decision[Any]) -> list[Choice]:
        choices = self.teacher.alternatives(self.move, decision.choices())
        return [choice for choice in choices if choice.move != self.move]

    def _agrees(self, choice: Choice, reason: Reason | None) -> bool:
        """Whether the choice is better for the same reason, so that the one sentence serves for both."""
        own = self.teacher.why_not(self.move, choice)
        return reason is None or (own is not None and own.text["id"] == reason.text["id"])

    def _runner_up(self, decision: Decision[Any], best: Choice, among: list[Choice]) -> Choice | None:
        others = [choice for choice in among if choice.move != best.move and choice.bold == best.bold]
        if len(others) < 2:
            return next(iter(others), None)
        return self._try(decision, others, Budget(self.playouts // 4 or 1)).ranking()[0]

    def _try(self, decision: Decision[Any], choices: Sequence[Choice], budget: Budget) -> Trials:
        trials = Trials(decision, choices)
        while trials.deals < FAIR_SAMPLE or (budget.used() < 1 and trials.deals < ENOUGH_DEALS):
            trials.add(self.random, budget)
        return trials

    def _moment(self, reason: Reason) -> Moment:
        return Moment(
            index=self.index,
            deal=self.sight.table["deal"],
            scene=scene_of(self.sight),
            made=label_of(self.sight, self.move),
            unit=self.unit,
            reason=reason.text,
            habit=reason.habit,
            out=list(self.teacher.still_out().items()),
        )


def _by_trial(trials: Trials, best: Choice) -> Reason:
    """Where the teacher has nothing to say."""
    made = next(choice for choice in trials.ranking() if choice != best)
    gaps = [ours - theirs for ours, theirs in zip(trials.results[best], trials.results[made], strict=True)]
    ahead, behind = sum(gap > 0 for gap in gaps), sum(gap < 0 for gap in gaps)
    times = round(ahead / max(behind, 1))
    name = "hardly-ever-worse" if times > RARE else "more-often" if times > 1 else "on-balance"
    return Reason(Msg(f"reason.trial.{name}", count=times), "judgement")
