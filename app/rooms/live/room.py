"""A live room. It takes one command at a time: step the model, commit the entry, then tell the viewers."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from app.core.errors import Closed, NotFound, PlayersOnly, Removed, TooMany, Unsure
from app.core.limits import WATCHERS_PER_ROOM
from app.core.messages import Msg, Refused
from app.core.slices import in_slices
from app.protocol import notes
from app.protocol.commands import MakeMove
from app.protocol.entries import Entry
from app.protocol.frames import Ref
from app.protocol.internal import Asked, BotMove, CloseBroken, Connect, Merge, RoomCommand, Tick
from app.rooms.live.audience import Audience
from app.rooms.live.chat import ChatLog, Line
from app.rooms.live.rehearsing import rehearse, rehearse_stored
from app.rooms.live.services import Services
from app.rooms.live.timers import RoomTimers
from app.rooms.live.viewers import Viewer
from app.rooms.model import queries, turns
from app.rooms.model.deadlines import deadlines
from app.rooms.model.decide import decide
from app.rooms.model.model import RoomModel
from app.rooms.model.presence import Presence
from app.rooms.model.step import RulesFailed, Step, enter, follow, load
from app.store import names, users
from app.store.database import Unavailable
from app.store.matches import history

T = TypeVar("T")

SLOW_STAY_SECONDS = 15

log = logging.getLogger(__name__)


def now() -> float:
    """To the millisecond, which is all that an entry keeps."""
    return time.time_ns() // 1_000_000 / 1000


class Room:
    _model: RoomModel

    def __init__(self, id: int, services: Services, timers: RoomTimers) -> None:
        self.id = id
        self.timers = timers
        self.audience = Audience()
        self.viewers = self.audience.viewers
        self.chat = ChatLog(services.database, id, self.viewers)
        self.sent_seq = -1  # the last `seq` that the viewers were sent
        self.needs_reload = True  # the model is not loaded, or may hold a change that is not committed
        self._services = services
        self._presence = Presence(now())
        self._announced = notes.Attendance()
        self._lock = asyncio.Lock()

    @property
    def is_busy(self) -> bool:
        return self._lock.locked()

    @property
    def needs_timers(self) -> bool:
        """The sweep wakes a slow room, so it stays in memory only for what is about to happen."""
        if self.peek(lambda model: model.state.slow):
            return self.timers.fire_by(now() + SLOW_STAY_SECONDS)
        return self.timers.are_running

    def peek(self, query: Callable[[RoomModel], T]) -> T | None:
        """It may see a change that is not yet committed, so never show a viewer the answer."""
        return query(self._model) if self.sent_seq >= 0 else None

    async def query(self, query: Callable[[RoomModel], T]) -> T:
        """Ask the committed model."""
        async with self._lock:
            if self.needs_reload:
                await self._catch_up()
            return query(self._model)

    async def submit(
        self, command: RoomCommand, sender: Viewer | None = None, ref: Ref | None = None
    ) -> bool:
        """Returns whether the command changed the room."""
        async with self._lock:
            try:
                if self.needs_reload:
                    await self._catch_up()
                await self._act_on_deadlines()
                return await self._apply(command, sender, ref)
            except Unavailable as error:
                log.warning("The database did not answer", extra={"room": self.id, "cause": str(error)})
                raise Unsure(Msg("room.unsure")) from None

    async def tick(self) -> None:
        """A timer has fired, or the sweep has found the room due."""
        async with self._lock:
            if self.needs_reload:
                await self._catch_up()
            self.timers.due_at = 0
            await self._act_on_deadlines()
            self.note_presence(anyway=self.audience.allowed_is_stale)

    async def refresh(self, newest: int | None = None) -> None:
        """Read what another process has written, or a doubtful commit has left."""
        async with self._lock:
            if self.needs_reload or newest is None or newest > self.sent_seq:
                await self._catch_up()

    async def join(self, viewer: Viewer) -> None:
        """Send the viewer the room as it stands, and every change from then on."""
        async with self._lock:
            await self._catch_up()
            self._check_link(viewer)
            if person := viewer.person:
                if person.former_ids:
                    await self._apply(Merge(person.id, person.former_ids))
                self._check_not_removed(viewer)
                await self._act_on_deadlines()
                await self._apply(Connect(person.id))
                if person.id not in self.audience.names:
                    await self._learn_names(person.id)
            lines = await self.latest_chat()
            self._check_link(viewer)  # a lost race may have brought a new link, or a removal
            self._check_not_removed(viewer)
            self._check_may_watch(viewer)
            self.chat.send_new(lines)
            self.viewers.add(viewer)
            self._update_presence(newcomer=viewer)
            shown = [line.frame for line in lines if viewer.user not in line.hidden_from]
            self.audience.send_state(self._model, viewer, now(), shown)
            self._follow_presence()

    async def rename(self, user: str, name: str) -> None:
        async with self._lock:
            await self._catch_up()
            self.viewers.rename(user, name)
            await self._learn_names()
            self._update_presence()
            self.audience.restate(self._model, now())

    async def note_looking(self, viewer: Viewer, *, looking: bool) -> None:
        """A slow table that comes back into sight is sent what it has missed."""
        async with self._lock:
            if self.needs_reload:
                await self._catch_up()
            hidden_at, viewer.hidden_at = viewer.hidden_at, None if looking else self.sent_seq
            self.note_presence()
            if looking and hidden_at not in (None, self.sent_seq) and self._model.state.slow:
                self.audience.send_state(self._model, viewer, now(), None)

    def note_presence(self, *, anyway: bool = False) -> None:
        """Call this after any change to `viewers`; `anyway`, when time has passed as well."""
        if self._update_presence() or anyway:
            self._follow_presence()

    def note_site_change(self) -> None:
        """An outage changes every room's deadlines, but who may do what only where somebody is missing."""
        if self.needs_reload or not self._presence.connected.issuperset(self._model.state.members):
            self._follow_presence()
        else:
            self._plan()

    async def latest_chat(self, only: int | None = None) -> list[Line]:
        since = self.peek(lambda model: model.state.chat_since)
        return [] if since is None else await self.chat.latest(self.audience.names, since, only)

    def announce(self) -> None:
        self._announced = self.viewers.here()
        self._services.bus.publish(self.id, notes.Here(self._services.bus.process, self._announced))

    def plan(self) -> None:
        """Set the timers that the model calls for. A commit under way does that itself when it is done."""
        if not self.needs_reload:
            self._plan()

    def _update_presence(self, newcomer: Viewer | None = None) -> bool:
        """Returns whether the model's idea of who is there has changed."""
        presence, at = self._presence, now()
        before = presence.connected, presence.with_sockets, presence.readers, presence.watched_since
        self.viewers.expire_forms(at)
        if self.viewers.here() != self._announced:
            self.announce()
        presence.update(
            self.viewers.everywhere(), self.viewers.with_sockets(), at, watched=bool(self.viewers)
        )
        presence.update_readers(self.viewers.readers(), at)
        self.audience.send_people(but=newcomer)
        return before != (presence.connected, presence.with_sockets, presence.readers, presence.watched_since)

    def _follow_presence(self) -> None:
        if self.needs_reload:
            self.audience.allowed_is_stale = True
        else:
            self.audience.send_allowed(self._model, now())
            self._plan()

    def _plan(self) -> None:
        times = [due.at for due in deadlines(self._model)]
        if expiry := self.viewers.forms_expire_at():
            times.append(expiry)
        self.timers.set_tick(min(times, default=None), now())
        self.timers.set_bots(queries.bot_turns(self._model), now())

    def _plan_after(self, step: Step, at: float) -> None:
        """A move among people with no clock only puts off the moment at which somebody is idle."""
        match, idle = self._model.match, self._model.site.timings.idle
        if (
            step.room_changed
            or not match
            or match.is_timed
            or match.has_bots
            or match.game.moment
            or not self.timers.ticks_by(at + idle)
        ):
            self._plan()

    def _check_link(self, viewer: Viewer) -> None:
        state = self._model.state
        if state.code != viewer.code:
            raise NotFound(Msg("room.not-found"))
        if state.closed:
            raise Closed(Msg("room.closed"))
        if self._services.limiter.enabled and viewer.user not in state.members:
            watchers = sum(other.user not in state.members for other in self.viewers)
            if watchers >= WATCHERS_PER_ROOM:
                raise TooMany(Msg("limit.watchers"))

    def _check_not_removed(self, viewer: Viewer) -> None:
        if viewer.user in self._model.state.removed:
            raise Removed(Msg("room.removed"))

    def _check_may_watch(self, viewer: Viewer) -> None:
        """A watcher of a duplicate table could be a player at a slower one."""
        state = self._model.state
        if state.event and state.event.is_duplicate and viewer.user not in state.members:
            raise PlayersOnly(Msg("room.players-only"))
        if state.daily and viewer.user not in state.members:
            raise PlayersOnly(Msg("room.daily-table"))

    async def _act_on_deadlines(self) -> None:
        """Deadlines come before any command, so that it does not matter how late a timer is."""
        match, due_at = self._model.match, self.timers.due_at
        if match and match.is_timed and await self._services.uptime.renew_if_lapsed():
            due_at = 0  # there may be an outage to give back
        if due_at is not None and due_at <= now():
            times = [due.at for due in deadlines(self._model)]  # moves may have put them all off
            with suppress(Refused):  # the rules failed, and the match has been closed
                while await self._apply(Tick()):
                    pass
            self.audience.allowed_is_stale |= any(at <= now() for at in times)
            self._plan()

    async def _apply(
        self, command: RoomCommand, sender: Viewer | None = None, ref: Ref | None = None
    ) -> bool:
        """Returns whether the command made an entry. The loser of a race judges its command again."""
        while True:
            at = now()
            try:
                change = decide(self._model, command, at)
            except Refused:
                if self._may_be_behind(command) and await self._catch_up():
                    continue
                raise
            if change is None:
                return False
            rehearsal = await rehearse(change.state) if change.type == "start" else None
            try:
                result = enter(self._model, command, change, at, rehearsal)
            except RulesFailed:
                await self._stop_match()
                raise Refused(Msg("room.broken")) from None
            self.needs_reload = True
            if await self._services.commit(self.id, self._model.seq, result):
                await self._tell(result, sender, ref)
                self.needs_reload = False
                return True
            await self._catch_up()

    def _may_be_behind(self, command: RoomCommand) -> bool:
        """Whether a refusal could be wrong, because another process has since changed the room."""
        if isinstance(command, Asked) and isinstance(command.command, MakeMove):
            # A move must have been legal ever since its sender's `seq`, so no later entry can save it.
            return command.command.seq > self._model.seq
        return not self._services.database.is_sqlite and not isinstance(command, BotMove)

    async def _stop_match(self) -> None:
        """The rules have raised. The log gets a record that does it again, and only this match stops."""
        failed, self.needs_reload = self._model.state.match_id, True
        log.exception("The rules failed", extra={"room": self.id, "record": self._model.evidence()})
        await self._catch_up()
        await self._close_broken(failed or "")

    async def _close_broken(self, match: str) -> None:
        async with self._services.database.read() as connection:
            totals = await history.totals(connection, match)
        if await self._apply(CloseBroken(match, totals)):
            self._services.metrics.broken_matches.inc()

    async def _catch_up(self) -> bool:
        """Returns whether there was anything new."""
        sent_seq = self.sent_seq
        entries = await self._services.journal.read(self.id, None if self.needs_reload else sent_seq)
        if self.needs_reload:
            entries = await self._reload(entries)
        self.needs_reload = True
        async for _, entry in in_slices(entries):
            await self._tell(follow(self._model, entry, now(), await rehearse_stored(entry)))
        self.needs_reload = False
        state = self._model.state
        if state.match and state.status == "playing" and self._model.match is None:
            await self._close_broken(state.match.id)
        self._plan()
        return self.sent_seq != sent_seq

    async def _reload(self, entries: list[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
        """Rebuild the model as far as the viewers know it, and return the entries that they have missed."""
        if not entries:
            raise NotFound(Msg("room.not-found"))
        first, checkpoint = entries[0]
        known = self.sent_seq - first + 1 if self.sent_seq >= first else len(entries)
        loaded_at, rehearsal = self._presence.loaded_at, await rehearse_stored(checkpoint)
        model = load(first, checkpoint, self._presence, self._services.site, loaded_at, rehearsal)
        async for _, entry in in_slices(entries[1:known]):
            follow(model, entry, loaded_at)
        self._model = model
        await self._learn_names()
        self.audience.unseen = turns.unseen(self._model.state)
        if self.sent_seq != self._model.seq:
            self.sent_seq = self._model.seq
            self.audience.restate(self._model, now())
        return entries[known:]

    async def _tell(self, step: Step, sender: Viewer | None = None, ref: Ref | None = None) -> None:
        fields = step.entry.set
        if fields and ("members" in fields or self._lacks_names()):
            await self._learn_names()
        self.sent_seq, at = self._model.seq, now()
        self._plan_after(step, at)
        self.audience.send_update(self._model, step, at, sender, ref)
        if fields and not fields.keys().isdisjoint(("members", "automatic", "status")):
            # Namesakes are numbered by membership.
            self.audience.unseen = turns.unseen(self._model.state)
            self.audience.send_people()

    def _lacks_names(self) -> bool:
        return not self.audience.names.keys() >= {*self.audience.users_to_name(self._model)}

    async def _learn_names(self, *newcomers: str) -> None:
        wanted = [*dict.fromkeys([*self.audience.users_to_name(self._model), *newcomers])]
        async with self._services.database.read() as connection:
            self.audience.names = await names.in_room(connection, self.id, wanted)
            self.audience.faces = await users.faces(connection, wanted)
