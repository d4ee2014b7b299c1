"""The operators' pages of a site with 50,000 people, 1,000 invitations and 1,000 reports."""

from collections.abc import Iterator

from app.store import tables
from app.store.chat import LINES
from app.store.tables import now
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.rows import Rows, longest
from tests.support.operating import operator_link

INVITATION = "4444444444"
READING = (
    "GET /admin",
    "GET /admin/health",
    "GET /admin/invitations",
    "GET /admin/log",
    "GET /admin/people",
    "GET /admin/people/{id}",
    "GET /admin/reports",
    "GET /admin/tables",
)


async def seed(rows: Rows) -> None:
    crowd, count = await rows.crowd(rows.many(50_000)), rows.many(1000)
    invited = {"note": longest(60), "created_at": now()}
    codes = [INVITATION, *map(str, range(count))]
    await rows.add(tables.invitations, (invited | {"code": code} for code in codes))
    report = {"about_id": "u0", "text": longest(1000), "created_at": now()}
    await rows.add(tables.reports, (report | {"user_id": user} for user in crowd[:count]))
    said = {"user_id": "u0", "text": longest(500), "said_at": now()}
    await rows.add(
        tables.report_lines,
        (said | {"report_id": id + 1, "line": line} for id in range(count) for line in range(LINES)),
    )
    act = {"at": now(), "operator_id": rows.host, "act": "rename", "user_id": "u0", "detail": longest(83)}
    await rows.add(tables.operator_log, [act] * count)
    rooms = [await rows.room(crowd[at : at + 4]) for at in range(rows.many(200))]
    await rows.add(tables.chat, [said | {"room_id": rooms[0]}] * rows.many(20_000))


def cases(site: Site) -> Iterator[Case]:
    visit = site.as_host("operator", secret=operator_link(site.server).rpartition("/")[2], id="u0")
    yield from map(visit, ("GET /admin/claim/{secret}", "POST /admin/claim/{secret}", *READING))
    for words in ("щедрик", "nobody"):
        yield visit("GET /admin/people", f"called {words}", params={"q": words})
    for act in ("ban", "lift", "rename", "remove-chat"):
        yield visit("POST /admin/people/{id}", act, data={"do": act, "name": longest(40, 1)})
    yield visit("POST /admin/invitations", data={"note": longest(60, 1)})
    yield from map(visit.at(id=1), ("POST /admin/reports/{id}/close", "POST /admin/tables/{id}/close"))
    yield visit("POST /admin/settings", data={"name": "access", "value": "invite"})
    stranger = site.visitor(None, "closed site", code=INVITATION)
    yield stranger("GET /i", params={"code": INVITATION})
    yield stranger("GET /i/{code}")
    yield stranger("POST /i/{code}", data={"name": longest(40)})
