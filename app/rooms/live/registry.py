"""The rooms that this process has in memory, and the one way in to them for sockets, routes and jobs."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Row

from app.accounts.people import Person
from app.core.errors import NotFound, Unsure
from app.core.messages import Refused
from app.core.slices import give_way
from app.engine import Level
from app.games import find_game
from app.protocol import notes
from app.protocol.commands import Command, HouseRules, Propose
from app.protocol.internal import (
    Asked,
    Begin,
    BotMove,
    CloseDaily,
    CloseRoom,
    DeleteUser,
    Direct,
    JoinQuickTable,
    Merge,
    RoomCommand,
)
from app.protocol.state import RoomState, Stacked
from app.protocol.tables import Direction
from app.rooms.live import admission
from app.rooms.live.bot_turns import Pause, choose_move
from app.rooms.live.opening import store_room
from app.rooms.live.room import Room, now
from app.rooms.live.services import Services
from app.rooms.live.session import Session
from app.rooms.live.timers import RoomTimers
from app.rooms.live.viewers import Viewer
from app.rooms.model import history_writes, queries
from app.rooms.model.commands import starting
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.commands.rules import new_room
from app.rooms.rate_limits import Rate
from app.store import history_writes as stored
from app.store import rooms
from app.store.database import Unavailable

RETRY_SECONDS = 1.0  # when a timer's command has failed
ROLL_CALL_SECONDS = 0.3  # for other processes to say who is with them
FORM_SECONDS = 300  # for so long after a request, somebody on a room's form counts as present


class RoomSnapshot(NamedTuple):
    state: RoomState
    names: dict[str, str]  # by user


class RoomRegistry:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[int, Room] = {}
        self._users: Counter[int] = Counter()
        services.metrics.rooms.set_function(lambda: len(self.rooms))

    async def close(self) -> None:
        for room in self.rooms.values():
            room.timers.stop()
        await self.services.close()

    async def create(
        self,
        user: str,
        rules: HouseRules,
        *,
        bots: Level | None = None,
        stacked: Stacked | None = None,
        seat: int = 0,
        club: int | None = None,
    ) -> str:
        """Open a room and return its code. With `bots`, they take the other seats and the match begins."""
        if rules.public:
            (await self.services.policy.read()).must_allow_public_tables()
        state = new_room(user, rules, self.services.site.random, seat).but(stacked=stacked, club=club)
        is_one_tap = bots and rules.options.keys() <= {"preset", "deck"}  # not a choice of house rules
        is_choice = bool(rules.options) and not (stacked or is_one_tap)
        id = await self._store(starting.with_bots(state, bots) if bots else state, remember_rules=is_choice)
        if bots:
            await self._submit(id, Begin())
        return state.code

    async def lobby(
        self, viewer: str | None, game: str | None = None, *, seeking: bool = False
    ) -> Sequence[Row[Any]]:
        if not (await self.services.policy.read()).public_tables:
            return ()
        async with self.services.database.read() as connection:
            return await rooms.lobby(connection, game, viewer=viewer, seeking=seeking)

    async def quick_play(self, user: str, game: str, *, seeking: bool = False, but: str = "") -> str:
        """Seat somebody at a table that is waiting for this game, or else at a new one.

        Somebody who is `seeking` first asks to join people who play bots meanwhile, and their own table
        stays listed in the same way. `but` is the code of a table that they have given up on.
        """
        (await self.services.policy.read()).must_allow_public_tables()
        listed = await self.lobby(user, find_game(game).id, seeking=seeking)
        tables = [row for row in listed if row.quick and row.code != but]
        for row in sorted(tables, key=lambda row: not row.free_seats):
            ask = (
                JoinQuickTable(user) if row.free_seats else Asked(user, Propose(type="propose", what="join"))
            )
            with suppress(Refused):
                await self._submit(row.id, ask)
                return str(row.code)
        # A person wants a game that fits a sitting. A program gets the default rules, as it always has.
        preset = find_game(game).short_form if seeking else None
        rules = HouseRules(game=game, public=True, options={"preset": preset} if preset else {})
        state = new_room(user, rules, self.services.site.random)
        state = state.but(quick=True, seeking=seeking)
        await self._store(state)
        return state.code

    @asynccontextmanager
    async def connect(self, id: int, viewer: Viewer) -> AsyncIterator[Session]:
        with self._using(id) as room:
            try:
                await room.join(viewer)
                yield Session(room, viewer, self.services)
            finally:
                room.viewers.remove(viewer)
                await give_way()  # thousands go at once when a proxy restarts
                room.note_presence()

    async def submit(self, id: int, person: Person, command: Command) -> None:
        with self._using(id) as room:
            await room.submit(Merge(person.id, person.former_ids))
            await admission.check(room, self.services, person.id, command)
            await room.submit(Asked(person.id, command))

    async def state_of(self, id: int) -> RoomState:
        with self._using(id) as room:
            await room.refresh()
            return await room.query(lambda model: model.state)

    async def open_form(self, id: int, person: Person) -> RoomSnapshot:
        """The room as a form shows it to its host, who counts as present meanwhile."""
        with self._using(id) as room:
            await room.refresh()
            await room.submit(Merge(person.id, person.former_ids))
            await room.query(lambda model: CommandContext(model, person.id, now()).must_be_host())
            room.viewers.put_on_form(person, now() + FORM_SECONDS)
            room.note_presence(anyway=True)
            return RoomSnapshot(await room.query(lambda model: model.state), room.audience.names)

    async def user_merged(self, room: int, old: str, new: str) -> None:
        await self._notify(room, Merge(new, (old,)))

    async def user_deleted(self, room: int, user: str) -> None:
        await self._notify(room, DeleteUser(user))

    async def direct(self, room: int, direction: Direction) -> None:
        await self._notify(room, Direct(direction))

    async def close_daily(self, room: int) -> None:
        await self._notify(room, CloseDaily())

    async def close_room(self, room: int) -> None:
        await self._notify(room, CloseRoom())

    async def unseat_blocked(self, room: int) -> None:
        with self._using(room) as live, suppress(NotFound):
            await live.refresh()
            await admission.unseat_blocked(live, self.services)

    def chat_removed(self, user: str) -> None:
        """Take a person's lines off every open page, in every process."""
        self.services.bus.tell_all(notes.ChatRemoved(user))

    async def looking_at(self, id: int) -> frozenset[str]:
        """Who has the table in sight, through any process. The room is not loaded for it."""
        is_known = id in self.rooms or not self.services.settings.redis
        with self._using(id) as room:
            await asyncio.sleep(0 if is_known else ROLL_CALL_SECONDS)
            return room.viewers.looking()

    def renamed(self, user: str) -> None:
        """Show a person's new name in every room, in every process."""
        self.services.bus.tell_all(notes.Renamed(user))

    def signed_out(self, user: str) -> None:
        """Close a person's sockets in every process."""
        self.services.bus.tell_all(notes.SignedOut(user))

    def wake(self, id: int) -> None:
        """Have a room act on whatever is due, loading it if need be."""
        self.in_background(id, self._tick)

    def in_background(self, id: int, work: Callable[[Room], Awaitable[None]]) -> None:
        async def run() -> None:
            with self._using(id) as room:
                await work(room)

        self.services.spawn(run())

    def release_if_unused(self, room: Room) -> None:
        """A room stays while its timers run, unless another process has its people and so runs them too."""
        is_needed = room.viewers.here() or (room.needs_timers and not room.viewers.elsewhere)
        if not self._users[room.id] and not is_needed:
            self._users.pop(room.id, None)
            self.rooms.pop(room.id, None)
            self.services.bus.leave(room.id)
            room.timers.stop()

    @contextmanager
    def _using(self, id: int) -> Iterator[Room]:
        if not (room := self.rooms.get(id)):
            timers = RoomTimers(partial(self.wake, id), partial(self._wake_bot, id))
            room = self.rooms[id] = Room(id, self.services, timers)
            self.services.bus.join(id)
        self._users[id] += 1
        try:
            yield room
        finally:
            self._users[id] -= 1
            self.release_if_unused(room)

    async def _submit(self, id: int, command: RoomCommand) -> None:
        with self._using(id) as room:
            await room.submit(command)

    async def _notify(self, id: int, command: RoomCommand) -> None:
        """In a room that is behind, such a command could come to nothing. The room may also have expired."""
        with self._using(id) as room, suppress(NotFound):
            await room.refresh()
            await room.submit(command)

    async def _tick(self, room: Room) -> None:
        try:
            await room.tick()
        except Unavailable:
            room.timers.set_tick(now() + RETRY_SECONDS, now())

    def _wake_bot(self, id: int, key: queries.TurnKey, seat: int, pause: Pause) -> None:
        async def play(room: Room) -> None:
            if pause.is_flat_out:
                await give_way()
            until = now() + pause.thinking
            try:
                if view := await room.query(partial(queries.bot_view, seat=seat)):
                    move = await choose_move(self.services.bots, view)
                    await asyncio.sleep(until - now() if move else 0)
                    await room.submit(BotMove(seat, move, view.seen))
            except (Unsure, Unavailable):
                await asyncio.sleep(RETRY_SECONDS)
            except Refused:
                pass  # the table has moved on
            if room.timers.forget_bot(key):
                room.plan()

        self.in_background(id, play)

    async def _store(self, state: RoomState, *, remember_rules: bool = False) -> int:
        owner = state.owner
        await self.services.limiter.spend(Rate.ROOMS, owner)
        async with self.services.database.write() as connection:
            id = await store_room(connection, state)
            if remember_rules:
                await stored.apply(connection, id, history_writes.rules_chosen(owner, state))
        return id
