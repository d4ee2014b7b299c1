"""Each game's normal bot against random play, as a Markdown table.

python -m benchmarks.bots.against_random
python -m benchmarks.bots.against_random nine cheat --presets
"""

from collections.abc import Iterator, Sequence
from statistics import fmean

import click

from app.bots.arena import Contest, SeatResult, estimate, standings
from app.games import all_games, find_game
from app.games.listing import Listing

LUCK = {"drunkard", "giveaways", "janken", "money-box", "witch"}
# Their first deal says little about the rest.
WHOLE_MATCHES = {"up-and-down"}
# Most of their moves are forced, so it takes more of them to tell a lead from chance.
FEW_CHOICES = {"butterfly", "chukhny", "domino", "shiff-shof"}
LEAST_ROUNDS, MOST_ROUNDS = 30, 1000


def contest(listing: Listing, preset: str | None) -> Contest:
    """One side of normal bots, and random play in every other seat."""
    given = {"preset": preset} if preset else {}
    options = listing.options.resolve(given)
    players = listing.default_players(options.seat_counts())
    side = options.sides(players)[0]
    bots = tuple("normal" if seat in side else "random" for seat in range(players))
    return Contest(listing.id, bots, given, whole_matches=listing.id in WHOLE_MATCHES)


def play(contest: Contest, moves: int) -> Iterator[list[SeatResult]]:
    """Rounds are counted off in moves, not seconds, so that every machine plays the same ones."""
    for number in range(MOST_ROUNDS):
        if moves <= 0 and number >= LEAST_ROUNDS:
            return
        results = contest.play_round(number)
        moves -= sum(len(result.thinking) for result in results)
        yield results


def lead(results: Sequence[SeatResult]) -> float:
    """The normal bot's mean score in a round, less that of random play."""
    normal, random = (
        fmean(each.score for each in results if each.bot == bot) for bot in ("normal", "random")
    )
    return normal - random


def row(listing: Listing, preset: str | None, moves: int) -> str:
    table = contest(listing, preset)
    rounds = list(play(table, moves * (5 if listing.id in FEW_CHOICES else 1)))
    sign = -1 if listing.rules.lowest_wins else 1
    mean, margin = estimate([[sign * lead(results)] for results in rounds])
    wins = [f"{each.wins.mean:.0%}" if each.wins else "–" for each in standings(table.bots, rounds)]
    figure = f"{mean:.2f} ± {margin:.2f}" + ("" if mean > margin else " (not clear)")
    name = f"`{listing.id}`" + (f" `{preset}`" if preset else "")
    return "| " + " | ".join([name, str(len(table.bots)), str(len(rounds)), *wins, figure]) + " |"


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(list(all_games())), metavar="[GAME]...")
@click.option("--presets", is_flag=True, help="Play every preset, not only the default.")
@click.option("--moves", default=20_000, show_default=True, help="About how many to play in each game.")
def main(games: Sequence[str], presets: bool, moves: int) -> None:
    """Without GAME, every card game but the flagships and those of pure luck."""
    usual = [
        id
        for id, listing in all_games().items()
        if id not in LUCK and not listing.flagship and listing.family not in ("boards", "tiles")
    ]
    click.echo("| game | seats | rounds | normal wins | random wins | normal's lead |")
    click.echo("| --- | ---: | ---: | ---: | ---: | ---: |")
    for listing in map(find_game, games or usual):
        for preset in (presets and listing.options.presets) or [None]:
            click.echo(row(listing, preset, moves))


if __name__ == "__main__":
    main()
