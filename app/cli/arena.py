import json
import os
import sys
from collections.abc import Iterator, Sequence
from typing import Any, get_args

import click

from app.bots import levels
from app.bots.arena import Contest, Estimate, Player, Standing, standings
from app.cli._engines import use_the_servers_engines
from app.core.messages import Refused
from app.engine import Level
from app.games import find_game
from app.texts import Reader

PLAYERS = (*get_args(Level), "random")
USUAL_DEALS = 100


def _bots(context: click.Context, parameter: click.Parameter, given: str) -> tuple[str, ...]:
    return tuple(click.Choice(PLAYERS)(name.strip(), parameter, context) for name in given.split(","))


def _options(context: click.Context, parameter: click.Parameter, given: Sequence[str]) -> dict[str, Any]:
    options = {}
    for pair in given:
        name, equals, value = pair.partition("=")
        if not equals:
            raise click.BadParameter(f"write {pair!r} as KEY=VALUE.")
        try:
            options[name] = json.loads(value)
        except (ValueError, RecursionError):
            options[name] = value
    return options


@click.command("arena")
@click.argument("game")
@click.option("--bots", required=True, callback=_bots, help=f"One for each seat, of {','.join(PLAYERS)}.")
@click.option("--deals", type=click.IntRange(1), help=f"How many deals.  [default: {USUAL_DEALS}]")
@click.option("--matches", type=click.IntRange(1), help="Play so many whole matches instead.")
@click.option(
    "--option", "options", multiple=True, callback=_options, metavar="KEY=VALUE", help="A house rule."
)
@click.option("--seed", default=0, show_default=True, help="Decides the cards.")
@click.option("--playouts", type=click.IntRange(1), help="Experts count playouts, not time: repeatable.")
@click.option("--jobs", type=click.IntRange(1), help="Processes to use.  [default: one for each core]")
@click.option("--json", "as_json", is_flag=True, help="The result as one line of JSON.")
def command(
    game: str,
    bots: tuple[Player, ...],
    deals: int | None,
    matches: int | None,
    options: dict[str, Any],
    seed: int,
    playouts: int | None,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Play bots against each other at GAME, on the same deals in every seating."""
    if deals and matches:
        raise click.UsageError("Give either --deals or --matches.")
    use_the_servers_engines()
    contest = Contest(game, bots, options, whole_matches=bool(matches), seed=seed, playouts=playouts)
    _check(contest)
    unit, count = ("matches", matches) if matches else ("deals", deals or USUAL_DEALS)
    played = contest.run(count, min(count, jobs or os.cpu_count() or 1))
    with click.progressbar(
        played, count, show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        table = standings(bots, list(bar))
    seatings, lowest_wins = len(contest.seatings()), contest.start(0).lowest_wins
    if as_json:
        about = {"game": game, unit: count, "seatings": seatings, "lowest_wins": lowest_wins}
        click.echo(json.dumps({**about, "bots": [_as_json(standing) for standing in table]}))
    else:
        better = "lower" if lowest_wins else "higher"
        click.echo(
            f"{game}; {unit}: {count}; seatings: {seatings}; a {better} score is better; 95% intervals"
        )
        click.echo("\n".join(_as_lines(table)))


def _check(contest: Contest) -> None:
    reader, advice = Reader("en"), ""
    try:
        listing = find_game(contest.game)
        reader = Reader("en", listing.id)
        options = listing.options.resolve(contest.options)
        advice = " Name one bot for each seat." if len(contest.bots) not in options.seats else ""
        options.check(len(contest.bots))
    except Refused as refused:
        raise click.ClickException(reader.read(refused.reason) + advice) from None
    if "expert" in contest.bots and "expert" not in levels(contest.game, options):
        click.echo("These rules have no expert, so the normal bot takes its place.", err=True)


def _as_json(standing: Standing) -> dict[str, Any]:
    def interval(figure: Estimate | None) -> list[float] | None:
        if figure is None or figure.margin is None:
            return None
        return [figure.mean - figure.margin, figure.mean + figure.margin]

    return {
        "bot": standing.bot,
        "seats": standing.seats,
        "mean": standing.score.mean,
        "interval": interval(standing.score),
        "wins": standing.wins and standing.wins.mean,
        "wins_interval": interval(standing.wins),
        "mean_ms": 1000 * standing.mean_seconds,
        "worst_ms": 1000 * standing.worst_seconds,
    }


def _as_lines(table: Sequence[Standing]) -> Iterator[str]:
    def shown(figure: Estimate | None, style: str) -> str:
        return " ± ".join(format(part, style) for part in figure or () if part is not None) or "–"

    yield f"{'bot':<8}{'seats':>6}{'mean score':>18}{'wins if decided':>18}{'ms a move':>11}{'at worst':>10}"
    for bot, seats, score, wins, mean, worst in table:
        figures = f"{shown(score, '.2f'):>18}{shown(wins, '.1%'):>18}"
        yield f"{bot:<8}{seats:>6}{figures}{1000 * mean:>11.1f}{1000 * worst:>10.0f}"
