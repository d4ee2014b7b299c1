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
# As the first release stored it, with no reason.
RELEASED_SLIP = {
    "index": 0,
    "deal": 1,
    "scene": {
        "hand": ["TC", "TD", "KC", "AS", "KH", "AH"],
        "spreads": [{"name": "stock", "heaps": [["TH"]], "seats": [], "left": 8}],
        "marks": [
            {"text": {"id": "trump", "suit": "H"}, "style": "accent"},
            {"text": {"id": "role.attacker"}, "style": "plain", "seat": 0},
            {"text": {"id": "role.defender"}, "style": "accent", "seat": 1},
        ],
        "prompt": {"id": "lead.one", "seat": 1},
        "held": [6, 6],
        "totals": [0, 0],
    },
    "made": {"move": "play AH", "words": {"id": "verb.play"}, "cards": ["AH"]},
    "better": {"move": "play TC", "words": {"id": "verb.play"}, "cards": ["TC"]},
    "cost": 26.0,
    "unit": "deal",
}


def blundered(server, record=RECORD):
    """A guest, and an ended match of theirs that has this record."""
    [me] = server.table(record["game"], 1, players=record["players"], options=record["options"])
    play_on([me])
    match = me.view["match"]
    rewrite(server, match, record)
    return me.guest, match


def rewrite(server, match, record):
    server.sql("UPDATE matches SET record = :record WHERE id = :id", record=json.dumps(record), id=match)


def progress_of(server, match):
    query = "SELECT done, total, CAST(slips AS TEXT) FROM reviews WHERE match_id = :id"
    for done, total, slips in server.sql(query, id=match):
        return Progress(done, total, slips and json.loads(slips))
    return None
