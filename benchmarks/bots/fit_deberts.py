"""Fits the weights by which a seat rates its cards in the Deberts expert's playouts.

In each round the policy plays itself, every legal card of every turn is played out, and the weights move
towards the cards that did best. Run it after a change to the traits. A round takes about a minute.

    pip install -r benchmarks/bots/requirements.txt
    python -m benchmarks.bots.fit_deberts
"""

from collections.abc import Iterator
from functools import cache
from random import Random
from typing import Any, NamedTuple

import click
import numpy as np

from app.bots.budget import Budget
from app.bots.deberts.auction import Auction, Bid
from app.bots.deberts.cards import FULL_PACK
from app.bots.deberts.policy import WEIGHTS_FILE, Policy
from app.bots.deberts.traits import CIRCUMSTANCES, CardTraits, cases
from app.bots.deberts.world import Contract, DebertsWorld, let_exchange
from app.bots.masks import each
from app.bots.weights import Weights
from app.bots.worlds import OVER, play_out
from app.games.tricks.deberts.options import DebertsOptions
from benchmarks.bots.weights_file import write_weights

OPTIONS = DebertsOptions.resolve({})
SEATS = (4, 4, 4, 4, 2, 2, 3)  # of one deal after another
TABLES = [f"{play}-{suit}" for play in ("lead", "win", "try", "duck") for suit in ("trump", "plain")]
TABLES.append("discard-plain")
COLUMNS = {table: CIRCUMSTANCES.get(table, CIRCUMSTANCES["follow"]) for table in TABLES}
WIDTH = max(map(len, COLUMNS.values()))
SLIPS = 0.08  # random cards, so that positions which good play would never reach are seen too
SOFTNESS = 2.5  # points: a card rated so much lower is played e times less often, as far as fitting goes
BATCH = 150  # deals
REMEMBERED = 12  # rounds
STEP = 0.15
SHRINKING = 1e-5
HEADING = "\n".join([
    "Written by `python -m benchmarks.bots.fit_deberts`.",
    "What each trait adds to a card's rating. A table is for a kind of play, a column for a circumstance.",
    *(f"{kind}: {', '.join(names)}." for kind, names in CIRCUMSTANCES.items()),
])  # fmt: skip


class Examples(NamedTuple):
    """A row for each card that could be played. The rows of one turn are together."""

    starts: Any
    tables: Any
    traits: Any
    circumstances: Any
    gains: Any


@cache
def contract(players: int, bid: Bid) -> Contract:
    return Contract(OPTIONS, [0] * players, bid.trump, bid.maker)


def deal(players: int, random: Random) -> DebertsWorld:
    """One that somebody has bid on. The last seat deals."""
    while True:
        upcard, *stock = random.sample(each(FULL_PACK), FULL_PACK.bit_count())
        hands = [sum(stock.pop() for _ in range(6)) for _ in range(players)]
        if bid := Auction(OPTIONS, players, players - 1, upcard).finish(0, hands):
            break
    if players == 4:
        stock.insert(0, upcard)
    hands = [hand + sum(stock.pop() for _ in range(2 if players == 4 else 3)) for hand in hands]
    world = DebertsWorld(contract(players, bid), hands, 0, FULL_PACK - (upcard + stock[0] if stock else 0))
    let_exchange(world, range(players), upcard, players - 1)
    return world


def lead(world: DebertsWorld, seat: int) -> float:
    own = world.points[seat % len(world.points)]
    return own - (sum(world.points) - own) / (len(world.points) - 1)


def turns(world: DebertsWorld, policy: Policy, random: Random) -> Iterator[list[tuple[Any, ...]]]:
    budget = Budget()
    while world.turn != OVER:
        if len(moves := world.moves()) > 1:
            rows = []
            for cards, shift, holding, table, now in cases(world, world.legal()):
                for card, traits, _ in holding:
                    if card & cards:
                        after = world.copy()
                        after.play(card << shift)
                        gain = lead(play_out(after, policy.card, budget), world.turn)
                        rows.append((TABLES.index(table), traits, (*now, *[0] * (WIDTH - len(now))), gain))
            yield rows
        world.play(random.choice(moves) if random.random() < SLIPS else policy.card(world))


def self_play(policy: Policy, deals: int, random: Random) -> Examples:
    worlds = (deal(SEATS[number % len(SEATS)], random) for number in range(deals))
    played = [rows for world in worlds for rows in turns(world, policy, random)]
    tables, *others = zip(*(row for rows in played for row in rows), strict=True)
    starts = np.cumsum([0, *map(len, played[:-1])])
    return Examples(starts, np.array(tables), *(np.array(column, np.float32) for column in others))


def slope(weights: Any, examples: Examples) -> Any:
    """Of the mean gain, and a bonus for variety, if cards are drawn by their ratings."""
    starts, tables, traits, circumstances, gains = examples
    sizes = np.diff(starts, append=len(gains))

    def by_turn(values: Any, combine: Any = np.add) -> Any:
        return np.repeat(combine.reduceat(values, starts), sizes)

    ratings = np.zeros_like(gains)
    members = [np.flatnonzero(tables == table) for table in range(len(TABLES))]
    for table, rows in zip(weights, members, strict=True):
        ratings[rows] = (traits[rows] @ table * circumstances[rows]).sum(axis=1)
    odds = np.exp((ratings - by_turn(ratings, np.maximum)) / SOFTNESS)
    chances, surprise = odds / by_turn(odds), gains - ratings
    pull = (chances * (surprise - by_turn(chances * surprise)))[:, None] / len(starts)
    return np.array([traits[rows].T @ (circumstances[rows] * pull[rows]) for rows in members])


def named(weights: Any) -> dict[str, list[Weights]]:
    return {
        name: [dict(zip(CardTraits._fields, column, strict=True)) for column in table.T.tolist()][
            : len(COLUMNS[name])
        ]
        for name, table in zip(TABLES, weights, strict=True)
    }


@click.command(help=__doc__)
@click.option("--rounds", default=14)
@click.option("--deals", type=click.IntRange(BATCH), default=6000, help="In a round.")
def main(rounds: int, deals: int) -> None:
    random, batches, steps = Random(0), [], 0
    batches_a_round = deals // BATCH
    weights = np.zeros((len(TABLES), len(CardTraits._fields), WIDTH), np.float32)
    momentum, spread = np.zeros_like(weights), np.zeros_like(weights)
    for number in range(rounds):
        policy = Policy(named(weights))
        batches += [self_play(policy, BATCH, random) for _ in range(batches_a_round)]
        batches = batches[-batches_a_round * min(REMEMBERED, 1 + number * 2 // 3) :]
        for examples in random.choices(batches, k=500):  # Adam
            rise, steps = slope(weights, examples) - SHRINKING * weights, steps + 1
            momentum, spread = 0.9 * momentum + 0.1 * rise, 0.99 * spread + 0.01 * rise**2
            weights += STEP * (1 - number / rounds) * momentum / (np.sqrt(spread) + 1e-3)
        write_weights(WEIGHTS_FILE, named(weights), HEADING, places=1)
        click.echo(f"round {number + 1} of {rounds}")


if __name__ == "__main__":
    main()
