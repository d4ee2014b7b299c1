"""Acts on what the bus says, for the rooms that this process has in memory."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from app.core.slices import in_slices
from app.protocol import notes
from app.rooms.live.registry import RoomRegistry
from app.rooms.live.room import Room
from app.rooms.live.viewers import Close
from app.store import users

ANSWER_SECONDS = 3  # for every process to reach Redis again, and to speak in each of its rooms

_Heard: TypeAlias = tuple[int, str, notes.Attendance]  # a room, another process, and who is with it there


class BusListener:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._services = registry.services
        self._downtime = self._services.site.downtime

    def start(self) -> None:
        services = self._services
        services.uptime.on_change = self._site_changed
        services.spawn(services.bus.run(self))

    def bus_changed(self, *, connected: bool) -> None:
        self._services.uptime.bus_changed(connected=connected)
        if connected:  # whatever was said meanwhile is lost, in both directions
            self._services.spawn(self._rejoin(self._heard()))

    def hear(self, id: int, note: notes.Note) -> None:
        rooms = self._registry.rooms
        match note:
            case notes.Back():
                self._services.spawn(self._forget(self._heard(note.process), after=ANSWER_SECONDS))
            case notes.Gone():
                self._services.spawn(self._forget(self._heard(note.process), after=0))
            case _ if id == notes.SITE:
                for room in list(rooms.values()):
                    self._pass_on(room, note)
            case _ if id in rooms:
                self._pass_on(rooms[id], note)

    def _site_changed(self) -> None:
        """Downtime must reach every clock before its next move. Other changes only move later deadlines."""
        before, self._downtime = self._downtime, self._services.site.downtime
        if self._downtime == before:
            self._services.spawn(self._in_each_room(Room.note_site_change))
        else:
            for room in self._registry.rooms.values():
                room.note_site_change()

    async def _in_each_room(self, act: Callable[[Room], None]) -> None:
        async for id in in_slices(list(self._registry.rooms)):
            if room := self._registry.rooms.get(id):
                act(room)

    async def _rejoin(self, heard: list[_Heard]) -> None:
        def rejoin(room: Room) -> None:
            self._services.bus.join(room.id)
            self._report(room)

        await self._in_each_room(rejoin)
        await self._forget(heard, after=ANSWER_SECONDS)

    def _report(self, room: Room) -> None:
        """Say all that another process may have missed, even since it loaded the room."""
        room.announce()
        self._services.bus.publish(room.id, notes.NewEntry(room.sent_seq), notes.NewChat())

    def _heard(self, of: str | None = None) -> list[_Heard]:
        return [
            (id, process, people)
            for id, room in self._registry.rooms.items()
            for process, people in room.viewers.elsewhere.items()
            if of in (None, process)
        ]

    async def _forget(self, heard: list[_Heard], *, after: float) -> None:
        """Drop what has not been said anew by then: a process says nothing in a room that it has left."""
        await asyncio.sleep(after)
        async for id, process, people in in_slices(heard):
            room = self._registry.rooms.get(id)
            if room and room.viewers.elsewhere.get(process) is people and self._services.bus.connected:
                self._hear_of(room, process, notes.Attendance())

    def _pass_on(self, room: Room, note: notes.Note) -> None:
        later = partial(self._registry.in_background, room.id)
        match note:
            case notes.NewEntry() if room.is_busy or 0 <= room.sent_seq < note.seq:  # it loads no room
                later(partial(Room.refresh, newest=note.seq))
            case notes.NewChat() if room.is_busy or room.viewers:
                later(partial(_send_new_chat, only=note.line))
            case notes.Relay():
                room.viewers.send(note.frame)
            case notes.RollCall():
                self._report(room)
            case notes.Here():
                self._hear_of(room, note.process, note.people)
            case notes.ChatRemoved():
                room.chat.withdraw(note.user)
            case notes.Renamed() if note.user in room.audience.names:
                later(partial(self._rename, user=note.user))
            case notes.SignedOut():
                for viewer in room.viewers:
                    if viewer.user == note.user:
                        viewer.close(Close.SIGNED_OUT)

    def _hear_of(self, room: Room, process: str, people: notes.Attendance) -> None:
        if people or process in room.viewers.elsewhere:
            room.viewers.hear_of(process, people)
            room.note_presence()
            self._registry.release_if_unused(room)

    async def _rename(self, room: Room, user: str) -> None:
        async with self._services.database.read() as connection:
            found = await users.names(connection, [user])
        await room.rename(user, found.get(user, ""))


async def _send_new_chat(room: Room, only: int | None) -> None:
    room.chat.send_new(await room.latest_chat(only))
