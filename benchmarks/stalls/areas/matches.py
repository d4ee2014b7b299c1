"""Very long matches of cards and tiles: their pages, files and rooms, and uploads of 1 MB."""

import json
import time
from collections.abc import Iterator
from functools import partial

from app.core.limits import UPLOAD_BYTES
from benchmarks.stalls.cases import Case, Site, Visitor, last_part
from benchmarks.stalls.played import bots_table
from tests.support.clients import Guest
from tests.support.processes import eventually

BOT_TABLES = 29
READING = (
    "GET /matches/{id}",
    "GET /matches/{id}/sheet.csv",
    "GET /matches/{id}/record.json",
    "GET /matches/{id}/replay",
    "GET /matches/{id}/review",
    "GET /api/matches/{id}",
    "GET /api/matches/{id}/record",
    "GET /r/{code}",
    "GET /r/{code}/history",
)


def cases(site: Site) -> Iterator[Case]:
    played = site.played
    wide, long, mahjong = (
        site.as_host(label, **match._asdict())
        for label, match in (
            ("Money Box", played.wide),
            ("Black Donka", played.long),
            ("Mahjong", played.mahjong),
        )
    )
    connect = partial(site.server.connect, guest=site.host, max_size=None)
    yield Case("nothing", partial(time.sleep, 2))
    yield wide("GET /matches/{id}/replay", "before it is packed")
    packed = site.until_none("SELECT 1 FROM pack_queue", "UPDATE pack_queue SET due_at = 0")
    yield Case("job: packing", packed, ["job pack_ended_matches"])
    for visit in (wide, long, mahjong):
        yield from map(visit, READING)
        yield Case(f"{visit.label}: opening the room", partial(connect, visit.places["code"]))
        record = visit.send("GET /api/matches/{id}/record").json()
        if visit is not wide:  # whose record is too long to upload
            yield visit("POST /replay", "of its record", files=as_file(record))
        starts = {"deal": record["deck_deals"][-1], "move": len(record["moves"]) - 1}
        for kind, last in starts.items():
            again = visit("POST /matches/{id}/again", f"from the last {kind}", data={"seat": 0, kind: last})
            yield again
            yield Case(f"{visit.label}: opening that room", partial(connect, last_part(again)))
        site.server.hang_up()
    yield wide("POST /matches/{id}/share", data={"shared": "true"})
    yield wide("GET /pads/new", "after it", params={"match": played.wide.id})
    yield from bad_uploads(site.as_host("upload"), site.share)
    yield long("POST /matches/{id}/review", params={"seat": 0})
    yield Case("Black Donka: the review's first steps", partial(review_goes_on, site))
    yield Case(f"{BOT_TABLES} tables of bots", partial(run_bot_tables, site.host))


def as_file(record: object) -> dict[str, tuple[str, bytes]]:
    text = json.dumps(record, separators=(",", ":")).encode()
    assert len(text) < UPLOAD_BYTES
    return {"file": ("match.json", text)}


def bad_uploads(visit: Visitor, share: float) -> Iterator[Case]:
    table, many, most = {"game": "durak", "players": 2}, round(340_000 * share), round(500_000 * share)
    records = {
        "empty moves": table | {"moves": [[]] * many},
        "wrong decks": table | {"decks": [0] * most},
        "a move of many words": table | {"moves": [[0, "a " * most]]},
        "a move of accents": table | {"moves": [[0, "play a" + "\u0301\u0316" * round(25_000 * share)]]},
        "empty records": [{}] * many,
    }
    for note, record in records.items():
        yield visit("POST /replay", note, refused=422, files=as_file(record))
    yield visit("POST /replay", "pasted, all escapes", refused=422, data={"text": "<" * 340_000})
    yield visit("POST /replay", "pasted markup", refused=422, files={"text": (None, '"' * 1_000_000)})
    yield visit("POST /replay", "1,000 files", refused=422, files=[("other", ("a", "a" * 900))] * 1000)
    for kind, body in (("json", b"[]" * 500_000), ("x-www-form-urlencoded", b"&" * 1_000_000)):
        headers = {"Content-Type": f"application/{kind}"}
        yield visit("POST /replay", f"as {kind}", refused=422, content=body, headers=headers)


def review_goes_on(site: Site) -> None:
    eventually(lambda: site.server.sql("SELECT 1 FROM reviews WHERE done > 0"))


def run_bot_tables(host: Guest) -> None:
    for _ in range(BOT_TABLES):
        bots_table(host, "durak", players=6, options={"deals": 99})
    time.sleep(3)
