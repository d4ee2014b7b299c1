import json
from collections.abc import Iterator
from typing import Any, BinaryIO

import click

from app.cli._records import in_words, located, record_file, record_of, records_in
from app.core.messages import Refused
from app.engine import CLOCK
from app.engine.game import Game, Json
from app.engine.records.record import Record
from app.engine.records.referee import IllegalMove, conclude, judge, play_through, set_up
from app.games import find_game
from app.texts import Reader


@click.command("replay")
@record_file
@click.option("--json", "as_json", is_flag=True, help="One line of JSON for each record.")
@click.option("--trace", is_flag=True, help="With --json: the legal moves as they stood before each move.")
def command(file: BinaryIO, as_json: bool, trace: bool) -> None:
    """Judge the records in FILE (- for standard input) and show their score sheets."""
    failed = False
    for found in records_in(file):
        try:
            record = record_of(found)
            if as_json:
                click.echo(json.dumps(judge(find_game(record.game), record, trace=trace)))
            else:
                for line in _account(record):
                    click.echo(line)
        except Refused as refused:
            failed = True
            at: dict[str, Any] = {"at": refused.at} if isinstance(refused, IllegalMove) else {}
            if as_json:
                click.echo(
                    json.dumps({"error": in_words(refused, found), **at, "line": found.line_of(refused)})
                )
            else:
                click.echo(located(refused, found), err=True)
    raise SystemExit(int(failed))


def _account(record: Record) -> Iterator[str]:
    game = set_up(find_game(record.game), record)
    t = Reader("en", game.id)
    yield f"{t('name')}, {game.players} players"
    yield from _narrate(game.replay_view(game.opening), t)
    for (seat, move), events in zip(record.moves, play_through(game, record), strict=True):
        yield f"  {'Clock' if seat == CLOCK else t('seat.number', number=seat)}: {game.tidy_move(move)}"
        yield from _narrate(game.replay_view(events), t)
    conclude(game, record)
    yield ""
    yield from _sheet(game)
    if record.outcome:
        yield t(f"record.ended.{record.outcome.reason}")
    seats = ", ".join(f"seat {seat}" for seat in (game.winners if game.over else game.waiting()))
    if not game.over:
        yield f"Not over: waiting for {seats or 'the clock'}.\n"
    else:
        yield f"Won by {seats}.\n" if seats else "Nobody won.\n"


def _narrate(events: list[Json], t: Reader) -> Iterator[str]:
    for event in events:
        match event["event"]:
            case "deal":
                yield f"\nDeal {event['deal']}, dealt by seat {event['dealer']}"
            case "say":
                speaker = f"Seat {event['seat']}: " if "seat" in event else ""
                yield " ".join([f"      {speaker}{t.read(event['text'])}", *event.get("cards", [])])
            case "row":
                yield from (f"  {t.read(note)}" for note in event["row"]["notes"])


def _sheet(game: Game) -> Iterator[str]:
    rows: list[tuple[object, list[Any]]] = [("", [f"Seat {seat}" for seat in range(game.players)])]
    rows += [(number, row["scores"]) for number, row in enumerate(game.sheet, 1)]
    for label, figures in [*rows, ("Total", game.totals)]:
        yield f"{label:<6}" + "".join(f"{figure:>9}" for figure in figures)
