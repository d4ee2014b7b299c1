"""One Black Donka expert against three of OpenSpiel's ISMCTS bots, at Hearts without passing.

Every card is played in both programs, which must agree on the legal cards and on the score.

    pip install -r benchmarks/bots/requirements.txt
    python -m benchmarks.bots.ismcts --deals 100
"""

from random import Random
from typing import Any

import click
import pyspiel

from app.bots import choose
from app.bots.arena import estimate
from app.engine import RANKS, SUITS
from app.engine.cards.game import AnyCardGame
from app.engine.shuffles import Seeded
from app.games import find_game

OPTIONS = {"preset": "hearts", "passing": "none"}
CARDS = [rank + suit for rank in RANKS for suit in SUITS]  # by OpenSpiel's action numbers
SIMULATIONS = 1000
UCT_C = 10.0
ALL_POINTS = 26


def mirror(game: AnyCardGame) -> Any:
    """OpenSpiel's state with the same hands."""
    state = pyspiel.load_game("hearts(pass_cards=False)").new_initial_state()
    state.apply_action(0)  # no passing
    hands = [zone.cards for zone in game.table.zones if zone.name == "hand"]
    for cards in zip(*hands, strict=True):
        for card in cards:
            state.apply_action(CARDS.index(card))
    return state


def ismcts_bot(seed: int) -> Any:
    return pyspiel.ISMCTSBot(
        seed=seed,
        evaluator=pyspiel.RandomRolloutEvaluator(1, seed),
        uct_c=UCT_C,
        max_simulations=SIMULATIONS,
    )


def play_deal(seed: str, expert: int, playouts: int | None) -> list[int]:
    game = find_game("black-donka").start(4, OPTIONS, Seeded(seed))
    random, observer, state = Random(f"{seed}:bots"), game.observer(), mirror(game)
    rivals = {seat: ismcts_bot(random.getrandbits(31)) for seat in game.seats if seat != expert}
    while not game.sheet:
        seat, actions = state.current_player(), state.legal_actions()
        assert {f"play {CARDS[action]}" for action in actions} == set(game.legal()[seat])
        if seat == expert:
            move = str(choose(observer.sight(seat), "expert", random, playouts=playouts))
        else:
            move = f"play {CARDS[rivals[seat].step(state) if len(actions) > 1 else actions[0]]}"
        game.apply(seat, move)
        state.apply_action(CARDS.index(move[-2:]))
    assert [ALL_POINTS - reward for reward in state.returns()] == game.totals
    return game.totals


@click.command(help=__doc__)
@click.option("--deals", default=100, help="Each is played with the expert in every seat.")
@click.option("--seed", default=0)
@click.option("--playouts", type=int, help="The expert counts playouts, not time.")
def main(deals: int, seed: int, playouts: int | None) -> None:
    figures: dict[str, list[list[float]]] = {"expert": [], "each ISMCTS bot": [], "gap": []}
    for number in range(deals):
        rows = [play_deal(f"{seed}:{number}", seat, playouts) for seat in range(4)]
        own = [float(row[seat]) for seat, row in enumerate(rows)]
        others = [(sum(row) - row[seat]) / 3 for seat, row in enumerate(rows)]
        gaps = [theirs - mine for mine, theirs in zip(own, others, strict=True)]
        for rounds, new in zip(figures.values(), (own, others, gaps), strict=True):
            rounds.append(new)
        so_far = {name: estimate(rounds) for name, rounds in figures.items()}
        line = "; ".join(
            f"{name} {mean:.2f} ± {margin:.2f}" for name, (mean, margin) in so_far.items() if margin
        )
        click.echo(f"{number + 1} deals: {line}")


if __name__ == "__main__":
    main()
