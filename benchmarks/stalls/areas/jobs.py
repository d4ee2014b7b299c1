"""The periodic jobs, each with a backlog. Those of events, merges and matches are in their areas."""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path

from sqlalchemy import update
from websockets.sync.client import connect

from app.jobs.outbox import BATCH
from app.store import outbox, tables
from app.store.tables import FOREVER, now
from benchmarks.stalls.cases import Case, Site, until
from benchmarks.stalls.rows import CLUB, LONG_AGO, Rows, longest
from tests.support.push import PushService

PUSH_SERVICES: list[PushService] = []  # on loopback: one for each server, which is told of it at its start
BEGINS_AT_ONCE = True  # since the expiry does
OVER_LIVE_ROOMS = "renew_uptime", "find_new_entries", "find_sign_outs", "mark_attended"


def settings(folder: Path) -> dict[str, object]:
    PUSH_SERVICES.append(service := PushService())
    return {"backups": folder / "backups", "push_hosts": service.origin, "daily_playouts": 20}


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
    orders = [outbox.UserBlocked, outbox.TryDropped, outbox.RoomClosed]
    items = [order(room) for order in orders for room in open_rooms[:BATCH]]
    await outbox.add(rows.connection, *items, outbox.UserModerated(["u0"], True), not_before=FOREVER)


def cases(site: Site) -> Iterator[Case]:
    def job(name: str, left: str, *, is_whole: bool = True) -> Case:
        return Case(f"job: {name}", site.until_none(left), [f"job {name}"], is_whole)

    yield job("expire", "SELECT 1 FROM users WHERE id LIKE 'u%' LIMIT 1 OFFSET 1000", is_whole=False)
    yield job(
        "NightlyBackups.make_if_due", "SELECT 1 FROM last_backups WHERE made_at IS NULL", is_whole=False
    )
    yield site.outbox("job", "match-over").also("job outbox.consume")
    codes = [code for (code,) in site.server.sql("SELECT code FROM rooms WHERE name = 'open'")]
    due = "UPDATE journal SET due_at = 1 WHERE room_id IN (SELECT id FROM rooms WHERE name = 'open')"
    yield Case("job: due rooms", lambda: (site.server.sql(due), time.sleep(4)), ["job DueRooms.sweep"])
    site.server.sql("UPDATE journal SET due_at = NULL")
    with ExitStack() as sockets:
        for code in codes:
            sockets.enter_context(connect(f"ws://127.0.0.1:{site.server.port}/ws/rooms/{code}", proxy=None))
        site.server.sql("UPDATE users SET signed_out_at = datetime() WHERE id LIKE 'u%'")
        covered = [f"job {name}" for name in OVER_LIVE_ROOMS]
        yield Case(f"jobs: {len(codes)} live rooms", partial(time.sleep, 6), covered)
        for kind in ("user-moderated", "user-blocked", "try-dropped", "room-closed"):
            yield site.outbox("job", kind)
    site.as_host("")("POST /daily", data={"game": "durak"}).run()
    yield job("play_awaited_deals", "SELECT 1 FROM dailies WHERE expert = '[]'")
    yield from notifications(site, len(codes))


def notifications(site: Site, members: int) -> Iterator[Case]:
    with PUSH_SERVICES.pop() as service:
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

        yield Case(
            f"job: notifying {members} members",
            announce,
            ["job sender.sweep", "outbox push", "outbox event-near"],
        )
