"""What a process does by the clock, whatever its rooms are doing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from datetime import datetime, timedelta

from app.clubs.director import Director
from app.hosting.backups.nightly import NightlyBackups
from app.jobs import outbox
from app.jobs.daily_expert import play_awaited_deals
from app.jobs.due_rooms import DueRooms
from app.jobs.expiry import expire
from app.jobs.packing import pack_ended_matches
from app.notifications.sender import Sender
from app.rooms.live.registry import RoomRegistry
from app.rooms.live.room import Room
from app.rooms.live.viewers import Close
from app.rooms.model.history_writes import listed_status
from app.rooms.model.model import RoomModel
from app.store import rooms, users
from app.store.database import Unavailable
from app.store.tables import now

# Far longer than the pause between checks, so that clocks need not agree and an outage hides nothing.
SIGN_OUTS_SINCE = timedelta(minutes=5)

log = logging.getLogger(__name__)


class PeriodicJobs:
    def __init__(self, registry: RoomRegistry, director: Director, sender: Sender) -> None:
        self._registry = registry
        self._director = director
        self._sender = sender
        self._services = registry.services
        self._live = registry.rooms.values()

    async def start(self) -> None:
        services = self._services
        await _attempt(self._renew_uptime)  # before any room is loaded, so that it knows of the outage
        for seconds, job in (
            (1, self._renew_uptime),
            (1, self._find_new_entries),
            (1, self._find_sign_outs),
            (1, DueRooms(self._registry).sweep),
            (1, lambda: outbox.consume(services.database, outbox.Receivers(self._registry, self._director))),
            (1, self._director.sweep),
            (1, self._sender.sweep),
            (2, lambda: play_awaited_deals(services)),
            (5, self._mark_attended),
            (5, lambda: pack_ended_matches(services.database)),
            (60, NightlyBackups(services.settings, services.database).make_if_due),
            (3600, lambda: expire(services.database)),
        ):
            services.spawn(_every(seconds, job))

    async def _renew_uptime(self) -> None:
        await self._services.uptime.renew(lambda: any(room.peek(_has_running_clock) for room in self._live))

    async def _find_new_entries(self) -> None:
        """The bus may lose a note and a doubtful commit may land late, so the database is asked as well."""
        self._services.commits.expect(len(self._live))
        is_alone = self._services.uptime.is_alone
        idle = [room for room in self._live if (room.needs_reload or not is_alone) and not room.is_busy]
        behind = await self._services.journal.behind({room.id: room.sent_seq for room in idle})
        for room in idle:
            is_behind = room.needs_reload or room.sent_seq < behind.get(room.id, -1)
            if is_behind and not room.is_busy and room.id in self._registry.rooms:
                self._registry.in_background(room.id, Room.refresh)

    async def _find_sign_outs(self) -> None:
        """The operator's commands have no bus. Whoever has signed in again since is left alone."""
        if not self._live:
            return
        async with self._services.database.read() as connection:
            found = await users.signed_out_since(connection, now() - SIGN_OUTS_SINCE)
        for room in self._live if found else ():
            for viewer in room.viewers:
                person = viewer.person
                if person and person.id in found and _is_later(found[person.id], person.signed_out_at):
                    viewer.close(Close.SIGNED_OUT)

    async def _mark_attended(self) -> None:
        """This keeps a waiting room in the lobby, and from expiring."""
        if waiting := [room.id for room in self._live if len(room.viewers) and room.peek(_is_waiting)]:
            async with self._services.database.write() as connection:
                await rooms.mark_attended(connection, waiting)


def _has_running_clock(model: RoomModel) -> bool:
    return bool(model.match and model.match.is_timed and model.state.is_running)


def _is_waiting(model: RoomModel) -> bool:
    return listed_status(model.state) == "waiting" or model.state.is_seeking


def _is_later(instant: datetime, known: datetime | None) -> bool:
    return known is None or instant > known


async def _every(seconds: float, job: Callable[[], Awaitable[object]]) -> None:
    while True:
        await _attempt(job)
        await asyncio.sleep(seconds)


async def _attempt(job: Callable[[], Awaitable[object]]) -> None:
    try:
        await job()
    except Unavailable as error:
        log.warning("The database did not answer", extra={"cause": str(error)})
    except Exception:
        log.exception("A periodic job failed")
