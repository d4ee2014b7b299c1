"""The mahjong bots' strength and speed, over whole East rounds.

python -m benchmarks.bots.mahjong --rounds 50
"""

import gc
import time
from collections.abc import Sequence
from random import Random
from statistics import fmean, quantiles

import click

from app.bots import choose
from app.bots.arena import Estimate, estimate
from app.engine import Level
from app.engine.game import Game
from app.engine.shuffles import Seeded
from app.games import find_game


def play(levels: Sequence[Level], seed: str, thinking: list[float]) -> Game:
    """`thinking` gets the seconds of CPU for each move that was a choice."""
    game, random = find_game("mahjong").start(4, {}, Seeded(seed)), Random(seed)
    observer = game.observer()
    while not game.over:
        seat = game.waiting()[0]
        move, *others = game.legal()[seat]
        if others:
            sight, start = observer.sight(seat), time.process_time()
            move = choose(sight, levels[seat], random) or move
            thinking.append(time.process_time() - start)
        game.apply(seat, move)
    return game


def place_against_easy(rounds: int, seed: int = 0) -> Estimate:
    """A round is one run of shuffles, played once with the normal bot in each seat."""

    def place(number: int, seat: int) -> int:
        levels: list[Level] = ["normal" if other == seat else "easy" for other in range(4)]
        outcome = play(levels, f"{seed}:{number}", []).outcome()
        assert outcome
        return outcome.ranks[seat] + 1

    return estimate([[place(number, seat) for seat in range(4)] for number in range(rounds)])


def share_won(matches: int, thinking: list[float], seed: int = 0) -> Estimate:
    """Of the hands among four normal bots."""
    sheets = (play(["normal"] * 4, f"{seed}:{number}", thinking).sheet for number in range(matches))
    return estimate(
        [[any("wins" in cell["figures"] for cell in row["cells"]) for row in sheet] for sheet in sheets]
    )


@click.command()
@click.option("--rounds", default=50, show_default=True, help="Each figure takes four matches for each.")
def main(rounds: int) -> None:
    place = place_against_easy(rounds)
    click.echo(f"normal's mean place against three easy: {place.mean:.2f} ± {place.margin:.2f}")
    thinking: list[float] = []
    gc.freeze()  # or a full collection would be charged to some bot
    won = share_won(4 * rounds, thinking)
    click.echo(f"hands that end in a win among four normal: {won.mean:.1%} ± {won.margin:.1%}")
    mean, slow, worst = (
        1000 * each for each in (fmean(thinking), quantiles(thinking, n=100)[-1], max(thinking))
    )
    click.echo(f"ms of CPU for a choice: mean {mean:.1f}, p99 {slow:.1f}, worst {worst:.1f}")


if __name__ == "__main__":
    main()
