"""A match for the coach to find fault with."""

import json

from app.bots.review import Progress
from tests.kit import dealt
from tests.support.clients import play_on

PATIENCE = 120
BLUNDER = 0  # seat 0 opens with the ace of trumps
RECORD = {
    "game": "durak",
    "players": 2,
    "options": {"deck": 20, "first": "dealer-left"},
    "dealer": 1,
    "decks": [dealt("AH KH TC TD AS KC", "QH JC JD QS KD AD", then="TH")],
    "moves": [[0, "play AH"], [1, "take"]],
}


def blundered(server, record=RECORD):
    """A guest, and an ended match of theirs that has this record."""
    [me] = server.table(record["game"], 1, players=record["players"], options=record["options"])
    play_on([me])
    match = me.view["match"]
    server.sql("UPDATE matches SET record = :record WHERE id = :id", record=json.dumps(record), id=match)
    return me.guest, match


def progress_of(server, match):
    query = "SELECT done, total, CAST(slips AS TEXT) FROM reviews WHERE match_id = :id"
    for done, total, slips in server.sql(query, id=match):
        return Progress(done, total, slips and json.loads(slips))
    return None
