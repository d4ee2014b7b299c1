"""All that one socket may ask of its room."""

from contextlib import suppress

from msgspec.structs import replace

from app.core.errors import Forbidden, TooMany
from app.core.messages import Msg
from app.protocol import commands as c
from app.protocol import notes
from app.protocol.frames import DoneFrame, HintedFrame, HintFrame, NudgeFrame, SettlementFrame, WhyFrame
from app.protocol.internal import Asked, AwaitNewcomer, Merge
from app.rooms.live import admission
from app.rooms.live.room import Room, now
from app.rooms.live.services import Services
from app.rooms.live.viewers import Viewer
from app.rooms.model import delays, queries
from app.rooms.model.commands.context import CommandContext
from app.rooms.model.model import RoomModel
from app.rooms.rate_limits import Rate
from app.store import history_writes, users
from app.texts import Reader
from app.texts.bot_names import bot_name


class Session:
    __slots__ = ("_room", "_services", "viewer")

    def __init__(self, room: Room, viewer: Viewer, services: Services) -> None:
        self.viewer = viewer
        self._room = room
        self._services = services

    async def handle(self, frame: c.Request) -> None:
        """The answer goes to the viewer. Raises `Refused`."""
        room, viewer, user = self._room, self.viewer, self.viewer.user
        if type(frame) is c.MakeMove and user:
            await room.submit(Asked(user, frame), viewer, frame.ref)
        elif isinstance(frame, c.Summaries):
            viewer.reads_summaries = frame.wait
            room.note_presence()
            self._acknowledge(frame)
        elif isinstance(frame, c.Looking):
            await room.note_looking(viewer, looking=frame.now)
            self._acknowledge(frame)
        elif isinstance(frame, c.Coming):
            if not await room.submit(AwaitNewcomer(), viewer, frame.ref):
                self._acknowledge(frame)
        elif user is None:
            raise Forbidden(Msg("input.who-are-you"))
        else:
            await self._handle_by_name(user, frame)

    async def _handle_by_name(
        self, user: str, frame: c.Command | c.Chat | c.Nudge | c.Why | c.Hint | c.Settle
    ) -> None:
        room, viewer = self._room, self.viewer
        match frame:
            case c.Chat():
                await self._chat(user, frame)
            case c.Nudge():
                await self._nudge(user, frame)
            case c.Why():
                text = await room.query(lambda model: queries.why_not(_context(model, user), frame.card))
                viewer.send(WhyFrame(text, frame.ref))
            case c.Hint():
                await self._hint(user, frame)
            case c.Settle():
                await self._services.limiter.spend(Rate.HINTS, user)
                sight = await room.query(lambda model: queries.negotiation_sight(_context(model, user)))
                viewer.send(SettlementFrame(await self._services.bots.settle(sight), frame.ref))
            case _:
                await self._learn_of_merges(user, frame)
                await admission.check(room, self._services, user, frame)
                await room.submit(Asked(user, frame), viewer, frame.ref)

    def hold(self, move: str, round_trip: float) -> float:
        """The seconds for which a move waits, so that near and far players race evenly."""

        def seconds(model: RoomModel) -> float:
            is_race = model.match and model.match.game.is_reaction(move)
            return delays.hold(round_trip, model.state.pace) if is_race else 0

        return self._room.peek(seconds) or 0

    def reader(self) -> Reader:
        """For refusals and hints, which may name a seat."""
        t, names = Reader(self.viewer.language), self._room.audience.names
        if not (state := self._room.peek(lambda model: model.state)):
            return t
        seats = [
            (names.get(seat.user) or t("person.deleted"))
            if seat.user
            else bot_name(t, number, len(state.seats), first=state.first_bot, all_bots=not state.people)
            for number, seat in enumerate(state.seats)
        ]
        return Reader(self.viewer.language, state.game, seats)

    async def _learn_of_merges(self, user: str, frame: c.Command) -> None:
        """Whoever asks for a seat may have signed in on another device, as a guest who has seen a hand."""
        asker = user if isinstance(frame, c.Propose) and frame.what in ("substitute", "reclaim") else None
        if isinstance(frame, c.Vote):
            proposal = await self._room.query(lambda model: model.state.proposal)
            asker = proposal.by if proposal else None
        if asker:
            async with self._services.database.read() as connection:
                former_ids = await users.former_ids(connection, asker)
            if former_ids:
                await self._room.submit(Merge(asker, former_ids))

    async def _chat(self, user: str, frame: c.Chat) -> None:
        room, viewer = self._room, self.viewer
        await self._services.limiter.spend(Rate.CHAT, user)
        id = await room.chat.add(user, frame)
        self._services.bus.publish(room.id, notes.NewChat(id))
        answering = None if frame.ref is None else (id, viewer, frame.ref)
        room.chat.send_new(await room.latest_chat(id), answering)

    async def _nudge(self, user: str, frame: c.Nudge) -> None:
        await self._services.limiter.spend(Rate.CHAT, user)
        nudge, notify = await self._room.query(lambda model: queries.nudge(_context(model, user), frame.seat))
        if not await admission.is_blocked_at(self._room, self._services, user, frame.seat):
            self._tell_others(nudge)
        self.viewer.send(nudge if frame.ref is None else replace(nudge, ref=frame.ref))
        with suppress(TooMany):  # the table still hears it
            await self._services.limiter.spend(Rate.NUDGES, f"{user}:{self._room.id}:{frame.seat}")
            async with self._services.database.write() as connection:
                await history_writes.apply(connection, self._room.id, notify)

    async def _hint(self, user: str, frame: c.Hint) -> None:
        await self._services.limiter.spend(Rate.HINTS, user)
        sight = await self._room.query(lambda model: queries.hint_sight(_context(model, user)))
        self._tell_others(HintedFrame(sight.seat))
        self.viewer.send(HintedFrame(sight.seat))
        move, reason = await self._services.bots.hint(sight)
        self.viewer.send(HintFrame(move, frame.ref, self.reader().read(reason) if reason else None))

    def _acknowledge(self, frame: c.Frame) -> None:
        if frame.ref is not None:
            self.viewer.send(DoneFrame(frame.ref))

    def _tell_others(self, frame: NudgeFrame | HintedFrame) -> None:
        self._room.viewers.send(frame, but=self.viewer)
        self._services.bus.publish(self._room.id, notes.Relay(frame))


def _context(model: RoomModel, user: str) -> CommandContext:
    return CommandContext(model, user, now())
