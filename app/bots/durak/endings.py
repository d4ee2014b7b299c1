"""Solving the end of a deal. Two players who cannot transfer get a search of their own, for its speed."""

import math

from app.bots.budget import Budget
from app.bots.durak.policy import is_duel
from app.bots.durak.world import DurakWorld, Rules
from app.bots.masks import RANK_OF, Mask, by_rank
from app.bots.worlds import OVER, Payoffs, Solver, TooBig

SAFE = 100.0  # percent: the payoff of not being the fool
WON, DRAWN, LOST = 1, 0, -1
STEPS_PER_BOUT = 5


def payoffs(world: DurakWorld) -> Payoffs:
    fools = world.fools()
    if not fools:
        return [SAFE - SAFE / len(world.rules.sides)] * len(world.hands)
    return [0 if seat in fools else SAFE for seat in range(len(world.hands))]


class EndingSolver(Solver[DurakWorld]):
    def __init__(self, rules: Rules) -> None:
        super().__init__(payoffs, ceiling=SAFE)
        self._duel = Duel(rules)

    def solve(self, world: DurakWorld, budget: Budget, *, until: float = math.inf, depth: int = 0) -> Payoffs:
        rules = world.rules
        between_bouts = not world.table and world.turn != OVER
        if not (between_bouts and is_duel(world) and world.limit == rules.limit) or rules.transfers:
            return super().solve(world, budget, until=until, depth=depth)
        attacker, defender = world.roles.attacker, world.roles.defender
        result = self._duel.solve(world.hands[attacker], world.hands[defender], budget, until)
        ended = world.copy()
        ended.in_play = frozenset({WON: [defender], DRAWN: [], LOST: [attacker]}[result])
        return payoffs(ended)


class Duel:
    """Each step returns how the deal ends for the attacker."""

    def __init__(self, rules: Rules) -> None:
        self._trumps, self._beating, self._limit = rules.trumps, rules.beating, rules.limit
        self._both_out = DRAWN if rules.options.draws else WON
        self._opens = RANK_OF if rules.options.throw_ranks == "table" else dict.fromkeys(RANK_OF, 0)
        self._known: dict[tuple[Mask, Mask], int] = {}

    def solve(self, attack: Mask, defence: Mask, budget: Budget, until: float) -> int:
        self._budget, self._until = budget, until
        try:
            return self._lead(attack, defence)
        except RecursionError:
            raise TooBig from None

    def _lead(self, attack: Mask, defence: Mask) -> int:
        if not attack or not defence:
            return LOST if attack else WON
        best = self._known.get((attack, defence))
        if best is not None:
            return best
        self._budget.steps += STEPS_PER_BOUT
        if not len(self._known) % 16 and self._budget.used() > self._until:
            raise TooBig
        best = LOST
        for card in by_rank(attack, self._trumps):
            result = self._answer(attack ^ card, defence, card, card, RANK_OF[card], self._limit - 1)
            if result > best and (best := result) == WON:
                break
        self._known[attack, defence] = best
        return best

    def _answer(self, attack: Mask, defence: Mask, card: Mask, table: Mask, ranks: Mask, room: int) -> int:
        best = WON
        for cover in by_rank(defence & self._beating[card], self._trumps):
            result = self._throw_in(attack, defence ^ cover, table | cover, ranks | self._opens[cover], room)
            if result < best and (best := result) == LOST:
                return LOST
        room = min(room, defence.bit_count() - 1)
        return min(
            best, self._throw_after(attack, defence | table, by_rank(attack & ranks, self._trumps), room)
        )

    def _throw_in(self, attack: Mask, defence: Mask, table: Mask, ranks: Mask, room: int) -> int:
        if not defence:
            return LOST if attack else self._both_out
        best = LOST
        if room and attack & ranks:
            for card in by_rank(attack & ranks, self._trumps):
                result = self._answer(attack ^ card, defence, card, table | card, ranks, room - 1)
                if result > best and (best := result) == WON:
                    return WON
        return max(best, -self._lead(defence, attack))

    def _throw_after(self, attack: Mask, defence: Mask, cards: tuple[Mask, ...], room: int) -> int:
        """Any of the cards may be given to a defender who takes."""
        if not cards or not room:
            return self._lead(attack, defence)
        given = self._throw_after(attack ^ cards[0], defence | cards[0], cards[1:], room - 1)
        return WON if given == WON else max(given, self._throw_after(attack, defence, cards[1:], room))
