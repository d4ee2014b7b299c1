"""The jobs of `app/jobs/periodic.py`, each with a backlog.

Those that look at every live room (uptime, new entries, sign-outs, attendance) run throughout, with 500 rooms
open. The outbox's other kinds and the events' sweep are in `people.py` and `events.py`.
"""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import update
from websockets.sync.client import connect

from app.store import outbox, tables
from app.store.tables import FOREVER, now
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.rows import CLUB, LONG_AGO, Rows, longest
from tests.support.push import PushService

PUSH_SERVICE = PushService()  # on loopback. The server is told of it at its start
PATIENCE = 120


def settings(folder: Path) -> dict[str, object]:
    return {"backups": folder / "backups", "push_hosts": PUSH_SERVICE.origin, "daily_playouts": 20}


async def seed(rows: Rows) -> None:
    crowd = await rows.crowd(rows.many(20_000))
    members = crowd[: rows.many(499)]
    club = await rows.club([rows.host, *members])
    open_rooms = [await rows.room([user], name="open") for user in members]
    stale = [await rows.room([user]) for user in crowd[: rows.many(1000)]]
    await rows.connection.execute(
        update(tables.rooms).where(tables.rooms.c.id.in_(stale)).values(active_at=LONG_AGO)
    )
    said = {"room_id": open_rooms[0], "user_id": "u0", "text": longest(500), "said_at": LONG_AGO}
    await rows.add(tables.chat, [said] * rows.many(20_000))
    lineups = [rows.random.sample(members, 4) for _ in range(rows.many(500))]
    ended = await rows.copies(rows.played.usual.id, lineups, public=True, rated=True, club_id=club)
    ended += await rows.copies(rows.played.wide.id, [members[:1] * 15] * 5)
    await outbox.add(rows.connection, *map(outbox.MatchOver, ended), not_before=FOREVER)


def cases(site: Site) -> Iterator[Case]:
    def done(left: str, cause: str | None = None) -> Callable[[], None]:
        return partial(until_none, site, left, cause)

    yield Case("job: expiry", done("SELECT 1 FROM users WHERE id LIKE 'u%' LIMIT 1 OFFSET 1000"))
    yield Case("job: the nightly backup", done("SELECT 1 FROM last_backups WHERE made_at IS NULL"))
    yield Case("job: counting matches", done("SELECT 1 FROM outbox", "UPDATE outbox SET retry_at = NULL"))
    codes = [code for (code,) in site.server.sql("SELECT code FROM rooms WHERE name = 'open'")]
    due = "UPDATE journal SET due_at = 1 WHERE room_id IN (SELECT id FROM rooms WHERE name = 'open')"
    yield Case("job: due rooms", lambda: (site.server.sql(due), time.sleep(4)))
    with ExitStack() as sockets:
        for code in codes:
            sockets.enter_context(connect(f"ws://127.0.0.1:{site.server.port}/ws/rooms/{code}", proxy=None))
        site.server.sql("UPDATE users SET signed_out_at = datetime() WHERE id LIKE 'u%'")
        yield Case(f"jobs: {len(codes)} live rooms", partial(time.sleep, 6))
    site.as_host("")("POST /daily", data={"game": "durak"}).run()
    yield Case("job: the daily expert", done("SELECT 1 FROM dailies WHERE expert = '[]'"))
    yield from notifications(site, len(codes))


def notifications(site: Site, members: int) -> Iterator[Case]:
    with PUSH_SERVICE as service:
        visit = site.as_host("device", code=CLUB)
        yield visit("GET /api/notifications")
        yield visit("PUT /api/notifications", json=service.browser().subscription)
        yield visit("DELETE /api/notifications")
        browsers = [service.subscribe(site.guest(f"u{number}")) for number in range(members)]
        soon = (now() + timedelta(minutes=5)).isoformat()
        asked = {"name": "Evening", "format": "social", "rules": {"game": "durak"}, "starts_at": soon}

        def announce() -> None:
            visit("POST /api/clubs/{code}/events", json=asked).run()
            until(lambda: all(browser.requests for browser in browsers))

        yield Case(f"job: notifying {members} members", announce)


def until_none(site: Site, left: str, cause: str | None) -> None:
    if cause:
        site.server.sql(cause)
    until(lambda: not site.server.sql(left))


def until(is_done: Callable[[], bool]) -> None:
    ends = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < ends, "the job did not end"
        time.sleep(0.2)
