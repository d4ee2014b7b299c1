"""What to lead, throw in, beat with or pick up."""

from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from app.bots.budget import Budget
from app.bots.durak.memory import Memory
from app.bots.durak.policy import usual_move
from app.bots.durak.world import COVERED, DurakWorld, parse_move
from app.bots.masks import PACK
from app.bots.search import Choice, Decision
from app.bots.worlds import Payoffs, Solver, TooBig, play_out
from app.engine import Sight
from app.games.durak.durak.options import DurakOptions

SAFE = 100.0  # percent: the payoff of not being the fool
SOLVING_SHARE = 0.75  # of the budget, once every card is known
SOLVED_CARDS = 7  # an imagined deal with this few cards is solved exactly
SLIPS = 0.15  # where every card is known, playouts differ only by the players' slips


class Deal(NamedTuple):
    world: DurakWorld
    luck: float  # seeds the slips


class Moving(Decision[Deal]):
    unit = "deal"

    def __init__(self, sight: Sight[DurakOptions]) -> None:
        self.seat, self.memory = sight.seat, Memory(sight)
        self.moves = {move: parse_move(move) for move in sight.legal}
        self.solver = Solver(payoffs, ceiling=SAFE)
        self.proved: dict[Choice, float] = {}
        table = self.memory.table
        self.small = not table.stock and sum(hand.bit_count() for hand in table.hands) <= SOLVED_CARDS

    def choices(self) -> list[Choice]:
        """Cards are beaten in any order, so only the answers to one of them are weighed."""
        usual = usual_move(self.memory.table)
        attack = (usual if usual > PACK else max(self.moves.values())) >> COVERED
        moves = [move for move, code in self.moves.items() if code >> COVERED in (0, attack)]
        return [Choice(move) for move in sorted(moves, key=lambda move: self.moves[move] != usual)]

    def narrow(self, choices: list[Choice], budget: Budget) -> list[Choice]:
        if not self.memory.certain:
            return choices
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
        if self.small and not self.memory.certain:
            with suppress(TooBig):
                return self.solver.solve(world, budget, until=1)[self.seat]
        policy = partial(_slipping, Random(deal.luck)) if self.memory.certain else usual_move
        played = payoffs(play_out(world, policy, budget))[self.seat]
        # Of moves that perfect play would punish alike, the best is the one that leaves most room for a slip.
        return self.proved[choice] + played / SAFE if choice in self.proved else played

    def _prove(self, world: DurakWorld, choice: Choice, budget: Budget, *, until: float) -> None:
        with suppress(TooBig):
            self.proved[choice] = self.solver.solve(self._after(world, choice), budget, until=until)[
                self.seat
            ]

    def _after(self, world: DurakWorld, choice: Choice) -> DurakWorld:
        world = world.copy()
        world.play(self.moves[choice.move])
        return world


def payoffs(world: DurakWorld) -> Payoffs:
    fools = world.fools()
    if not fools:
        return [SAFE - SAFE / len(world.rules.sides)] * len(world.hands)
    return [0 if seat in fools else SAFE for seat in range(len(world.hands))]


def _slipping(random: Random, world: DurakWorld) -> int:
    return random.choice(world.moves()) if random.random() < SLIPS else usual_move(world)
