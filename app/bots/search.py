"""The search that every expert shares: try each choice in many imagined deals, and keep the best."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping, Sequence
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeAlias, TypeVar

from app.bots.budget import Budget
from app.engine import Options, Sight

DealT = TypeVar("DealT")

# Penalty points; or, in percent, the chance of winning the match or of not losing the deal.
Unit: TypeAlias = Literal["points", "match", "deal"]

STEPS_PER_DEAL = 15  # what imagining a deal costs
FIRST_CUT = 8  # deals to see before any choice is dropped
FAIR_SAMPLE = 30  # deals to see before a lead is called clear
CLEAR_LEAD = 3.0  # in standard errors
OVERRULING_LEAD = 0.5  # the lead, in standard errors, that it takes to overrule the rule of thumb
ENOUGH_DEALS = 1500


class Choice(NamedTuple):
    move: str
    bold: bool = False  # with a riskier plan for the rest of the deal, where the game has one


class Decision(ABC, Generic[DealT]):
    """What a seat has to decide now, and what it knows."""

    unit: Unit = "points"
    moves_in_one = 1  # how many moves, from this one on, make one choice whatever their order
    dubious_lead = 2.5  # in standard errors, what a dubious choice needs to overrule the rule of thumb

    @abstractmethod
    def choices(self) -> list[Choice]:
        """The moves worth searching. The first is what the rule of thumb would do."""

    @abstractmethod
    def imagine(self, random: Random, budget: Budget) -> DealT:
        """One way in which the cards may lie."""

    @abstractmethod
    def worth(self, deal: DealT, choice: Choice, budget: Budget) -> float:
        """The seat's payoff from a legal move in this imagined deal, which is left unchanged."""

    def handicap(self, choice: Choice) -> float:
        """What a choice must gain before it is made at all: imagined play is too crude to trust for less."""
        return 0

    def is_dubious(self, choice: Choice) -> bool:
        """Whether a good player would need a special reason for it, so that luck must not decide."""
        return False

    def keep_to_unit(self) -> None:
        """Make `worth` return `unit` alone. In play an expert may blend several aims.

        A review calls it before any search, and may first set `unit` to points, in a game that has them.
        """

    def plans(self, move: str) -> list[Choice]:
        """What a player who makes this move may have in mind."""
        return [Choice(move)]

    def narrow(self, choices: list[Choice], budget: Budget) -> list[Choice]:
        """Drop the choices that are provably no better than another, or plainly bad, but never all."""
        return choices


class Expert(NamedTuple):
    covered: Mapping[str, Container[object]]  # by option, the values under which it can play
    decision: Callable[[Sight[Any]], Decision[Any] | None]  # none where the normal bot's move is as good

    def covers(self, options: Options) -> bool:
        """An expert has its own copy of the rules, so an option or a value that is not listed is unknown."""
        return all(value in self.covered.get(name, ()) for name, value in options if name != "preset")


class Lead(NamedTuple):
    """By how much one choice beat another in the same deals."""

    mean: float
    error: float

    def exceeds(self, errors: float) -> bool:
        return self.mean > errors * self.error


class Trials:
    """What each choice was worth in each deal. All meet the same deals, so most of the luck cancels."""

    def __init__(
        self, decision: Decision[Any], choices: Sequence[Choice], *, handicapped: bool = False
    ) -> None:
        self.deals = 0
        self.results: dict[Choice, list[float]] = {choice: [] for choice in choices}
        self._decision = decision
        self._handicaps = {choice: decision.handicap(choice) if handicapped else 0 for choice in choices}

    def add(self, random: Random, budget: Budget) -> None:
        deal = self._decision.imagine(random, budget)
        budget.steps += STEPS_PER_DEAL
        self.deals += 1
        for choice, results in self.results.items():
            results.append(self._decision.worth(deal, choice, budget) - self._handicaps[choice])

    def ranking(self) -> list[Choice]:
        return sorted(self.results, key=lambda choice: -sum(self.results[choice]))

    def lead(self, choice: Choice, other: Choice) -> Lead:
        gaps = [a - b for a, b in zip(self.results[choice], self.results[other], strict=True)]
        mean = sum(gaps) / self.deals
        return Lead(mean, math.sqrt(sum((gap - mean) ** 2 for gap in gaps)) / self.deals)


def best_choice(decision: Decision[Any], random: Random, budget: Budget) -> Choice:
    """Drop weak choices as the budget runs down, so that the close ones get most of it."""
    choices = decision.narrow(decision.choices(), budget)
    trials, usual, next_cut = Trials(decision, choices, handicapped=True), choices[0], FIRST_CUT
    while len(trials.results) > 1:
        trials.add(random, budget)
        used = budget.used()
        if used >= 1 or trials.deals >= ENOUGH_DEALS:
            break
        if trials.deals >= next_cut:
            next_cut += next_cut // 4
            _cut(trials, usual, keep=max(2, math.ceil(len(choices) ** (1 - used))))
    if usual not in trials.results:
        return trials.ranking()[0]
    return next(choice for choice in trials.ranking() if _prevails(decision, trials, choice, usual))


def _prevails(decision: Decision[Any], trials: Trials, choice: Choice, usual: Choice) -> bool:
    needed = decision.dubious_lead if decision.is_dubious(choice) else OVERRULING_LEAD
    return choice == usual or trials.lead(choice, usual).exceeds(needed)


def _cut(trials: Trials, usual: Choice, *, keep: int) -> None:
    leader, *others = trials.ranking()
    for place, other in enumerate(others, 2):
        beaten = trials.deals >= FAIR_SAMPLE and trials.lead(leader, other).exceeds(CLEAR_LEAD)
        if beaten or (place > keep and other != usual):
            del trials.results[other]
