"""What the server really answers is what `/openapi.json` says that it may."""

import pytest

from tests.support.clients import play_on
from tests.support.pages import Page

TYPES = {"string": str, "integer": int, "boolean": bool, "array": list, "object": dict, "null": type(None)}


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


def test_every_answer_of_every_route_has_a_status_and_a_shape_that_are_described(sqlite_server, api):
    [over], [playing] = (sqlite_server.table(people=1, options={"target": target}) for target in (1, 101))
    play_on([over])
    sqlite_server.connect(over.guest.open_room(public=True), over.guest)
    callers = [{}, over.guest.headers, playing.guest.headers, {"Origin": "https://elsewhere.example"}]
    bodies = [{"name": "Оля", "game": "goat"}, {"game": "chess"}, [], {"name": "x" * 70_000}]
    seen = set()
    for path, operations in api["paths"].items():
        urls = {path.format(id=id) for id in (over.view["match"], playing.view["match"], "none")}
        for method, operation in operations.items():
            sent = bodies if "requestBody" in operation else [None]
            answers = [
                sqlite_server.http.request(method, url, json=body, headers=headers)
                for url in urls
                for body in sent
                for headers in callers
            ]
            assert any(answer.is_success for answer in answers), path
            for answer in answers:
                seen.add(answer.status_code)
                described = operation["responses"].get(str(answer.status_code))
                assert described, f"{method} {path} answered {answer.status_code}"
                schema = described["content"]["application/json"]["schema"]
                assert fits(answer.json(), schema, api), f"{method} {path}: {answer.text[:300]}"
    assert seen >= {200, 201, 401, 403, 404, 409, 413, 422}


def test_the_page_shows_every_route_and_object_and_loads_nothing_from_elsewhere(sqlite_server, api):
    page = Page(sqlite_server.http.get("/docs"))
    routes = [
        f"{method.upper()} {path}" for path, operations in api["paths"].items() for method in operations
    ]
    assert [route for route in routes if route not in page.text] == []
    anchors = {link[1:] for link in page.links if link.startswith("#")}
    assert anchors | api["components"]["schemas"].keys() <= set(page.values("id"))
    assert all(address.startswith(("/", "#")) for address in page.values("src") + page.values("href"))
