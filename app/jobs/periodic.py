"""What a process does by the clock, whatever its rooms are doing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping
from datetime import datetime, timedelta

from app.accounts.counting import count_finished
from app.jobs.expiry import expire
from app.rooms.live.room import Room
from app.rooms.live.services import Services
from app.rooms.live.viewers import Close
from app.store import rooms, users
from app.store.database import Unavailable
from app.store.tables import now

# Far longer than the pause between rounds, so that clocks need not agree and an outage hides nothing.
SIGN_OUTS_SINCE = timedelta(minutes=5)

log = logging.getLogger(__name__)


class Rounds:
    def __init__(self, services: Services, live: Mapping[int, Room]) -> None:
        self._services = services
        self._live = live

    def start(self) -> None:
        services = self._services
        for seconds, chore in (
            (1, self._find_news),
            (1, self._find_sign_outs),
            (1, lambda: count_finished(services.database)),
            (5, self._mark_attended),
            (3600, lambda: expire(services.database)),
        ):
            services.spawn(_every(seconds, chore))

    async def _find_news(self) -> None:
        """The bus may lose a note and a doubtful commit may land late, so the database is asked as well."""
        self._services.journal.expect(len(self._live))
        idle = [room for room in self._live.values() if not room.lock.locked()]
        behind = await self._services.journal.behind({room.id: room.told for room in idle})
        for room in idle:
            if not room.lock.locked() and (room.doubtful or room.told < behind.get(room.id, -1)):
                self._services.spawn(room.refresh())

    async def _find_sign_outs(self) -> None:
        """The operator's commands have no bus. Whoever has signed in again since is left alone."""
        if not self._live:
            return
        async with self._services.database.read() as connection:
            found = await users.signed_out_since(connection, now() - SIGN_OUTS_SINCE)
        for room in self._live.values() if found else ():
            for viewer in room.viewers:
                person = viewer.person
                if person and person.id in found and _is_later(found[person.id], person.signed_out_at):
                    viewer.close(Close.SIGNED_OUT)

    async def _mark_attended(self) -> None:
        """This keeps a waiting room in the lobby, and from expiring."""
        live = self._live.values()
        if waiting := [room.id for room in live if room.viewers and room.ledger.state.status == "waiting"]:
            async with self._services.database.write() as connection:
                await rooms.mark_attended(connection, waiting)


def _is_later(instant: datetime, known: datetime | None) -> bool:
    return known is None or instant > known


async def _every(seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
    while True:
        try:
            await chore()
        except Unavailable as error:
            log.warning("The database did not answer", extra={"cause": str(error)})
        except Exception:
            log.exception("A chore failed")
        await asyncio.sleep(seconds)
