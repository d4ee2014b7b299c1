"""Acts on what the bus says, for the rooms that this process has in memory."""

from functools import partial

from app.protocol import notes
from app.rooms.live.registry import RoomRegistry
from app.rooms.live.room import Room
from app.rooms.live.viewers import Close
from app.store import users


class BusListener:
    def __init__(self, registry: RoomRegistry) -> None:
        self._registry = registry
        self._services = registry.services

    def start(self) -> None:
        services = self._services
        services.uptime.on_change = self._site_changed
        services.spawn(services.bus.run(self))

    def bus_changed(self, *, connected: bool) -> None:
        self._services.uptime.bus_changed(connected=connected)

    def hear(self, id: int, note: notes.Note) -> None:
        rooms, bus = self._registry.rooms, self._services.bus
        if id != notes.SITE:
            if id in rooms:
                self._pass_on(rooms[id], note)
        elif isinstance(note, notes.RollCall):
            bus.publish(
                id, notes.AllHere(bus.process, {id: room.viewers.here() for id, room in rooms.items()})
            )
        else:
            for room in list(rooms.values()):
                self._pass_on(room, note)

    def _site_changed(self) -> None:
        for room in self._registry.rooms.values():
            room.note_site_change()

    def _pass_on(self, room: Room, note: notes.Note) -> None:
        later = partial(self._registry.in_background, room.id)
        match note:
            case notes.NewEntry():
                later(partial(Room.refresh, newest=note.seq))
            case notes.NewChat():
                later(_send_new_chat)
            case notes.Relay():
                room.viewers.send(note.frame)
            case notes.RollCall():
                room.announce()
            case notes.Here():
                self._hear_of(room, note.process, note.people)
            case notes.AllHere():
                self._hear_of(room, note.process, note.by_room.get(room.id, notes.Attendance()))
                if room.viewers and room.viewers.elsewhere:
                    later(_send_new_chat)  # a line may have been missed with the rest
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


async def _send_new_chat(room: Room) -> None:
    room.chat.send_new(await room.latest_chat())
