"""A guest with 1,000 matches, 2,000 rooms and 1,000 blocks, who joins an account and then deletes it."""

import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from sqlalchemy import insert, select, update

from app.accounts import passwords
from app.moderation.complaints import MOST_BLOCKED
from app.store import tables
from app.store.tables import now
from benchmarks.stalls.cases import Case, Site, Visitor
from benchmarks.stalls.rows import Rows, longest

VETERAN, HEIR = "u0", "u1"
PASSWORD = longest(passwords.LONGEST)
ROOM = "3333333333"
READING = (
    "GET /",
    "GET /parts/turns",
    "GET /history",
    "GET /people/{id}",
    "GET /leaderboard",
    "GET /account",
    "GET /account/data",
    "GET /clubs",
    "GET /r/{code}/history",
    "GET /r/{code}/standings",
    "GET /api/matches",
    "GET /api/rooms",
    "GET /api/turns",
    "GET /api/blocks",
)


async def seed(rows: Rows) -> None:
    others = (await rows.crowd(MOST_BLOCKED + 100))[2:]
    account = {"login": "heir", "login_key": "heir", "password_hash": await passwords.hashed(PASSWORD)}
    await rows.connection.execute(update(tables.users).filter_by(id=HEIR).values(account))
    room = await rows.room([VETERAN, *others[: rows.many(500)]], code=ROOM)
    for number in range(rows.many(2000)):
        await rows.room([VETERAN, others[number % len(others)]])
    for number in range(rows.many(100)):
        await rows.club([VETERAN, HEIR], code=f"club{number}")
    lineups = [[VETERAN, *rows.random.sample(others[:500], 3)] for _ in range(rows.many(1000))]
    for lineup in lineups[::10]:  # a merge counts these again
        lineup[1] = HEIR
    matches = await rows.copies(rows.played.usual.id, lineups, room_id=room, public=True)
    await _rate(rows, matches)
    await rows.copies(rows.played.wide.id, [[VETERAN, HEIR, *others[:13]]] * 4)
    line = {"room_id": room, "user_id": VETERAN, "text": longest(500), "said_at": now()}
    await rows.add(tables.chat, [line] * rows.many(20_000))
    await rows.add(
        tables.blocks, ({"user_id": VETERAN, "blocked_id": id} for id in others[1 : rows.many(MOST_BLOCKED)])
    )


async def _rate(rows: Rows, matches: list[str]) -> None:
    game = {"game": "black-donka"}
    rating = game | {"mu": 25, "sigma": 3, "points": 1600, "matches": len(matches)}
    ids = await rows.connection.scalars(select(tables.users.c.id))
    await rows.add(tables.ratings, (rating | {"user_id": id} for id in ids))
    own = game | {"user_id": VETERAN}
    steps = (
        own | {"number": at, "match_id": id, "points": 1000 + at % 700} for at, id in enumerate(matches, 1)
    )
    await rows.add(tables.rating_steps, steps)
    tally = own | {"public": True, "figure": "matches", "total": len(matches)}
    await rows.connection.execute(insert(tables.tallies), tally)


def cases(site: Site) -> Iterator[Case]:
    veteran = site.visitor(VETERAN, "veteran", id=VETERAN, code=ROOM)
    yield from map(veteran, READING)
    yield veteran("GET /history", "with one person", params={"person": HEIR, "game": "black-donka"})
    yield veteran("GET /pads/new", "in a room of 500", params={"room": ROOM})
    yield from complaints(veteran.at(id="u2", user="u2"))
    yield veteran("PATCH /api/me", json={"name": longest(40, 1)})
    yield veteran("POST /account/rename", data={"name": longest(40, 2)})
    yield veteran("POST /account/face", data={"face": "owl"})
    yield from devices(site)
    sign_in = {"login": "heir", "password": PASSWORD}
    yield Case("20 sign-ins at once", partial(at_once, site.visitor(None, ""), sign_in))
    yield (merge := veteran("POST /account/sign-in", "which merges", data=sign_in))
    yield from first_in_outbox(site, "user-merged")
    heir = site.visitor(merge.result.cookies["kozyr"], "veteran")
    yield heir("POST /account/delete", data={"password": PASSWORD, "sure": "on"})
    yield from first_in_outbox(site, "user-deleted")


def first_in_outbox(site: Site, kind: str) -> Iterator[Case]:
    """There is an item for each room, and all of them would take a minute."""
    site.server.sql("DELETE FROM outbox WHERE id > (SELECT min(id) + 100 FROM outbox)")
    yield site.outbox("veteran", kind)


def complaints(visit: Visitor) -> Iterator[Case]:
    yield from map(visit, ("PUT /api/blocks/{user}", "DELETE /api/blocks/{user}"))
    yield from map(visit, ("POST /people/{id}/block", "POST /people/{id}/unblock"))
    yield visit("POST /people/{id}/report", data={"text": longest(1000)})
    yield visit("POST /api/reports", json={"user": "u2", "text": longest(1000), "room": ROOM})


def devices(site: Site) -> Iterator[Case]:
    visit = site.visitor("u3", "account", form="link")
    yield visit("POST /account/register", data={"login": longest(40), "password": PASSWORD})
    yield visit("GET /account/{form}")
    yield (link := visit("POST /account/link"))
    secret = re.findall(r"/account/link/([\w-]+)", link.result.text)[0]
    code = re.findall(r'class="short-code"[^>]*>(.*?)</', link.result.text, re.DOTALL)[0]
    other = site.visitor("u4", "account", secret=secret)
    yield other("POST /account/code", data={"code": code})
    yield from map(other, ("GET /account/link/{secret}", "POST /account/link/{secret}"))
    yield visit("POST /account/change", data={"old": PASSWORD, "password": PASSWORD})
    yield site.visitor("u5", "account")("POST /account/sign-out-everywhere")
    yield site.visitor("u6", "account")("POST /account/sign-out")


def at_once(visit: Visitor, fields: dict[str, str]) -> None:
    with ThreadPoolExecutor(20) as pool:
        list(pool.map(Case.run, [visit("POST /account/sign-in", data=fields) for _ in range(20)]))
