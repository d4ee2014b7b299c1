"""The largest event of each format, before its last round; and the largest field at its start."""

import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from app.clubs.membership import MOST_MEMBERS
from app.clubs.model import rounds
from app.clubs.model.entries import MOST_ENTRANTS
from app.clubs.model.roster import Roster
from app.clubs.model.state import Entrant, Event, Round, Table
from app.clubs.planning import MOST_DEALS, MOST_ROUNDS, NewEvent, plan_of
from app.clubs.stored import encoded
from app.protocol.tables import TableResult
from app.store.clubs import events
from app.store.tables import now
from benchmarks.stalls.cases import Case, Site, Visitor
from benchmarks.stalls.rows import CLUB, Rows, longest

FORMATS = "social", "swiss", "knockout", "duplicate", "round-robin"
IN_A_ROUND_ROBIN = 64  # 63 rounds, where no other format has over 30
RULES = {"game": "deberts", "players": 2}  # two to a table make the most tables
READING = (
    "GET /events/{id}",
    "GET /parts/events/{id}",
    "GET /parts/events/{id}/table",
    "GET /events/{id}/manage",
    "GET /api/events/{id}",
)
SPARE = "u400"  # a member who has not entered


async def seed(rows: Rows) -> None:
    crowd = await rows.crowd(MOST_MEMBERS - 1)
    club = await rows.club([rows.host, *crowd])
    matches = await rows.copies(rows.played.for_two.id, [crowd[:2]] * 128, club_id=club)
    for format in FORMATS:
        event = _before_last_round(rows, _entered(rows, format, crowd), matches)
        await _store(rows, club, event, format.replace("-", ""))
        for week in range(rows.many(10)):
            await _store(rows, club, rounds.finished(event), f"{format[:4]}{week}")
    await _store(rows, club, _entered(rows, "swiss", crowd), "open")
    timed = _entered(rows, "swiss", crowd)
    await _store(rows, club, timed.but(plan=timed.plan.but(starts_at=time.time())), "timed")


def _entered(rows: Rows, format: str, crowd: list[str]) -> Event:
    asked = {
        "name": longest(60),
        "format": format,
        "rules": RULES,
        "rounds": MOST_ROUNDS,
        "deals": MOST_DEALS,
    }
    plan = plan_of(NewEvent.model_validate(asked), time.time())
    most = IN_A_ROUND_ROBIN if format == "round-robin" else MOST_ENTRANTS
    entrants = {id: Entrant((user,)) for id, user in enumerate(crowd[: rows.many(most)])}
    return Event(id="", series="", plan=plan, seed="00", entrants=entrants)


def _before_last_round(rows: Rows, event: Event, matches: list[str]) -> Event:
    """Results are made up, and so are the pairings that would take long."""
    random, roster = rows.random, Roster(here=frozenset(event.users))
    event = rounds.start(event, roster, time.time(), random)
    count = 1 if event.plan.format == "knockout" else (rounds.total_rounds(event) or 0) - 1
    for _ in range(count):
        ids = (
            event.draw if event.plan.format == "knockout" else random.sample(event.active, len(event.active))
        )
        tables = [
            Table(
                code=random.randbytes(5).hex(),
                seats=tuple(event.entrants[id].users[0] for id in pair),
                entrants=pair,
                result=_result(rows, event, match),
            )
            for *pair, match in zip(ids[::2], ids[1::2], matches, strict=False)
            if None not in pair
        ]
        event = event.but(rounds=(*event.rounds, Round(time.time(), tuple(tables), ended_at=time.time())))
    return event.but(next_round_at=time.time() + 3600)


def _result(rows: Rows, event: Event, match: str) -> TableResult:
    scores = [tuple(rows.random.sample(range(300), 2)) for _ in range(MOST_DEALS)]
    deals = tuple(scores) if event.plan.format == "duplicate" else ()
    return TableResult(match=match, ranks=tuple(rows.random.sample((0, 1), 2)), totals=scores[0], deals=deals)


async def _store(rows: Rows, club: int, event: Event, id: str) -> None:
    plan, state = event.plan, encoded(event.but(id=id, series=id))
    listed = {"status": event.status, "name": plan.name, "format": plan.format, "game": plan.rules.game}
    await events.add(rows.connection, id, club, listed | {"state": state, "starts_at": now()})


def cases(site: Site) -> Iterator[Case]:
    club = site.as_host("events", code=CLUB)
    yield from map(club, ("GET /c/{code}", "GET /parts/clubs/{code}", "GET /c/{code}/events"))
    room = club.send("POST /api/clubs/{code}/rooms", json=RULES).json()["code"]
    yield club.at(code=room)("GET /parts/rooms/{code}/evening")
    yield site.visitor("u0", "events")("GET /account/data")
    yield from planning(club)
    for format in FORMATS:
        yield from last_round(site.as_host(format, id=format.replace("-", ""), table=1, deal=1))
        # An order for each table, and each costs as much as the last.
        site.server.sql("DELETE FROM outbox WHERE id > (SELECT min(id) + 8 FROM outbox)")
        yield site.outbox(format, "table-directed", "table-ended")
    yield from starting(site)
    yield from sweeping(site)


def sweeping(site: Site) -> Iterator[Case]:
    due = "UPDATE events SET due_at = 1 WHERE id = 'timed'"
    swept = site.until_none("SELECT 1 FROM events WHERE id = 'timed' AND status = 'open'", due)
    yield Case("events: the sweep starts one", swept, ["job director.sweep"])


def planning(club: Visitor) -> Iterator[Case]:
    weekly = {"starts_at": (datetime.now(UTC) + timedelta(days=1)).isoformat(), "weekly": True}
    asked = {"name": longest(60), "format": "swiss", "rules": RULES, "zone": "Europe/Kyiv", **weekly}
    yield (planned := club("POST /api/clubs/{code}/events", json=asked))
    yield club.at(id=planned.result.json()["id"])("GET /events/{id}/calendar.ics")


def last_round(visit: Visitor) -> Iterator[Case]:
    yield from map(visit, READING)
    played = len(visit.send("GET /api/events/{id}").json()["rounds"])
    if visit.label == "duplicate":
        yield visit.at(round=played)("GET /events/{id}/rounds/{round}/deals/{deal}")
    yield visit("POST /events/{id}/manage", "pairs", params={"round": played}, data={"do": "next-round"})
    visit = visit.at(round=played + 1)
    yield visit("GET /events/{id}", "in play")
    ruling = {"places": [1, 2], "note": longest(200)}
    yield visit("PUT /api/events/{id}/rounds/{round}/tables/{table}/result", json=ruling)
    yield visit("POST /api/events/{id}/replacements", json={"user": "u0", "by": SPARE})
    yield visit("POST /api/events/{id}/rounds/{round}/time", json={"seconds": 60})
    yield visit("POST /api/events/{id}/rounds/{round}/end")


def starting(site: Site) -> Iterator[Case]:
    entrant, organiser = (site.visitor(token, "Swiss", id="open") for token in ("u0", site.host.token))
    yield from map(entrant, ("DELETE /api/events/{id}/entries", "POST /api/events/{id}/entries"))
    yield entrant("POST /events/{id}", data={"do": "enter"})
    yield from map(organiser, ("POST /api/events/{id}/start", "POST /api/events/{id}/end"))
    site.server.sql("UPDATE club_members SET seen_at = joined_at")
    site.server.sql("UPDATE club_members SET seen_at = datetime() WHERE rowid <= 256")
    yield site.as_host("256 here", code=CLUB)("POST /c/{code}/evening", data={"game": "durak"})
