"""All the rooms that this process has in memory."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import orjson

from app.core.messages import Msg, Refused
from app.engine import Level
from app.games import find_game
from app.protocol.commands import HouseRules
from app.protocol.state import RoomState, Stacked
from app.protocol.writes import MemberChanged
from app.rooms.live.bus import SITE, Note
from app.rooms.live.room import Room
from app.rooms.live.services import Services
from app.rooms.model import playing, seating
from app.rooms.model.context import Asking
from app.rooms.model.history_writes import summary
from app.rooms.model.model import Change, Ledger
from app.rooms.rate_limits import Rate
from app.store import history_writes, rooms


class RoomRegistry:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[int, Room] = {}
        self._visitors: Counter[int] = Counter()
        services.metrics.rooms.set_function(lambda: len(self.rooms))

    def open(self) -> None:
        self.services.spawn(self.services.bus.run(self._hear))

    async def close(self) -> None:
        for room in self.rooms.values():
            room.pacer.stop()
        await self.services.close()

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
            waiting = [row for row in await rooms.lobby(connection, find_game(game).id) if row.quick]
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
                room.let_go()

    def renamed(self, user: str) -> None:
        """Show a person's new name in every room, in every process."""
        self._announce({"renamed": user})

    def signed_out(self, user: str) -> None:
        """Close a person's sockets in every process."""
        self._announce({"signed_out": user})

    async def _store(self, state: RoomState) -> int:
        await self.services.limiter.spend(Rate.ROOMS, state.host)
        async with self.services.database.write() as connection:
            first = orjson.dumps({"type": "open", "set": state.model_dump(mode="json")})
            id = await rooms.create(connection, summary(state), first)
            joined = MemberChanged(state.host, state.seat_of(state.host), False, state.public)
            await history_writes.apply(connection, id, joined)
        return id

    def _announce(self, note: Note) -> None:
        self._hear(SITE, note)
        self.services.bus.publish(SITE, note)

    def _hear(self, id: int, note: Note) -> None:
        if id == SITE:
            self._hear_of_site(note)
        elif room := self.rooms.get(id):
            room.hear(note)

    def _hear_of_site(self, note: Note) -> None:
        bus, live = self.services.bus, self.rooms.values()
        match note:
            case {"roll_call": _}:
                everyone = {str(room.id): room.viewers.here for room in live}
                bus.publish(SITE, {"everyone": everyone, "process": bus.process})
            case {"everyone": everyone, "process": process}:
                for room in live:
                    room.hear({"here": everyone.get(str(room.id), {}), "process": process})
                    if room.viewers.elsewhere:
                        room.hear({"chat": True})  # a line may have been missed with the rest
            case {"gone": process}:
                for room in live:
                    room.hear({"here": {}, "process": process})
            case _:
                for room in live:
                    room.hear(note)
