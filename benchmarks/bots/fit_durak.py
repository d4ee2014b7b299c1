"""Fits the weights by which the Durak expert judges hands, to who ends as the fool in self-play.

Run it after a change to the rules of thumb or to the traits. It takes about five minutes.

    pip install -r benchmarks/bots/requirements.txt
    python -m benchmarks.bots.fit_durak
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from random import Random
from typing import Any

import click
import numpy as np

from app.bots.budget import Budget
from app.bots.durak import prospects
from app.bots.durak.endings import EndingSolver, payoffs
from app.bots.durak.policy import ONE_SUIT, ranks_of, usual_move
from app.bots.durak.world import DurakWorld, Rules
from app.bots.masks import BIT, NAME
from app.bots.weights import Traits, Weights
from app.bots.worlds import OVER, TooBig
from app.engine import SUITS, deck, suit
from app.games import find_game
from benchmarks.bots.weights_file import write_weights

TABLES = [  # seats, house rules, and the share of `--deals` to play
    (2, {}, 0.75),
    (2, {"preset": "transfer"}, 1),
    (3, {}, 0.5),
    (3, {"preset": "transfer"}, 0.25),
    (4, {}, 0.25),
    (4, {"preset": "transfer"}, 0.25),
    (4, {"preset": "teams"}, 0.5),
    (4, {"preset": "teams", "transfer": "yes"}, 0.25),
]
SLIPS = 0.03  # random moves, so that hands which good play would never leave are seen too
KEPT = 0.5  # of the positions, since those of one deal are much alike
SOLVING = 100  # in playouts, for each try at an ending; rules of thumb get one in four wrong
MOST_SIDES = 4
RIDGE = 3.0
NAMES = [*prospects.shape_traits(0, 0, False, False)]
NAMES += [*prospects.suit_traits(0, 0, True), *prospects.suit_traits(0, 0, False)]
HEADING = """Written by `python -m benchmarks.bots.fit_durak`.
What each trait of a hand takes off the log odds of being the fool.
The columns are for no stock, and one of up to 4, 10, 17, and more cards."""


def as_row(traits: Traits) -> Any:
    return np.array([traits.get(name, 0) for name in NAMES], np.float32)


suit_row = cache(lambda *suit: as_row(prospects.suit_traits(*suit)))
shape_row = cache(lambda *shape: as_row(prospects.shape_traits(*shape)))


def traits_by_side(world: DurakWorld) -> Any:
    """A side that is out has a row of zeros."""
    rows, trumps = np.zeros((MOST_SIDES, len(NAMES)), np.float32), world.rules.trumps
    live = sum(world.hands) + sum(world.stock)
    for seat in world.in_play:
        hand, row = world.hands[seat], rows[seat % len(world.rules.sides)]
        roles = seat == world.roles.attacker, seat == world.roles.defender
        row += shape_row(hand.bit_count(), ranks_of(hand & ~trumps), *roles)
        for shift in prospects.SUIT_SHIFTS:
            row += suit_row(hand >> shift & ONE_SUIT, (live ^ hand) >> shift & ONE_SUIT, trumps >> shift & 1)
    return rows


def deals(players: int, house_rules: dict[str, Any], count: int, random: Random) -> Iterator[DurakWorld]:
    options = find_game("durak").options.resolve(house_rules)
    rules = {trump: Rules(options, players, trump) for trump in SUITS}
    pack = [BIT[card] for card in deck(options.deck)]
    for _ in range(count):
        stock = random.sample(pack, len(pack))
        hands = [sum(stock.pop() for _ in range(options.hand)) for _ in range(players)]
        yield DurakWorld(rules[suit(NAME[stock[0]])], hands, stock, 0)


def positions(world: DurakWorld, random: Random) -> list[tuple[tuple[str, int], Any, int]]:
    """Plays the deal. Each position has its table and stage, its traits, and the side that lost."""
    seen, ending, sides = [], None, range(len(world.rules.sides))
    solvable = world.rules.players == 2 and not world.rules.transfers
    while world.turn != OVER and not ending:
        if not world.table and (random.random() < KEPT or (solvable and not world.stock)):
            seen.append(((prospects.table_of(world), prospects.stage_of(world)), traits_by_side(world)))
        if solvable and not world.stock and not world.table:
            with suppress(TooBig):
                ending = EndingSolver(world.rules).solve(world, Budget(SOLVING), until=1)
        slips = world.stock and random.random() < SLIPS
        world.play(random.choice(world.moves()) if slips else usual_move(world))
    ending = ending or payoffs(world)
    last = [side for side in sides if ending[side] == min(ending)]
    fool = random.choice(last)  # a draw goes to anybody
    return [(case, traits, fool) for case, traits in seen if traits[fool].any()]


def fit(examples: list[tuple[Any, int]]) -> Weights:
    """A conditional logit, by Newton's method."""
    traits = np.array([traits for traits, _ in examples], float)
    of_fool = traits[np.arange(len(examples)), [fool for _, fool in examples]]
    weights, ridge = np.zeros(len(NAMES)), RIDGE * np.eye(len(NAMES))
    for _ in range(8):
        odds = np.exp(-traits @ weights) * traits.any(axis=2)
        weighted = traits * (odds / odds.sum(axis=1, keepdims=True))[:, :, None]
        expected = weighted.sum(axis=1)
        curvature = np.tensordot(weighted, traits, ([0, 1], [0, 1])) - expected.T @ expected
        weights += np.linalg.solve(curvature + ridge, (expected - of_fool).sum(axis=0) - ridge @ weights)
    return dict(zip(NAMES, weights.tolist(), strict=True))


@click.command(help=__doc__)
@click.option("--deals", "count", default=40_000)
def main(count: int) -> None:
    random, examples = Random(0), defaultdict(list)
    for players, house_rules, share in TABLES:
        for world in deals(players, house_rules, int(count * share), random):
            for case, traits, fool in positions(world, random):
                examples[case].append((traits, fool))
    tables: dict[str, list[Weights]] = defaultdict(list)
    for table in dict.fromkeys(table for table, _ in examples):
        for stage in range(len(prospects.STAGES) + 1):
            found = examples.get((table, stage))  # four hands leave no long stock of 36 cards
            tables[table].append(fit(found) if found else tables[table][-1])
    write_weights(prospects.WEIGHTS_FILE, tables, HEADING)


if __name__ == "__main__":
    main()
