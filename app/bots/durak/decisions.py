"""What to lead, throw in, beat with or pick up."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from app.bots.budget import Budget
from app.bots.durak.endings import SAFE, EndingSolver, payoffs
from app.bots.durak.memory import Memory
from app.bots.durak.policy import is_wasteful, usual_move
from app.bots.durak.prospects import fool_chance
from app.bots.durak.world import COVERED, DurakWorld, parse_move
from app.bots.masks import PACK
from app.bots.search import Choice, Decision
from app.bots.worlds import OVER, TooBig, play_out
from app.engine import Sight
from app.games.durak.durak.options import DurakOptions

SOLVING_SHARE = 0.75  # of the budget, once every card is known
SOLVED_CARDS = 7  # an imagined deal with this few cards is solved exactly
SOLVED_STOCK = 2  # and so is one between two players with so short a stock, as far as time allows
ONE_TRY = 0.03  # of the budget; the solver keeps what it has found for the next try
TRUST = 0.85  # in a solved ending: the real players do not see each other's cards, and may slip
SLIPS = 0.15  # where every card is known, playouts differ only by the players' slips
BOUTS_AHEAD = 3
STEPS_PER_HAND = 5  # what judging one costs
# What a move must gain over the rule of thumb, in percent.
UNUSUAL_PER_SEAT = 0.25
WASTEFUL = 4.0
WASTEFUL_PER_CARD = 0.3  # of the stock: the further off the end, the less a judgement is worth


class Deal(NamedTuple):
    world: DurakWorld
    luck: float  # seeds the slips


class Moving(Decision[Deal]):
    unit = "deal"

    def __init__(self, sight: Sight[DurakOptions]) -> None:
        self.seat, self.memory = sight.seat, Memory(sight)
        self.moves = {move: parse_move(move) for move in sight.legal}
        table = self.memory.table
        self.solver = EndingSolver(table.rules)
        self.proved: dict[Choice, float] = {}
        self.usual = usual_move(self.memory.imagine(Random(0)))
        self.small = not table.stock and sum(hand.bit_count() for hand in table.hands) <= SOLVED_CARDS
        self.closing = (
            len(table.hands) == 2 and len(table.stock) <= SOLVED_STOCK and not table.rules.transfers
        )

    def choices(self) -> list[Choice]:
        """Cards are beaten in any order, so only the answers to one of them are weighed."""
        attack = (self.usual if self.usual > PACK else max(self.moves.values())) >> COVERED
        moves = [move for move, code in self.moves.items() if code >> COVERED in (0, attack)]
        choices = sorted(map(Choice, moves), key=self.is_dubious)
        return sorted(choices, key=lambda choice: self.moves[choice.move] != self.usual)

    def handicap(self, choice: Choice) -> float:
        table = self.memory.table
        if self.moves[choice.move] == self.usual or self.memory.certain:
            return 0
        if self.is_dubious(choice):
            return WASTEFUL + WASTEFUL_PER_CARD * len(table.stock)
        return UNUSUAL_PER_SEAT * len(table.hands)

    def is_dubious(self, choice: Choice) -> bool:
        move = self.moves[choice.move]
        return move != self.usual and is_wasteful(self.memory.table, move)

    def narrow(self, choices: list[Choice], budget: Budget) -> list[Choice]:
        if not self.memory.certain:
            return [choice for choice in choices if not self._squanders(choice)] or choices
        world = self.memory.imagine(Random(0))
        for turn in range(1, 2 * len(choices) + 1):  # two passes, so one hard move cannot use the budget up
            choice = choices[(turn - 1) % len(choices)]
            self._prove(world, choice, budget, until=SOLVING_SHARE * turn / (2 * len(choices)))
            if self.proved.get(choice) == SAFE:
                return [choice]
        return [choice for choice in choices if self.proved.get(choice) != 0] or choices

    def imagine(self, random: Random, budget: Budget) -> Deal:
        return Deal(self.memory.imagine(random), random.random())

    def worth(self, deal: Deal, choice: Choice, budget: Budget) -> float:
        world = self._after(deal.world, choice)
        if self.memory.certain:
            played = payoffs(play_out(world, partial(_slipping, Random(deal.luck)), budget))[self.seat]
            # Of moves that perfect play would punish alike, the best leaves most room for a slip.
            return self.proved[choice] + played / SAFE if choice in self.proved else played
        if deal.world.stock:
            return self._close(world, budget) if self.closing else self._foresee(world, budget)
        if self.small:
            with suppress(TooBig):
                return self.solver.solve(world, budget, until=1)[self.seat]
        return payoffs(play_out(world, usual_move, budget))[self.seat]

    def _squanders(self, choice: Choice) -> bool:
        """Judged hands overrate making a rival pick up, even when it is a trump or an ace that it gets."""
        table = self.memory.table
        attacking = self.seat != table.roles.defender
        return attacking and len(table.stock) > SOLVED_STOCK and self.is_dubious(choice)

    def _foresee(self, world: DurakWorld, budget: Budget) -> float:
        """The mean of the prospects after each of the next bouts: the first are surer, the last truer."""
        total = self._after_bout(world, budget)
        for _ in range(1, BOUTS_AHEAD):
            if world.turn != OVER:
                world.play(usual_move(world))
            total += self._after_bout(world, budget)
        return total / BOUTS_AHEAD

    def _close(self, world: DurakWorld, budget: Budget) -> float:
        while world.stock:
            world.play(usual_move(world))
            budget.steps += 1
        judged = self._after_bout(world, budget)
        with suppress(TooBig):
            solved = self.solver.solve(world, budget, until=min(1, budget.used() + ONE_TRY))[self.seat]
            return TRUST * solved + (1 - TRUST) * judged
        return judged

    def _after_bout(self, world: DurakWorld, budget: Budget) -> float:
        """Finish the bout in place, if one has begun, and judge the seat's prospects."""
        steps = STEPS_PER_HAND * len(world.in_play)
        while world.table:
            world.play(usual_move(world))
            steps += 1
        budget.steps += steps
        return payoffs(world)[self.seat] if world.turn == OVER else SAFE * (1 - fool_chance(world, self.seat))

    def _prove(self, world: DurakWorld, choice: Choice, budget: Budget, *, until: float) -> None:
        with suppress(TooBig):
            self.proved[choice] = self.solver.solve(self._after(world, choice), budget, until=until)[
                self.seat
            ]

    def _after(self, world: DurakWorld, choice: Choice) -> DurakWorld:
        world = world.copy()
        world.play(self.moves[choice.move])
        return world


def _slipping(random: Random, world: DurakWorld) -> int:
    return random.choice(world.moves()) if random.random() < SLIPS else usual_move(world)
