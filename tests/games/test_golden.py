"""One short match of each flagship, written out in `golden/` with every choice that the players had.

A file is a record without its moves, then a line for each move and for each row, and then the winners.
"""

import json
from pathlib import Path

import pytest

from app.engine.records.record import parse_record
from app.engine.records.referee import set_up
from app.games import all_games

GOLDEN = Path(__file__).parent / "golden"


def transcript(game, moves):
    for seat, move in moves:
        choices = (f"{mover}: {', '.join(sorted(legal))}" for mover, legal in sorted(game.legal().items()))
        yield f"{seat} {move:14}# {' | '.join(choices)}"
        rows = len(game.sheet)
        game.apply(int(seat), move)
        yield from (f"= {row['scores']}" for row in game.sheet[rows:])
    yield f"= winners {game.winners}"


@pytest.mark.parametrize(
    "listing", [game for game in all_games().values() if game.flagship], ids=lambda game: game.id
)
def test_a_golden_match_is_played_as_written(listing):
    record, *lines = (GOLDEN / f"{listing.id}.txt").read_text("utf-8").splitlines()
    moves = [line.partition("#")[0].strip().split(maxsplit=1) for line in lines if "#" in line]
    assert list(transcript(set_up(listing, parse_record(json.loads(record))), moves)) == lines
