"""What anybody can ask for, for the first time: the catalogue, a full lobby, the daily deal, and files."""

import re
from collections.abc import Iterator
from datetime import timedelta

from sqlalchemy import insert

from app.daily import days
from app.daily.plan import Plan, offered
from app.games import all_games
from app.store import tables
from app.store.daily import deals
from app.store.tables import now
from app.texts import LANGUAGES
from benchmarks.stalls.cases import Case, Site, Visitor
from benchmarks.stalls.rows import LONG_AGO, Rows, longest
from tests.support.pages import Page

PLAIN = (
    "GET /",
    "GET /openapi.json",
    "GET /docs",
    "GET /games",
    "GET /parts/shelves",
    "GET /parts/lobby",
    "GET /api/lobby",
    "GET /daily",
    "GET /daily/{day}",
    "GET /replay",
    "GET /notifications",
    "GET /language/{language}",
    "GET /manifest.webmanifest",
    "GET /sw.js",
    "GET /offline",
    "GET /favicon.ico",
    "GET /robots.txt",
    "GET /healthz",
    "GET /healthz/echo",
)


async def seed(rows: Rows) -> None:
    crowd = await rows.crowd(rows.many(20_000))
    for user in crowd[1 : rows.many(500)]:
        await rows.room([user], public=True, slow=True, clock=86_400)
    for game in offered():
        for back in range(rows.many(400)):
            await _daily(rows, game, back, crowd if back == 1 else crowd[:1])


async def _daily(rows: Rows, game: str, back: int, people: list[str]) -> None:
    """A day on which these people have played."""
    plan, day = Plan.draw(game), days.today() - timedelta(days=back)
    about = {"unit": "points", "lowest_wins": False, "day": day.isoformat(), "closes_at": days.closes_at(day)}
    daily = await deals.add(rows.connection, plan._asdict() | about)
    await deals.note_expert(rows.connection, daily, [0] * plan.deals)
    room = {"checkpoint": 0, "game": game, "players": plan.players, "free_seats": 0, "status": "over"}
    room |= {"public": False, "quick": False, "created_at": LONG_AGO, "active_at": now()}
    made = [room | {"code": f"{daily.id}{game}{user}", "host_id": user} for user in people]
    ids = list(await rows.connection.scalars(insert(tables.rooms).returning(tables.rooms.c.id), made))
    done = {"daily_id": daily.id, "status": "done", "scores": [1] * plan.deals, "ended_at": now()}
    tries = zip(ids, people, strict=True)
    await rows.add(tables.daily_tries, (done | {"room_id": id, "user_id": user} for id, user in tries))
    await rows.add(
        tables.daily_scores,
        (
            {"room_id": id, "daily_id": daily.id, "deal": deal, "score": rows.random.randrange(500)}
            for id in ids
            for deal in range(plan.deals + 1)
        ),
    )


def cases(site: Site) -> Iterator[Case]:
    visit = site.visitor("u0", "site", day=days.today() - timedelta(days=1), language="en")
    yield from map(visit, PLAIN)
    yield visit("GET /", "with a search", params={"q": "для 2 а " * 12})
    for language in LANGUAGES:
        yield visit("GET /api/games", language, params={"lang": language})
        yield visit.at(language=language)("GET /texts/{language}.json", language, params={"game": "durak"})
    for route in ("GET /games/{id}", "GET /games/{id}/new"):
        yield for_every_game(visit, route)
    yield for_every_game(visit, "POST /games/{id}/play")
    yield visit.at(id="durak")("GET /games/{id}/summary", params={"players": 2})
    files = re.findall(r'"(/static/[^"]+)"', visit.send("GET /").text)
    yield Case("site: scripts and styles", lambda: [visit(f"GET {file}").run() for file in set(files)])
    yield from ways_into_a_room(site.as_host("room", id="durak"))
    yield site.visitor(None, "site")("POST /api/guests", json={"name": longest(40)})


def for_every_game(visit: Visitor, route: str) -> Case:
    each = [visit.at(id=id)(route, params={"lang": "uk"}) for id in all_games()]
    return Case(f"every game: {route}", lambda: [case.run() for case in each], [route])


def ways_into_a_room(visit: Visitor) -> Iterator[Case]:
    game = {"game": "black-donka"}
    yield visit("POST /api/rooms/check", json=game)
    yield (opened := visit("POST /api/rooms", json=game))
    code = opened.result.json()["code"]
    yield visit.at(code=code)("GET /r/{code}/qr.svg")
    yield visit("GET /join", params={"code": code})
    yield visit("POST /parts/presence", params={"room": code})
    fields = Page(visit.send("GET /games/{id}/new")).fields
    yield visit("POST /games/{id}/new", data=fields | {"do": "save"})
    yield visit("POST /api/rooms/quick", json=game)
    yield visit("POST /quick", data=game)
    yield visit("POST /daily", data=game)
