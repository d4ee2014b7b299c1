"""How processes tell each other that a room has news. A note carries no card, and may be lost."""

import asyncio
import logging
import secrets
from collections import deque
from dataclasses import dataclass
from itertools import count
from typing import Any, Protocol

from msgspec.json import Decoder, encode
from redis.asyncio.connection import AbstractConnection, ConnectionPool, parse_url

from app.protocol.notes import SITE, Back, Gone, Heartbeat, Note, RollCall, SiteNote

BEAT_SECONDS = 1
MISSED_BEATS = 5  # after so many a process counts as gone, and so does the connection to Redis
READS_AT_ONCE = 100  # a read of what has already arrived does not let the loop turn

_MESSAGE = Decoder(tuple[str, int, list[Note]])  # a process, a room and notes

log = logging.getLogger(__name__)


class Listener(Protocol):
    def hear(self, id: int, note: Note) -> None: ...

    def bus_changed(self, *, connected: bool) -> None: ...


class Bus:
    """The bus of a lone process, which has nobody to tell."""

    _listener: Listener

    def __init__(self) -> None:
        self.process = secrets.token_hex(6)
        self.connected = False

    async def run(self, listener: Listener) -> None:
        """Pass other processes' notes to the listener, until cancelled."""
        self._listener = listener

    def join(self, room: int) -> None:
        """Listen to a room and call its roll. This lasts until `leave`, or until the connection breaks."""

    def leave(self, room: int) -> None:
        """Stop listening to a room."""

    def publish(self, room: int, *notes: Note) -> None:
        """Tell the other processes that listen to the room, without waiting."""

    def tell_all(self, note: SiteNote) -> None:
        """Tell every room, in this process too."""
        self._listener.hear(SITE, note)
        self.publish(SITE, note)


@dataclass(slots=True)
class _Subscription:
    is_alone: bool = False  # our last message reached only us, and nobody has spoken since


class RedisBus(Bus):
    """A channel for each room, and one for the site.

    Everything goes over one connection, which RESP3 allows, so Redis acts in the order of the calls here:
    a roll call follows its subscription. Nothing is published in a room that no other process listens to.
    One that begins to listen calls the roll, and is told then what it has missed.
    """

    def __init__(self, url: str, prefix: str) -> None:
        super().__init__()
        self._url = url
        self._prefix = prefix
        self._rooms: dict[int, _Subscription] = {}
        self._commands: list[tuple[str | bytes, ...]] = []  # not yet sent
        self._filled = asyncio.Event()
        self._unanswered: deque[_Subscription | None] = deque()  # one for each PUBLISH
        self._silent_for: dict[str, int] = {}  # beats, by process

    def join(self, room: int) -> None:
        if self.connected:
            self._rooms[room] = _Subscription()
            self._queue("SUBSCRIBE", room)
            self.publish(room, RollCall())

    def leave(self, room: int) -> None:
        if self._rooms.pop(room, None):
            self._queue("UNSUBSCRIBE", room)

    def publish(self, room: int, *notes: Note) -> None:
        subscription = self._rooms.get(room)
        if self.connected and not (subscription and subscription.is_alone):
            self._unanswered.append(subscription)
            self._queue("PUBLISH", room, encode((self.process, room, notes)))

    async def run(self, listener: Listener) -> None:
        self._listener, warned = listener, False
        listener.bus_changed(connected=False)
        while True:
            try:
                await self._converse()
            except* Exception as errors:
                if self.connected or not warned:
                    cause = repr(errors.exceptions[0])
                    log.warning(
                        "Redis is away, so news comes from the database alone", extra={"cause": cause}
                    )
                if self.connected:
                    listener.bus_changed(connected=False)
                self.connected, warned = False, True
            await asyncio.sleep(BEAT_SECONDS)

    def _queue(self, command: str, room: int, *message: bytes) -> None:
        self._commands.append((command, f"{self._prefix}:{room}", *message))
        self._filled.set()

    async def _converse(self) -> None:
        """A connection on which our own heartbeats do not come back counts as broken."""
        options: dict[str, Any] = {"socket_connect_timeout": BEAT_SECONDS, **parse_url(self._url)}
        options |= {"protocol": 3, "socket_timeout": None}
        redis = ConnectionPool(**options).make_connection()  # type: ignore[no-untyped-call]
        try:
            async with asyncio.timeout(BEAT_SECONDS * MISSED_BEATS) as silence:
                await redis.connect()
                self._queue("SUBSCRIBE", SITE)
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(redis, silence))
                    tasks.create_task(self._send(redis))
                    tasks.create_task(self._beat())
        finally:
            await redis.disconnect(nowait=True)
            self._rooms.clear()
            self._commands.clear()
            self._unanswered.clear()

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.publish(SITE, Heartbeat())

    async def _send(self, redis: AbstractConnection) -> None:
        """All the commands that are waiting go in one write."""
        # On a closed connection redis-py would open another, which has none of our subscriptions.
        while await self._filled.wait() and redis.is_connected:
            self._filled.clear()
            commands, self._commands = self._commands, []
            await redis.send_packed_command(redis.pack_commands(commands), check_health=False)

    async def _listen(self, redis: AbstractConnection, silence: asyncio.Timeout) -> None:
        for reads in count(1):
            match await redis.read_response(push_request=True):
                case int(listeners):
                    if subscription := self._unanswered.popleft():
                        subscription.is_alone = listeners == 1
                case [b"message", _, message]:
                    self._receive(message, silence)
                case [b"subscribe", *_] if not self.connected:
                    self.connected = True
                    self.publish(SITE, Back(self.process))
                    self._listener.bus_changed(connected=True)
            if reads % READS_AT_ONCE == 0:
                await asyncio.sleep(0)

    def _receive(self, message: bytes, silence: asyncio.Timeout) -> None:
        process, room, notes = _MESSAGE.decode(message)
        if process != self.process:
            self._silent_for[process] = 0
            if subscription := self._rooms.get(room):
                subscription.is_alone = False
            for note in notes:
                if not isinstance(note, Heartbeat):
                    self._listener.hear(room, note)
        elif Heartbeat() in notes and not silence.expired():
            silence.reschedule(asyncio.get_running_loop().time() + BEAT_SECONDS * MISSED_BEATS)
            self._count_silence()

    def _count_silence(self) -> None:
        """Counted in our own beats as they come back, so that an outage of Redis makes nobody look gone."""
        for process, beats in list(self._silent_for.items()):
            self._silent_for[process] = beats + 1
            if beats > MISSED_BEATS:
                del self._silent_for[process]
                self._listener.hear(SITE, Gone(process))
