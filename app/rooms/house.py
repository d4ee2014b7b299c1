"""All the rooms that this process has in memory."""

import asyncio
import itertools
import logging
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from app.engine import Level, Msg, Refused
from app.rooms import playing, seating
from app.rooms.asking import Asking
from app.rooms.bus import SITE, Note
from app.rooms.commands import HouseRules
from app.rooms.effects import summary
from app.rooms.ledger import Change, Ledger
from app.rooms.limits import Rate
from app.rooms.room import Room
from app.rooms.services import Services
from app.rooms.state import RoomState, Stacked
from app.rooms.viewers import Close
from app.store import rooms
from app.store.database import Unavailable

POLL_SECONDS = 1
POLLS_PER_ATTENDANCE = 5

log = logging.getLogger(__name__)


class House:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[int, Room] = {}
        self._visitors: Counter[int] = Counter()

    async def open(self) -> None:
        await self.services.bus.start(self._hear)
        self.services.spawn(self._poll())

    async def close(self) -> None:
        for room in self.rooms.values():
            room.pacer.stop()
        for task in self.services.tasks:
            task.cancel()
        await asyncio.gather(*self.services.tasks, return_exceptions=True)
        await self.services.journal.drain()
        await self.services.bus.close()
        self.services.bots.close()

    async def create(
        self,
        host: str,
        rules: HouseRules,
        *,
        bots: Level | None = None,
        stacked: Stacked | None = None,
        seat: int = 0,
    ) -> str:
        """Open a room and return its code. With `bots`, they take the other seats and the match begins."""
        state = seating.new_room(host, rules, seat).but(stacked=stacked)
        id = await self._store(playing.with_bots(state, bots) if bots else state)
        if bots:
            async with self.visit(id) as room:
                await room.submit(lambda ledger: playing.begin(ledger.state))
        return state.code

    async def quick_play(self, user: str, game: str) -> str:
        """Seat somebody at a table that is waiting for this game, or else at a new one."""

        def take_a_seat(ledger: Ledger) -> Change | None:
            free = [number for number, seat in enumerate(ledger.state.seats) if seat.is_free]
            if user in ledger.state.people:
                return None
            if not (ledger.state.quick and free):
                raise Refused(Msg("room.seat-taken"))
            return Change("sit", seating.sit(Asking(ledger, user, ()), free[0]))

        async with self.services.database.read() as connection:
            waiting = [row for row in await rooms.lobby(connection, game) if row.quick]
        for row in waiting:
            with suppress(Refused):
                async with self.visit(row.id) as room:
                    await room.submit(take_a_seat)
                return str(row.code)
        # Among strangers, one who walks away must not hold up the rest.
        state = seating.new_room(user, HouseRules(game=game, public=True, clock=45)).but(quick=True)
        await self._store(state)
        return state.code

    @asynccontextmanager
    async def visit(self, id: int) -> AsyncIterator[Room]:
        """A room stays in memory only while somebody is visiting."""
        room = self.rooms[id] = self.rooms.get(id) or Room(id, self.services)
        self._visitors[id] += 1
        try:
            yield room
        finally:
            self._visitors[id] -= 1
            if not self._visitors[id]:
                del self._visitors[id], self.rooms[id]

    def renamed(self, user: str) -> None:
        """Show a person's new name in every room, in every process."""
        self._announce({"renamed": user})

    def signed_out(self, user: str) -> None:
        """Close a person's sockets in every process."""
        self._announce({"signed_out": user})

    async def _store(self, state: RoomState) -> int:
        await self.services.limiter.spend(Rate.ROOMS, state.host)
        async with self.services.database.write() as connection:
            id = await rooms.create(
                connection, summary(state), {"type": "open", "set": state.model_dump(mode="json")}
            )
            await rooms.set_member(connection, id, state.host, seat=state.seat_of(state.host))
        return id

    def _announce(self, note: Note) -> None:
        self._hear(SITE, note)
        self.services.bus.publish(SITE, note)

    def _hear(self, id: int, note: Note) -> None:
        spawn = self.services.spawn
        for room in list(self.rooms.values()) if id == SITE else filter(None, [self.rooms.get(id)]):
            match note:
                case {"news": seq}:
                    spawn(room.refresh(seq))
                case {"chat": _}:
                    spawn(room.talk.pass_on())
                case {"relay": frame}:
                    room.viewers.send(frame)
                case {"renamed": user} if user in room.names:
                    spawn(room.rename(user))
                case {"signed_out": user}:
                    for viewer in room.viewers:
                        if viewer.user == user:
                            viewer.close(Close.SIGNED_OUT)

    async def _poll(self) -> None:
        """The bus may lose a note and a doubtful commit may land late, so the database is asked as well."""
        for count in itertools.count():
            await asyncio.sleep(POLL_SECONDS)
            try:
                await self._find_news()
                if count % POLLS_PER_ATTENDANCE == 0:
                    await self._mark_attended()
            except Unavailable as error:
                log.warning("The database did not answer: %s", error)

    async def _find_news(self) -> None:
        newest = await self.services.journal.newest(self.rooms) if self.rooms else {}
        for id, seq in newest.items():
            room = self.rooms.get(id)
            if room and not room.lock.locked() and (room.doubtful or seq > room.told):
                self.services.spawn(room.refresh(seq))

    async def _mark_attended(self) -> None:
        loaded = [room for room in self.rooms.values() if room.viewers]
        waiting = [r.id for r in loaded if r.ledger.state.public and r.ledger.state.status == "waiting"]
        if waiting:
            async with self.services.database.write() as connection:
                await rooms.mark_attended(connection, waiting)
