"""Runs events: load one, change it, and store it together with all that follows from the change.

An event's row, its new tables' rooms and its orders to them are written in one transaction, which holds only
if the row's `version` is still the one that was read. So any process may do this at any time, and a crash
pairs no round twice.
"""

import asyncio
import hashlib
import secrets
import time
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor
from contextlib import suppress
from datetime import UTC, datetime
from random import SystemRandom
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.bots.workers import WorkerGroup
from app.clubs.membership import HERE_FOR, Membership, with_club_rules
from app.clubs.model import calendar, entries, rounds
from app.clubs.model.roster import Roster
from app.clubs.model.state import Event, Plan
from app.clubs.planning import NewEvent, plan_of
from app.clubs.stored import Loaded, decoded, encoded, load
from app.clubs.table_rooms import table_room
from app.core.messages import Msg, Refused
from app.core.slices import in_slices
from app.protocol.notices import Notice
from app.protocol.tables import TableResult
from app.rooms.live.opening import store_rooms
from app.rooms.live.registry import RoomRegistry
from app.rooms.rate_limits import Rate
from app.store import outbox, subscriptions, users
from app.store.clubs import events, members, ratings
from app.store.tables import now

NEWS_SECONDS = 600  # for so long before its start, and after, an event is starting
MOST_COMING = 30  # events of one club that have not ended

Change: TypeAlias = Callable[[Event, Roster], Event]


class Director:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._services = registry.services
        self._database = registry.services.database
        self._random = SystemRandom()
        self._worker = WorkerGroup(1, niceness=0)
        # Only to spare retries: `version` is what keeps a change safe.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def close(self) -> None:
        self._worker.close()

    async def create(self, by: Membership, asked: NewEvent, key: str | None = None) -> str:
        """Returns the event's id. Asking twice with one `key` makes one event."""
        by.must_organise()
        rules = await with_club_rules(self._database, by.club.id, asked.rules)
        plan = plan_of(asked.model_copy(update={"rules": rules}), time.time())
        await self._services.limiter.spend(Rate.EVENTS, by.must_belong())
        id = _id_from(f"{by.club.id}:{by.user}:{key or secrets.token_hex()}")
        async with self._database.write() as connection:
            if len(await events.coming(connection, by.club.id)) >= MOST_COMING:
                raise Refused(Msg("event.too-many", most=MOST_COMING))
            await _add(connection, by.club.id, id, id, plan)
        return id

    async def start(self, id: str) -> None:
        await self.change(id, lambda event, roster: rounds.start(event, roster, time.time(), self._random))

    async def begin_with_those_here(self, by: Membership, asked: NewEvent, key: str | None) -> str:
        """Make an event, enter every member who is here, and start it. Returns its id."""

        def begun(event: Event, roster: Roster) -> Event:
            for user in sorted(roster.here) if event.status == "open" else ():
                event = entries.enter(event, roster, user)
            return rounds.start(event, roster, time.time(), self._random)

        async with self._database.read() as connection:
            if len(_here(await members.everybody(connection, by.club.id))) < 2:
                raise Refused(Msg("event.nobody-here"))
        id = await self.create(by, asked, key)
        await self.change(id, begun)
        return id

    async def change(self, id: str, change: Change = lambda event, _: event) -> Event:
        """Make a change, and then whatever has fallen due. Raises `Refused`, with nothing stored."""
        async with self._locks.setdefault(id, asyncio.Lock()):
            while True:
                async with self._database.read() as connection:
                    loaded = await load(connection, id)
                    roster = await _roster(connection, loaded)
                event = await self._progressed(
                    change(entries.reconciled(loaded.event, roster), roster), roster
                )
                if await self._store(loaded, event):
                    return event

    async def sweep(self) -> None:
        """Start the events and the rounds whose time has come."""
        async with self._database.read() as connection:
            due = await events.due(connection, time.time())
        for id in due:
            if id not in self._locks:
                self._services.spawn(self._advance(id))

    async def table_ended(self, id: str, code: str, result: TableResult) -> None:
        await self.change(id, lambda event, _: rounds.with_result(event, code, result))

    async def direct_table(self, id: str, code: str) -> None:
        """Tell a table's room all that has been ordered for it."""
        async with self._database.read() as connection:
            event, room = (await load(connection, id)).event, (await events.tables(connection, [code]))[code]
        table = next(table for table in event.tables() if table.code == code)
        await self._registry.direct(room.id, table.direction)

    async def announce(self, id: str) -> None:
        """Notify the club's members that it is starting. Those who have a table hear of that instead."""
        async with self._database.write() as connection:
            event, club, _ = await load(connection, id)
            seated = {user for table in event.tables() for user in table.seats}
            people = await members.everybody(connection, club)
            told = [
                row.user_id for row in people if row.role in members.BELONGING and row.user_id not in seated
            ]
            notice = Notice("event", (event.plan.starts_at or time.time()) + NEWS_SECONDS)
            await subscriptions.notify(connection, told, notice, event=id)

    async def _advance(self, id: str) -> None:
        await self.change(id)

    async def _progressed(self, event: Event, roster: Roster) -> Event:
        event = rounds.progress(event, roster, time.time(), self._random)
        with suppress(BrokenExecutor):  # the round is still due, so the sweep tries again
            while rounds.is_round_due(event, time.time()):
                # In a process, because a thread would hold the interpreter's lock for a whole matching.
                paired = await self._worker.run(rounds.next_round_in_json, encoded(event), time.time())
                event = await decoded(paired)
        return event

    async def _store(self, loaded: Loaded, event: Event) -> bool:
        """False if another process has changed the event meanwhile."""
        before, columns = loaded.event, _columns(event)
        if event == before and (columns["due_at"] is None or event.status != "open"):
            return True
        async with self._database.write() as connection:
            if not await events.replace(connection, event.id, loaded.version, columns):
                return False
            await self._follow_tables(connection, loaded, event)
            if before.status == "open" and event.status == "playing" and event.plan.starts_at is None:
                await outbox.add(connection, outbox.EventNear(event.id))
            if before.status == "open" != event.status and event.plan.weekly:
                plan = calendar.next_week(event.plan, time.time())
                await _add(connection, loaded.club, _id_from(f"{event.seed}:next"), event.series, plan)
        return True

    async def _follow_tables(self, connection: AsyncConnection, loaded: Loaded, event: Event) -> None:
        """Open the new ones, pass on new orders, and reveal a duplicate round once it has ended."""
        known = {table.code: table for table in loaded.event.tables()}
        starts_by = time.time() + (0 if event.plan.rules.slow else self._services.settings.no_show_seconds)
        opened, orders = [], []
        async for table in in_slices(event.tables()):
            if table.code not in known:
                room = table_room(event, loaded.club, table, starts_by, self._random)
                opened.append(room.but(downtime=self._services.site.downtime))
            elif table.direction != known[table.code].direction:
                orders.append(outbox.TableDirected(event.id, table.code))
        await store_rooms(connection, opened)
        await outbox.add(connection, *orders)
        if loaded.event.current and event.plan.format == "duplicate":
            round = event.rounds[len(loaded.event.rounds) - 1]
            if round.ended_at is not None:
                played = [table.result.match for table in round.tables if table.result and table.result.match]
                await events.unseal(connection, played)


async def _add(connection: AsyncConnection, club: int, id: str, series: str, plan: Plan) -> None:
    event = Event(id=id, series=series, plan=plan, seed=secrets.token_hex(32))
    await events.add(connection, id, club, _columns(event) | {"due_at": plan.starts_at})
    if plan.starts_at is not None:
        at = datetime.fromtimestamp(plan.starts_at - NEWS_SECONDS, UTC)
        await outbox.add(connection, outbox.EventNear(id), not_before=at)


async def _roster(connection: AsyncConnection, loaded: Loaded) -> Roster:
    event, club = loaded.event, loaded.club
    people = [row for row in await members.everybody(connection, club) if row.role in members.BELONGING]
    ids = frozenset(row.user_id for row in people)
    present = await users.present_ids(connection, set(event.users) - ids)
    rated = await ratings.in_game(connection, club, event.plan.rules.game) if event.status == "open" else {}
    return Roster(
        members=ids,
        here=_here(people),
        merged={old: new for old, new in present.items() if old != new},
        ratings={user: row.points for user, row in rated.items()},
    )


def _here(people: Iterable[Row[Any]]) -> frozenset[str]:
    since = now() - HERE_FOR
    return frozenset(row.user_id for row in people if row.role in members.BELONGING and row.seen_at > since)


def _columns(event: Event) -> dict[str, object]:
    plan = event.plan
    starts_at = event.rounds[0].began_at if event.rounds else plan.starts_at
    return {
        "state": encoded(event),
        "status": "cancelled" if event.cancelled else event.status,
        "name": plan.name,
        "format": plan.format,
        "game": plan.rules.game,
        "starts_at": None if starts_at is None else datetime.fromtimestamp(starts_at, UTC),
        "due_at": rounds.due_at(event, time.time()),
    }


def _id_from(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]
