"""How long a match lasts: normal bots play it, and each move is given the time that a person would take.

python -m benchmarks.lengths drunkard            # print a game's lengths
python -m benchmarks.lengths --write             # all games', into app/games/lengths.toml
"""

import tomllib
from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

import click

from app.bots.arena import BotTable
from app.engine import CLOCK, Options
from app.engine.boards import BoardGame
from app.engine.rulebook import AnyGame
from app.engine.shuffles import Seeded
from app.games import all_games, find_game
from app.games.listing import LENGTHS, NO_PRESET, Listing

CHOICE_SECONDS = 4.0
BOARD_SECONDS = 10.0  # for a move on a board
BOARD_PLAYOUTS = 20  # a hurried bot plays a game of about the same length
NEXT_STEP_SECONDS = 2.0  # for a choice straight after one's own move
FORCED_SECONDS = 1.5  # for the only legal move
SUMMARY_SECONDS = 5.0  # to read a deal's score
FEWEST_MATCHES, MOST_MATCHES = 10, 40


class Played(NamedTuple):
    seconds: float
    moves: int
    stopped: bool  # by a limit, in any of its deals


class Length(NamedTuple):
    minutes: float  # the mean
    stopped: float  # the share of matches
    matches: int


def play(listing: Listing, options: Options, players: int, seed: str) -> Played:
    """Seats that are waited for together think together."""
    game = listing.start(players, options.listed(), Seeded(seed))
    table = BotTable(game, ["normal"] * players, Random(seed), BOARD_PLAYOUTS)
    now = opened = game.watching_time(game.opening)
    asked: dict[int, float] = {}  # since when each seat has been waited for
    last, moves = CLOCK, 0
    while not game.over:
        asked = {seat: asked.get(seat, now) for seat in game.waiting()}
        seat, move = _forced(game) or table.next_move()
        began = opened if game.moment else asked.pop(seat, now)
        now = max(now, began + _thinking(game, seat, again=seat == last))
        epoch, moment, rows = game.epoch, game.moment, len(game.sheet)
        now += game.watching_time(game.apply(seat, move))
        if len(game.sheet) > rows and not game.over:
            now += SUMMARY_SECONDS
        if game.moment != moment:
            opened = now
        if game.epoch != epoch:
            asked = {}
        last, moves = seat, moves + 1
    return Played(now, moves, any(note["id"] == "stopped" for row in game.sheet for note in row["notes"]))


def _forced(game: AnyGame) -> tuple[int, str] | None:
    """Asking a bot is the slow part, and needless where nobody has a choice."""
    legal = game.legal()
    if game.moment or set(legal) != set(game.waiting()) or any(len(moves) > 1 for moves in legal.values()):
        return None
    seat, [move] = next(iter(legal.items()))
    return seat, move


def _thinking(game: AnyGame, seat: int, *, again: bool) -> float:
    if game.moment:
        return (game.moment.millis if seat == CLOCK else game.moment.reaction) / 1000
    if len(game.legal()[seat]) == 1:
        return FORCED_SECONDS
    if again:
        return NEXT_STEP_SECONDS
    return BOARD_SECONDS if isinstance(game, BoardGame) else CHOICE_SECONDS


def measure(listing: Listing, options: Options, players: int, moves: int, seed: int = 0) -> Length:
    """Matches are counted off in moves, not seconds, so that every machine plays the same ones."""
    matches: list[Played] = []
    while len(matches) < FEWEST_MATCHES or (moves > 0 and len(matches) < MOST_MATCHES):
        matches.append(play(listing, options, players, f"{seed}:{len(matches)}"))
        moves -= matches[-1].moves
    seconds, _, stopped = map(fmean, zip(*matches, strict=True))
    return Length(seconds / 60, stopped, len(matches))


def tables(listing: Listing) -> Iterator[tuple[int, Options]]:
    """What is offered at each number of seats, and every other preset at its usual number."""
    offered = [listing.table_for(players) for players in listing.options.seats]
    others = [listing.table_for(preset=preset) for preset in listing.presets]
    yield from offered
    yield from (table for table in others if table not in offered)


def listed(minutes: float) -> int:
    """Rounded so as to claim no more than a few dozen matches can tell."""
    return max(1, round(minutes)) if minutes < 15 else 5 * round(minutes / 5)


def write(game: str, lengths: dict[str, dict[str, int]]) -> None:
    every = tomllib.loads(LENGTHS.read_text("utf-8")) | {game: lengths}
    lines = ["# Minutes by game, preset and seats. Written by `python -m benchmarks.lengths --write`."]
    for id in sorted(every):
        lines += ["", f"[{id}]"]
        for preset, by_seats in every[id].items():
            figures = ", ".join(f"{seats} = {minutes}" for seats, minutes in by_seats.items())
            lines.append(f"{preset} = {{ {figures} }}")
    LENGTHS.write_text("\n".join(lines) + "\n", "utf-8")


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(list(all_games())), metavar="[GAME]...")
@click.option("--moves", default=2000, show_default=True, help="About how many to play at each table.")
@click.option("--write", "writing", is_flag=True, help="Store the lengths for the catalogue.")
def main(games: Sequence[str], moves: int, writing: bool) -> None:
    """Without GAME, every game."""
    click.echo("| game | preset | seats | matches | minutes | reach a limit |")
    click.echo("| --- | --- | ---: | ---: | ---: | ---: |")
    for listing in map(find_game, games or all_games()):
        lengths: dict[str, dict[str, int]] = {}
        for players, options in tables(listing):
            preset = options.preset or NO_PRESET
            minutes, stopped, matches = measure(listing, options, players, moves)
            lengths.setdefault(preset, {})[str(players)] = listed(minutes)
            click.echo(f"| {listing.id} | {preset} | {players} | {matches} | {minutes:.1f} | {stopped:.0%} |")
            if (players, options) == listing.table_for() and listed(minutes) != listing.minutes:
                click.echo(f"{listing.id}: its listing should say minutes={listed(minutes)}", err=True)
        if writing:
            write(listing.id, lengths)


if __name__ == "__main__":
    main()
