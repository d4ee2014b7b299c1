"""Full score pads, and corrections to a match of 1,000 rows."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import update

from app.pads.keeping import MOST_ENTRIES
from app.store import tables
from benchmarks.stalls.cases import Case, Site, Visitor
from benchmarks.stalls.rows import Rows, longest
from tests.support.pages import Page


async def seed(rows: Rows) -> None:
    """The host takes the place of a bot, so as to have a say."""
    seat = update(tables.match_seats).filter_by(match_id=rows.played.wide.id, seat=0)
    await rows.connection.execute(seat.values(user_id=rows.host, bot=None, side=0, won=False))


def cases(site: Site) -> Iterator[Case]:
    visit = site.as_host("pad")
    yield (form := visit("GET /pads/new", params={"game": "durak"}))
    yield visit("POST /pads/new", params={"game": "durak"}, data=Page(form.result).fields | {"do": "save"})
    yield from full_pad(site, "money-box", 15, MOST_ENTRIES, {"scores": list(range(15))})
    made = {"maker": 0, "trump": "H", "points": [62, 40]}
    yield from full_pad(site, "deberts", 2, 30, made, target=2001)
    yield from corrections(site.as_host("Money Box", id=site.played.wide.id))


def full_pad(
    site: Site, game: str, players: int, count: int, facts: dict[str, Any], **options: Any
) -> Iterator[Case]:
    visit, names = site.as_host(f"pad for {game}"), [longest(40, seat) for seat in range(players)]
    yield (started := visit("POST /api/pads", json={"game": game, "players": names, "options": options}))
    visit = visit.at(code=started.result.json()["code"], key="0")
    first = visit.send("POST /api/pads/{code}/entries", json={"facts": facts}).json()["entries"][0]["facts"]
    site.server.sql(
        "UPDATE pads SET entries = :entries WHERE code = :code",
        code=visit.places["code"],
        entries=_entries(first, round(count * site.share) - 1),
    )
    yield visit("POST /api/pads/{code}/entries", json={"facts": facts})
    yield from map(visit, ("GET /api/pads/{code}", "GET /p/{code}", "GET /p/{code}/qr.svg"))
    yield visit("DELETE /api/pads/{code}/entries/{key}")
    yield visit("PUT /api/pads/{code}/entries/{key}", json={"facts": facts})
    yield visit("PUT /api/pads/{code}/players", json={"players": names[::-1]})
    yield visit.at(id=started.result.json()["match"])("GET /matches/{id}")
    yield visit("POST /api/pads/{code}/online")


def _entries(facts: dict[str, Any], count: int) -> str:
    return json.dumps([{"key": str(number), "facts": facts} for number in range(count)])


def corrections(visit: Visitor) -> Iterator[Case]:
    proposed = {"number": 1, "label": longest(60), "scores": [1] * 15}
    yield visit("POST /api/matches/{id}/correction", json=proposed)
    yield visit("PUT /api/matches/{id}/correction", json={"number": 1, "agree": True})
    yield visit("GET /api/matches/{id}/correction")
    totals = {f"{name}.{seat}": value for seat in range(15) for name, value in (("total", 1), ("was", 0))}
    yield visit(
        "POST /matches/{id}/correction", data={"do": "propose", "number": 2, "label": "A slip"} | totals
    )
