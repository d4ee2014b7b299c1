"""A full club, which 1,000 more have left, with 5,000 matches in a season and 50 open tables."""

from collections.abc import Iterator

from app.clubs.membership import MOST_APPLICANTS, MOST_MEMBERS
from app.store import tables
from app.store.clubs.clubs import MOST_TABLES
from app.store.tables import now
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.rows import CLUB, Rows, longest
from tests.support.pages import Page

READING = (
    "GET /c/{code}",
    "GET /parts/clubs/{code}",
    "GET /c/{code}/members",
    "GET /c/{code}/settings",
    "GET /c/{code}/standings",
    "GET /c/{code}/standings.csv",
    "GET /c/{code}/history",
    "GET /c/{code}/events",
    "GET /c/{code}/qr.svg",
    "GET /api/clubs/{code}",
)


async def seed(rows: Rows) -> None:
    size, waiting = rows.many(MOST_MEMBERS) - 3, rows.many(MOST_APPLICANTS)
    crowd = await rows.crowd(size + waiting + rows.many(1000))
    members, applicants, left = crowd[:size], crowd[size : size + waiting], crowd[size + waiting :]
    club = await rows.club([rows.host, *members], applicant=applicants, left=left)
    for _ in range(rows.many(MOST_TABLES)):
        await rows.room(rows.random.sample(members, 4), club=club)
    lineups = [rows.random.sample(members + left, 4) for _ in range(rows.many(5000))]
    await rows.copies(rows.played.usual.id, lineups, club_id=club, record=None)
    rating = {"club_id": club, "game": "black-donka", "mu": 25, "sigma": 3, "points": 1600, "matches": 9}
    await rows.add(tables.club_ratings, (rating | {"user_id": id} for id in members + left))
    season = {"club_id": club, "name": longest(60), "started_at": now()}
    await rows.add(tables.seasons, (season | {"number": number} for number in range(2, 101)))


def cases(site: Site) -> Iterator[Case]:
    visit = site.as_host("club", code=CLUB, user="u0")
    for route in READING:
        yield visit(route, params={"season": 1})
    yield visit("GET /pads/new", params={"club": CLUB})
    yield visit("PATCH /api/clubs/{code}", json={"notice": longest(1000, 1)})
    yield visit("POST /c/{code}/settings", data={"do": "season", "number": 101})
    yield visit("PUT /api/clubs/{code}/members/{user}", json={"role": "organiser"})
    yield visit("POST /c/{code}/members", data={"user": "u0", "role": "member"})
    yield site.visitor(None, "club", code=CLUB)("POST /c/{code}", data={"name": longest(40)})
    yield site.visitor(site.server.guest().token, "club", code=CLUB)("POST /api/clubs/{code}/members")
    yield visit("POST /api/clubs/{code}/rooms", json={"game": "durak"})
    for purpose in ("table", "rules", "event"):
        planning, game = visit.at(purpose=purpose), {"game": "durak"}
        yield (form := planning("GET /c/{code}/new/{purpose}", purpose, params=game))
        fields = Page(form.result).fields | {"do": "save", "title": longest(60)}
        yield planning("POST /c/{code}/new/{purpose}", purpose, params=game, data=fields)
    yield visit("POST /api/clubs", json={"name": longest(60)})
    yield visit("POST /clubs", data={"club": longest(60)})
