"""The expert of this working copy against that of a git revision, at equal CPU time a move.

The two take alternate seats, and each deal is played again with the seats exchanged.

    python -m benchmarks.bots.against_revision durak 0e57ea7 --deals 300
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

import click

from app.bots.arena import estimate
from app.bots.budget import THINKING_SECONDS
from app.engine.shuffles import Seeded
from app.games import find_game

ROOT = Path(__file__).parents[2]


class Contestant:
    """An expert in a process of its own, which follows the deal with its own revision's rules."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self.thinking: list[float] = []
        self._process = process
        self._deal: dict[str, Any] | None = None
        self._told = 0

    def begin(self, deal: dict[str, Any]) -> None:
        self._deal, self._told = deal, 0

    def move(self, seat: int, moves: Sequence[tuple[int, str]]) -> str:
        assert self._process.stdin and self._process.stdout
        asked = {"deal": self._deal, "moves": moves[self._told :], "seat": seat}
        self._deal, self._told = None, len(moves)
        print(json.dumps(asked), file=self._process.stdin, flush=True)
        move, seconds = json.loads(self._process.stdout.readline())
        self.thinking.append(seconds)
        return str(move)


@contextmanager
def contestant(root: Path, seconds: float) -> Iterator[Contestant]:
    command = [sys.executable, str(Path(__file__).with_name("expert_process.py")), str(seconds)]
    environment = os.environ | {"PYTHONPATH": str(root)}
    with subprocess.Popen(
        command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield Contestant(process)


@contextmanager
def exported(revision: str) -> Iterator[Path]:
    archive = subprocess.run(
        ["git", "archive", revision, "app"], cwd=ROOT, stdout=subprocess.PIPE, check=True
    )
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def lead_of(first: Contestant, second: Contestant, deal: dict[str, Any]) -> float:
    """By how much the even seats, which the first plays, do better than the odd ones in one deal."""
    game = find_game(deal["game"]).start(
        deal["players"], deal["options"], Seeded(deal["seed"]), dealer=deal["dealer"]
    )
    moves: list[tuple[int, str]] = []
    first.begin(deal)
    second.begin(deal)
    while not game.sheet:
        seat = game.waiting()[0]
        moves.append((seat, (first, second)[seat % 2].move(seat, moves)))
        game.apply(*moves[-1])
    lead = statistics.fmean(game.totals[::2]) - statistics.fmean(game.totals[1::2])
    return -lead if game.lowest_wins else lead


@click.command(help=__doc__)
@click.argument("game")
@click.argument("revision")
@click.option("--players", type=click.Choice([2, 4, 6]), default=2)
@click.option("--preset")
@click.option("--deals", type=click.IntRange(2), default=300, help="Each is played twice.")
@click.option("--seed", default=0, help="Decides the cards.")
@click.option("--ms", default=1000 * THINKING_SECONDS, help="Each expert's CPU time for a move.")
@click.option("--log", type=click.File("w"), help="Gets each deal's two results as they come.")
def main(
    game: str,
    revision: str,
    players: int,
    preset: str | None,
    deals: int,
    seed: int,
    ms: float,
    log: TextIO | None,
) -> None:
    table = {"game": game, "players": players, "options": {"preset": preset} if preset else {}}
    with (
        exported(revision) as folder,
        contestant(ROOT, ms / 1000) as new,
        contestant(folder, ms / 1000) as old,
    ):
        leads = []
        for number in range(deals):
            deal = table | {"seed": f"{seed}:{number}", "dealer": number % players}
            leads.append([lead_of(new, old, deal), -lead_of(old, new, deal)])
            if log:
                print(json.dumps(leads[-1]), file=log, flush=True)
    lead, wins = estimate(leads), estimate([[each > 0 for each in pair if each] for pair in leads])
    click.echo(f"{deals} deals, each played twice; 95% intervals")
    click.echo(f"ahead of {revision} by {lead.mean:.3f} ± {lead.margin:.3f} a deal")
    click.echo(f"wins {wins.mean:.1%} ± {wins.margin:.1%} of the decided deals")
    for name, expert in (("this copy", new), (revision, old)):
        mean, worst = statistics.fmean(expert.thinking), max(expert.thinking)
        click.echo(f"{name}: {1000 * mean:.1f} ms a move, {1000 * worst:.0f} at worst")


if __name__ == "__main__":
    main()
