"""What the server really answers is what `/openapi.json` says that it may."""

import pytest

from tests.pads.keeping import BAIT, MADE, Pad
from tests.support.clients import play_on
from tests.support.clubs import ONE_DEAL, Club
from tests.support.pages import Page

TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict, "null": type(None)}
TYPES["number"] = float
NOTIFYING = "/api/turns", "/api/notifications"


def fits(value, schema, api):
    """As much of JSON Schema as the description uses. A field that it does not name is a misfit too."""
    if "$ref" in schema:
        return fits(value, api["components"]["schemas"][schema["$ref"].rpartition("/")[2]], api)
    if "anyOf" in schema:
        return any(fits(value, each, api) for each in schema["anyOf"])
    if type(value) is not TYPES[schema["type"]] or value not in schema.get("enum", [value]):
        return False
    if "properties" in schema:
        named = schema["properties"]
        return set(schema.get("required", ())) <= value.keys() <= named.keys() and all(
            fits(value[name], named[name], api) for name in value
        )
    return not schema.get("items") or all(fits(item, schema["items"], api) for item in value)


@pytest.fixture
def api(sqlite_server):
    return sqlite_server.http.get("/openapi.json").json()


def is_of_a_club(operation):
    return operation["tags"][0] in ("Clubs", "Events")


def is_of_a_sheet(path):
    return path.startswith("/api/pads") or path.endswith("/correction")


def check(api, method, path, answers):
    """Returns their statuses."""
    assert any(answer.is_success for answer in answers), path
    for answer in answers:
        described = api["paths"][path][method]["responses"].get(str(answer.status_code))
        assert described, f"{method} {path} answered {answer.status_code}"
        if answer.status_code != 204:
            schema = described["content"]["application/json"]["schema"]
            assert fits(answer.json(), schema, api), f"{method} {path}: {answer.text[:300]}"
    return {answer.status_code for answer in answers}


def test_every_answer_of_every_route_has_a_status_and_a_shape_that_are_described(sqlite_server, api):
    [over], [playing] = (sqlite_server.table(people=1, options={"target": target}) for target in (1, 101))
    play_on([over])
    sqlite_server.connect(over.guest.open_room(public=True), over.guest)
    callers = [{}, over.guest.headers, playing.guest.headers, {"Origin": "https://elsewhere.example"}]
    usual = {"name": "Оля", "game": "goat", "user": playing.guest.id, "text": "Rude"}
    bodies = [usual, {"game": "chess"}, [], {"name": "x" * 70_000}]
    seen = set()
    for path, operations in api["paths"].items():
        if any(map(is_of_a_club, operations.values())) or path in NOTIFYING or is_of_a_sheet(path):
            continue
        urls = {
            path.format(id=id, user=playing.guest.id)
            for id in (over.view["match"], playing.view["match"], "none")
        }
        for method, operation in operations.items():
            sent = bodies if "requestBody" in operation else [None]
            answers = [
                sqlite_server.http.request(method, url, json=body, headers=headers)
                for url in urls
                for body in sent
                for headers in callers
            ]
            seen |= check(api, method, path, answers)
    assert seen >= {200, 201, 401, 403, 404, 409, 413, 422}


def test_so_has_every_answer_about_a_club_or_an_event(sqlite_server, api):
    club, stranger = Club(sqlite_server, 4), sqlite_server.guest()
    organiser, one, other, spare = club.people
    event = club.event("swiss", entrants=[one, other])
    body = ONE_DEAL | {"name": "Thursdays", "format": "swiss", "rules": ONE_DEAL, "role": "member"}
    body |= {"user": one.id, "by": spare.id, "seconds": 60, "places": [1, 2], "note": "Agreed"}
    parts, seen = {"user": other.id, "round": 1, "table": 1}, set()
    sqlite_server.connect(event.view(other)["table"], other)
    for path, operations in api["paths"].items():
        for method in (method for method, operation in operations.items() if is_of_a_club(operation)):
            if path.endswith("/end"):
                event = club.event("swiss")  # setting a result has ended the last one's round
            urls = (
                path.format(code="none", id="none", **parts),
                path.format(code=club.code, id=event.id, **parts),
            )
            answers = [
                sqlite_server.http.request(method, url, json=sent, headers=caller.headers if caller else {})
                for url in urls
                for sent in ([[], body] if "requestBody" in operations[method] else [None])
                for caller in (None, stranger, organiser)
                if not (caller is stranger and path.endswith("/members"))
            ]
            seen |= check(api, method, path, answers)
    assert seen >= {200, 201, 204, 401, 403, 404, 422}


def test_so_has_every_answer_about_turns_and_notifications(push_server, push_service, api):
    sockets = push_server.table("deberts", 2, players=2, slow=True, clock=86_400)
    push_service.subscribe(sockets[0].guest, quiet=[1320, 480], muted=["nudge"])
    bodies, seen = [[], push_service.browser().subscription], set()
    for path in NOTIFYING:
        for method, operation in api["paths"][path].items():
            answers = [
                push_server.http.request(method, path, json=body, headers=headers)
                for body in (bodies if "requestBody" in operation else [None])
                for headers in ({}, *(socket.guest.headers for socket in sockets))
            ]
            seen |= check(api, method, path, answers)
    assert seen == {200, 204, 401, 422}


def test_so_has_every_answer_about_a_pad_or_a_correction(sqlite_server, api):
    [over], stranger = (
        sqlite_server.table("deberts", 1, players=2, options={"target": 1}),
        sqlite_server.guest(),
    )
    play_on([over])
    pad = Pad(over.guest)
    parts, seen = {"code": pad.code, "key": pad.write(MADE), "id": over.view["match"]}, set()
    body = {"game": "durak", "players": ["Аня", {"user": over.guest.id}], "facts": BAIT}
    body |= {"number": 1, "label": "A slip", "scores": [1, 0], "agree": True}
    for path in filter(is_of_a_sheet, api["paths"]):
        for method, operation in api["paths"][path].items():
            answers = [
                sqlite_server.http.request(method, path.format(**given), json=sent, headers=headers)
                for given in (dict.fromkeys(parts, "none"), parts)
                for sent in ([[], body] if "requestBody" in operation else [None])
                for headers in ({}, stranger.headers, over.guest.headers)
            ]
            seen |= check(api, method, path, answers)
    assert seen == {200, 201, 401, 403, 404, 422}


def test_the_page_shows_every_route_and_object_and_loads_nothing_from_elsewhere(sqlite_server, api):
    page = Page(sqlite_server.http.get("/docs"))
    routes = [
        f"{method.upper()} {path}" for path, operations in api["paths"].items() for method in operations
    ]
    assert [route for route in routes if route not in page.text] == []
    anchors = {link[1:] for link in page.links if link.startswith("#")}
    assert anchors | api["components"]["schemas"].keys() <= set(page.values("id"))
    assert all(address.startswith(("/", "#")) for address in page.values("src") + page.values("href"))
