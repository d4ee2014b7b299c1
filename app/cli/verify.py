from typing import BinaryIO

import click

from app.cli._records import located, record_file, record_of, records_in
from app.core.messages import Refused
from app.engine.fairness import verify
from app.games import find_game
from app.texts import Reader


@click.command("verify")
@record_file
@click.option("--commitment", metavar="HASH", help="The hash that you saw before the first deal.")
def command(file: BinaryIO, commitment: str | None) -> None:
    """Recompute every deck of the records in FILE (- for standard input) from their revealed seeds."""
    failed = False
    for found in records_in(file):
        try:
            record = record_of(found)
            verify(find_game(record.game), record, commitment)
        except Refused as refused:
            failed = True
            click.echo(located(refused, found))
        else:
            hash = (record.model_extra or {})["fairness"]["commitment"]
            click.echo(Reader("en")("verify.fair", line=found.line, count=len(record.decks), hash=hash))
    raise SystemExit(int(failed))
