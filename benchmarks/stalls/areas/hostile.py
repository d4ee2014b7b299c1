"""As much of the costliest text as fits in each search box, form and JSON body, a field at a time."""

import json
from collections.abc import Iterator
from typing import Any

from app.core.limits import BODY_BYTES, QUERY_BYTES
from benchmarks.stalls.cases import Case, Site, Visitor
from benchmarks.stalls.rows import CLUB, Rows

ROOM_FOR_TEXT = BODY_BYTES - 2000
ROOM_IN_A_QUERY = (QUERY_BYTES - 200) // 3  # a byte may be escaped as three
# Each is repeated: many words; markup; a letter that unfolds to 18; accents that must be sorted; pairs.
UNITS = "a ", '"', "ﷺ", "\u0301\u0316", "a=1&"
QUERIES = {
    "GET /": "q room players",
    "GET /join": "code",
    "GET /i": "code",
    "GET /history": "game person from after",
    "GET /games/{id}/new": "shown preset option.position clock",
    "GET /games/{id}/summary": "options",
    "GET /pads/new": "game club player.0 title match",
    "GET /account": "back done",
    "GET /leaderboard": "game",
    "GET /admin/people": "q",
}
FORMS = {
    "POST /account/sign-in": "login password",
    "POST /account/register": "login password",
    "POST /account/rename": "name",
    "POST /account/code": "code",
    "POST /people/{user}/report": "text",
    "POST /clubs": "club",
    "POST /c/{code}/settings": "name notice",
    "POST /games/{id}/new": "shown room_name option.position clock",
    "POST /pads/new": "player.0 title",
    "POST /replay/play": "line",
}
USUAL = {"game": "go", "players": "2", "do": "describe", "seat": "0"}
BODIES = {
    "POST /api/guests": {"name": ""},
    "POST /api/rooms": {"game": "go", "options": {}, "totals": [], "name": ""},
    "POST /api/pads": {"game": "other", "players": ["a", "b"], "options": {}, "totals": []},
    "POST /api/clubs/{code}/events": {"name": "a", "format": "swiss", "rules": {"game": "go"}},
    "PUT /api/notifications": {"endpoint": "", "keys": {}, "muted": [], "zone": ""},
    "PUT /api/events/{event}/rounds/1/tables/1/result": {"places": [], "note": ""},
    "POST /api/pads/{pad}/entries": {"facts": {}},
    "POST /api/reports": {"user": "u0", "text": ""},
    "POST /api/matches/{match}/correction": {"number": 1, "label": "a", "scores": []},
    "POST /replay/line": {"game": "go", "options": {}, "moves": []},
}


async def seed(rows: Rows) -> None:
    await rows.club([rows.host, *await rows.crowd(rows.many(499))])
    await rows.connection.exec_driver_sql(
        f"UPDATE users SET operator_since = created_at WHERE id = '{rows.host}'"
    )


def texts(size: int = ROOM_FOR_TEXT) -> list[str]:
    return [unit * (size // len(unit.encode())) for unit in UNITS]


def values() -> list[Any]:
    """For a JSON field."""
    count = ROOM_FOR_TEXT // 3
    keys = {f"{number:x}": 0 for number in range(ROOM_FOR_TEXT // 9)}
    return [
        *texts(ROOM_FOR_TEXT // 2),
        texts()[3],
        [[]] * count,
        [""] * count,
        keys,
        {"position": texts()[0]},
        [texts()[3], "b"],
    ]


def compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def cases(site: Site) -> Iterator[Case]:
    visit = site.as_host("64 kB", id="go", code=CLUB, user="u0", match=site.played.usual.id)
    event = visit.send("POST /api/clubs/{code}/events", json=BODIES["POST /api/clubs/{code}/events"]).json()
    pad = visit.send("POST /api/pads", json={"game": "other", "players": ["a", "b"]}).json()
    visit = visit.at(event=event["id"], pad=pad["code"])
    for route, names in QUERIES.items():
        sent = [{"params": USUAL | {name: text}} for name in names.split() for text in texts(ROOM_IN_A_QUERY)]
        yield each(visit.at("8 kB"), route, sent)
    for route, names in FORMS.items():
        forms = [USUAL | {name: text} for name in names.split() for text in texts()]
        parts = [{name: (None, text) for name, text in form.items()} for form in forms]
        yield each(visit, route, [{"files": files, "params": {"game": "go"}} for files in parts])
    for route, body in BODIES.items():
        bodies = [compact(body | {name: value}) for name in body for value in values()]
        yield each(visit, route, [{"content": text, "headers": as_type("json")} for text in bodies])
    form = {"headers": as_type("x-www-form-urlencoded")}
    yield each(visit.at("64 kB of fields"), "POST /clubs", [form | {"content": text} for text in texts()])
    yield each(visit.at("8 kB of fields"), "GET /", [{"params": "a&" * ROOM_IN_A_QUERY}])
    yield visit("GET /", refused=414, params="a&" * 20_000)
    headers = [{name: unit * 15_000} for name in ("Cookie", "Accept-Language") for unit in ("a=b;", "a,")]
    yield each(visit.at("60 kB of headers"), "GET /", [{"headers": given} for given in headers])


def as_type(kind: str) -> dict[str, str]:
    return {"Content-Type": f"application/{kind}"}


def each(visit: Visitor, route: str, requests: list[dict[str, Any]]) -> Case:
    def work() -> None:
        for sent in requests:
            status = visit.send(route, **sent).status_code
            assert status < 500 and status not in (413, 414), (route, status, str(sent)[:300])

    return Case(f"{visit.label}: {route}", work)
