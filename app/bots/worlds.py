"""A deal with every card known, and the two ways to learn how it ends: play it out, or solve it."""

import math
from collections.abc import Callable, Hashable, Sequence
from typing import Generic, Protocol, Self, TypeAlias, TypeVar

from app.bots.budget import Budget

OVER = -1  # the turn, once the deal has ended
DEEPEST = 200  # moves, well within Python's stack
STEPS_PER_NODE = 3  # the solver copies and remembers a position besides making the move


class World(Protocol):
    """A fast copy of a game's rules, on bit masks and without events, since a search makes 100,000 moves."""

    turn: int

    def moves(self) -> Sequence[int]: ...

    def play(self, move: int, /) -> None: ...

    def copy(self) -> Self: ...

    def key(self) -> Hashable:
        """Equal for positions with the same future and the same payoffs."""


WorldT = TypeVar("WorldT", bound=World)

Payoffs: TypeAlias = Sequence[float]  # what the end of a deal is worth to each seat


def play_out(world: WorldT, policy: Callable[[WorldT], int], budget: Budget) -> WorldT:
    """Finish the deal in place, with every seat following the policy."""
    steps, play = 1, world.play
    while world.turn != OVER:
        play(policy(world))
        steps += 1
    budget.steps += steps
    return world


class TooBig(Exception):
    """The solver has used up its share of the budget."""


class Solver(Generic[WorldT]):
    """Perfect play with open cards, each seat seeking its own payoff. It remembers what it has solved."""

    def __init__(self, payoffs: Callable[[WorldT], Payoffs], *, ceiling: float = math.inf) -> None:
        """No payoff is above `ceiling`, so a move that reaches it ends the search for a better one."""
        self._payoffs = payoffs
        self._ceiling = ceiling
        self._known: dict[Hashable, Payoffs] = {}

    def solve(self, world: WorldT, budget: Budget, *, until: float = math.inf, depth: int = 0) -> Payoffs:
        """Raises `TooBig` once the share `until` of the budget has been used."""
        budget.steps += STEPS_PER_NODE
        if world.turn == OVER:
            return self._payoffs(world)
        key = world.key()
        if best := self._known.get(key):
            return best
        if depth > DEEPEST or (not len(self._known) % 64 and budget.used() > until):
            raise TooBig
        seat = world.turn
        for move in world.moves():
            after = world.copy()
            after.play(move)
            payoffs = self.solve(after, budget, until=until, depth=depth + 1)
            if not best or payoffs[seat] > best[seat]:
                best = payoffs
                if best[seat] >= self._ceiling:
                    break
        assert best
        self._known[key] = best
        return best
