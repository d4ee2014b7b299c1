from random import Random
from typing import BinaryIO, get_args

import click

from app.bots import choose
from app.bots.budget import USUAL_PLAYOUTS
from app.bots.coach.teachers import hint
from app.cli._engines import use_the_servers_engines
from app.cli._records import in_words, record_file, record_of, records_in
from app.core.messages import Refused
from app.engine import Level
from app.engine.records.record import Record
from app.engine.records.referee import IllegalMove, replay
from app.games import find_game
from app.texts import Reader


class NoSuchSeat(Exception):
    pass


@click.command("hint")
@record_file
@click.option("--seat", type=click.IntRange(0), help="Whose move, unless a record has its own `seat`.")
@click.option("--level", type=click.Choice(get_args(Level)), default="expert", show_default=True)
@click.option("--seed", type=int, help="Makes each answer repeatable: playouts are counted, not time.")
@click.option("--why", is_flag=True, help="Follow the move with a tab and its reason, where there is one.")
def command(file: BinaryIO, seat: int | None, level: Level, seed: int | None, why: bool) -> None:
    """Print a bot's move for each record in FILE (- for standard input), or an empty line for none."""
    use_the_servers_engines()
    failed = False
    for found in records_in(file):
        move = trouble = None
        try:
            move = _hint(record_of(found), seat, level, seed, why=why)
        except IllegalMove as illegal:
            trouble = f", move {illegal.at}: {in_words(illegal, found)}"
        except Refused as refused:
            trouble = f": {in_words(refused, found)}"
        except NoSuchSeat as error:
            trouble = f": {error}"
        if trouble:
            failed = True
            click.echo(f"The record at line {found.line}{trouble}", err=True)
        click.echo(move or "")  # a line even for a bad record, so that answers keep in step with records
    raise SystemExit(int(failed))


def _hint(record: Record, usual_seat: int | None, level: Level, seed: int | None, *, why: bool) -> str | None:
    game = replay(find_game(record.game), record)
    own_seat = getattr(record, "seat", None)
    seat = usual_seat if own_seat is None else own_seat
    if type(seat) is not int or seat not in game.seats:
        raise NoSuchSeat(f"Name a seat from 0 to {game.players - 1}, with --seat or in the record’s “seat”.")
    playouts = None if seed is None else USUAL_PLAYOUTS
    sight = game.observer().sight(seat)
    if not why:
        return choose(sight, level, Random(seed), playouts=playouts)
    move, reason = hint(sight, level, Random(seed), playouts=playouts)
    return f"{move}\t{Reader('en', game.id).read(reason)}" if reason else move
