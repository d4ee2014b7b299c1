"""A live room. It takes one command at a time: check it, append it, commit, then tell the viewers."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeAlias

from app.core.errors import NotFound, TooMany, Unsure
from app.core.limits import WATCHERS_PER_ROOM
from app.core.messages import Msg, Refused
from app.engine.cards.events import Event
from app.protocol.commands import Command, Ref
from app.rooms.live.bus import Note
from app.rooms.live.chat import Talk
from app.rooms.live.frames import Frames, Update, users_in
from app.rooms.live.services import Services
from app.rooms.live.timers import Pacer
from app.rooms.live.viewers import Close, Names, Viewer, Viewers
from app.rooms.model.context import Asking
from app.rooms.model.history_writes import effects
from app.rooms.model.model import Before, Change, Ledger
from app.rooms.model.playing import close_broken, welcome
from app.rooms.model.step import decide
from app.store import matches, users
from app.store.database import Unavailable
from app.store.journal import Entry

# Looks at the room and says what to change, if anything, or raises `Refused`. It may be asked again.
Decision: TypeAlias = Callable[[Ledger], Change | None]

log = logging.getLogger(__name__)


class Room:
    ledger: Ledger

    def __init__(self, id: int, services: Services) -> None:
        self.id = id
        self.services = services
        self.lock = asyncio.Lock()  # whoever holds it and has called `settle` sees only what is committed
        self.viewers = Viewers(self._announce)
        self.pacer = Pacer(self)
        self.talk = Talk(self)
        self.names: dict[str, str] = {}
        self.told = -1  # the last `seq` that the viewers were sent
        self.doubtful = True  # the ledger is not loaded, or may hold a change that was never committed

    async def join(self, viewer: Viewer) -> None:
        """Send the viewer the room as it stands, and every change from then on."""
        async with self.lock:
            if not self.viewers:
                self.services.bus.publish(self.id, {"roll_call": True})
            await self._catch_up()
            self._admit(viewer)
            chat = await self.talk.history()
            if person := viewer.person:
                await self._change(lambda ledger: welcome(ledger.state, person))
            self.viewers.add(viewer)
            self.pacer.plan()
            extras = {"people": self.viewers.people(), "chat": chat}
            viewer.send(self._frames().state(viewer.user) | extras)

    def leave(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)
        self._plan_anew()

    def let_go(self) -> None:
        """A room's parts refer to it, so it waits for a full collection. Its match need not."""
        self.pacer.stop()
        if not self.lock.locked():
            self.doubtful = True
            vars(self).pop("ledger", None)

    def hear(self, note: Note) -> None:
        """Act on a note from the bus."""
        spawn, viewers = self.services.spawn, self.viewers
        match note:
            case {"news": seq}:
                spawn(self.refresh(seq))
            case {"chat": _}:
                spawn(self.talk.pass_on())
            case {"relay": frame}:
                viewers.send(frame)
            case {"roll_call": _}:
                self._announce(viewers.here)
            case {"here": people, "process": process} if people or process in viewers.elsewhere:
                viewers.hear_of(process, people)
                self._plan_anew()
            case {"renamed": user} if user in self.names or user in viewers.here:
                spawn(self._rename(user))
            case {"signed_out": user}:
                for viewer in viewers:
                    if viewer.user == user:
                        viewer.close(Close.SIGNED_OUT)

    async def command(self, user: str, command: Command, sender: Viewer | None = None) -> None:
        def decision(ledger: Ledger) -> Change:
            return decide(Asking(ledger, user, self.viewers.present), command)

        await self.submit(decision, sender, command.ref)

    async def submit(self, decision: Decision, sender: Viewer | None = None, ref: Ref = None) -> None:
        async with self.lock:
            try:
                await self.settle()
                await self._change(decision, sender, ref)
            except Unavailable as error:
                log.warning("The database did not answer", extra={"room": self.id, "cause": str(error)})
                raise Unsure(Msg("room.unsure")) from None

    async def settle(self) -> None:
        if self.doubtful:
            await self._catch_up()

    async def refresh(self, newest: int | None = None) -> None:
        """Read what another process has written, or a doubtful commit has left."""
        async with self.lock:
            if self.doubtful or newest is None or newest > self.told:
                await self._catch_up()

    async def _rename(self, user: str) -> None:
        async with self.lock:
            await self._catch_up()
            async with self.services.database.read() as connection:
                self.names |= await users.names(connection, [user])
            self.viewers.rename(user, self.names.get(user, ""))
            self._restate()

    def _admit(self, viewer: Viewer) -> None:
        state = self.ledger.state
        if state.code != viewer.code:
            raise NotFound(Msg("room.not-found"))
        if self.services.limiter.enabled and viewer.user not in state.members:
            watchers = sum(other.user not in state.members for other in self.viewers)
            if watchers >= WATCHERS_PER_ROOM:
                raise TooMany(Msg("limit.watchers"))

    def _announce(self, here: Names) -> None:
        bus = self.services.bus
        bus.publish(self.id, {"here": here, "process": bus.process})

    def _plan_anew(self) -> None:
        if not self.viewers:
            self.pacer.stop()
        elif not self.doubtful:  # else the commit under way plans anew when it is done
            self.pacer.plan()

    async def _change(self, decision: Decision, sender: Viewer | None = None, ref: Ref = None) -> None:
        while True:
            try:
                change = decision(self.ledger)
            except Refused:
                # The refusal may rest on a room that another process has since changed.
                if await self._catch_up():
                    continue
                raise
            if change is None or await self._commit(change, sender, ref):
                return
            await self._catch_up()

    async def _commit(self, change: Change, sender: Viewer | None = None, ref: Ref = None) -> bool:
        """False if another process got there first."""
        ledger = self.ledger
        before, self.doubtful = ledger.note(), True
        try:
            entry, events = ledger.enter(change)
            stored = list(effects(self.id, before, ledger, events))
        except Exception:
            await self._stop_match()
            raise Refused(Msg("room.broken")) from None
        if not await self.services.journal.append(self.id, ledger.seq, entry, stored):
            self.services.metrics.races_lost.inc()
            return False
        self.services.metrics.changes.inc()
        self.services.bus.publish(self.id, {"news": ledger.seq})
        await self._tell(before, entry, events, sender, ref)
        self.doubtful = False
        return True

    async def _stop_match(self) -> None:
        """The rules have raised. The log gets a record that does it again, and only this match stops."""
        setup = self.ledger.state.match
        log.exception("The rules failed", extra={"room": self.id, "record": self.ledger.evidence()})
        failed = setup and setup.id
        await self._catch_up()
        while (state := self.ledger.state).status == "playing" and state.match and state.match.id == failed:
            await self._close_broken()

    async def _close_broken(self) -> None:
        state = self.ledger.state
        assert state.match is not None
        async with self.services.database.read() as connection:
            totals = await matches.totals(connection, state.match.id)
        if await self._commit(close_broken(state, totals)):
            self.services.metrics.broken_matches.inc()
        else:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        """Returns whether there was anything new."""
        told = self.told
        entries = await self.services.journal.read(self.id, None if self.doubtful else told)
        if self.doubtful:
            entries = await self._reload(entries)
        self.doubtful = True
        for _, entry in entries:
            before = self.ledger.note()
            await self._tell(before, entry, self.ledger.follow(entry))
        self.doubtful = False
        if self.ledger.state.status == "playing" and self.ledger.match is None:
            await self._close_broken()
        self.pacer.plan()
        return self.told != told

    async def _reload(self, entries: list[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
        """Rebuild the ledger as far as the viewers know it, and return the entries that they have missed."""
        if not entries:
            raise NotFound(Msg("room.not-found"))
        first, checkpoint = entries[0]
        known = self.told - first + 1 if self.told >= first else len(entries)
        self.ledger = Ledger(first, checkpoint)
        for _, entry in entries[1:known]:
            self.ledger.follow(entry)
        await self._learn_names()
        if self.told != self.ledger.seq:
            self.told = self.ledger.seq
            self._restate()
        return entries[known:]

    async def _tell(
        self, before: Before, entry: Entry, events: list[Event], sender: Viewer | None = None, ref: Ref = None
    ) -> None:
        state = self.ledger.state
        if state is not before.state:
            await self._learn_names()
            self._show_out()
        self.told = self.ledger.seq
        self.pacer.plan(events)
        update = Update(self._frames(), before, entry["type"], events)
        for viewer in self.viewers:
            viewer.send_text(update.text(viewer.user, ref if viewer is sender else None))

    def _show_out(self) -> None:
        """A replaced link keeps nobody in the room but its members."""
        state = self.ledger.state
        for viewer in self.viewers:
            if viewer.user in state.members:
                viewer.code = state.code
            elif viewer.code != state.code:
                viewer.close(Close.NO_ROOM)

    def _restate(self) -> None:
        self._show_out()
        frames = self._frames()
        for viewer in self.viewers:
            viewer.send(frames.state(viewer.user) | {"people": self.viewers.people()})

    async def _learn_names(self) -> None:
        match = self.ledger.match
        holders = (
            {holder.user for seat in match.holders for holder in seat if holder.user} if match else set()
        )
        wanted = (users_in(self.ledger.state) | holders) - self.names.keys()
        if wanted:
            async with self.services.database.read() as connection:
                self.names |= await users.names(connection, wanted)

    def _frames(self) -> Frames:
        return Frames(self.ledger, self.names, self.pacer.timing())
