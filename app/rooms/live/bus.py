"""How processes tell each other that a room has news. A note carries no card, and may be lost."""

import asyncio
import logging
import secrets
from collections import deque
from typing import Protocol

from msgspec.json import Decoder, encode
from redis.asyncio import Redis

from app.protocol.notes import SITE, AllHere, Heartbeat, Note, RollCall

BEAT_SECONDS = 1
MISSED_BEATS = 5  # after so many a process counts as gone, and so does the connection to Redis
BACKLOG = 10_000  # notes

_MESSAGE = Decoder(tuple[str, list[tuple[int, Note]]])  # a process, and its notes by room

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

    def publish(self, room: int, note: Note) -> None:
        """Tell the other processes, without waiting."""

    def tell_all(self, note: Note) -> None:
        """Tell every room, in this process too."""
        self._listener.hear(SITE, note)
        self.publish(SITE, note)


class RedisBus(Bus):
    """It speaks for a process that has fallen silent, saying that nobody is there any more."""

    def __init__(self, url: str, channel: str) -> None:
        super().__init__()
        self._url = url
        self._channel = channel
        self._outbox: deque[tuple[int, Note]] = deque(maxlen=BACKLOG)
        self._filled = asyncio.Event()
        self._silent_for: dict[str, int] = {}  # beats, by process

    def publish(self, room: int, note: Note) -> None:
        if self.connected:
            self._outbox.append((room, note))
            self._filled.set()

    async def run(self, listener: Listener) -> None:
        self._listener, warned = listener, False
        listener.bus_changed(connected=False)
        while True:
            try:
                redis = Redis.from_url(self._url, socket_connect_timeout=BEAT_SECONDS)
                async with redis, asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._listen(redis, listener))
                    tasks.create_task(self._send(redis))
                    tasks.create_task(self._beat())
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

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.publish(SITE, Heartbeat())

    async def _send(self, redis: Redis) -> None:
        """All the notes that are waiting go in one message."""
        task = asyncio.current_task()
        # On Python 3.11 `publish` can lose a cancellation, and the task group would wait for ever.
        while task and not task.cancelling() and await self._filled.wait():
            self._filled.clear()
            message = encode([self.process, list(self._outbox)])
            self._outbox.clear()
            await redis.publish(self._channel, message)

    async def _listen(self, redis: Redis, listener: Listener) -> None:
        """A connection on which our own heartbeats do not come back counts as broken."""
        patience = BEAT_SECONDS * MISSED_BEATS
        async with redis.pubsub() as subscription, asyncio.timeout(patience) as silence:
            await subscription.subscribe(self._channel)
            async for message in subscription.listen():
                if message["type"] == "subscribe":
                    # Whatever was said meanwhile is lost, in both directions.
                    self.connected = True
                    self.tell_all(RollCall())
                    listener.bus_changed(connected=True)
                    continue
                process, notes = _MESSAGE.decode(message["data"])
                if process != self.process:
                    self._silent_for[process] = 0
                    for room, note in notes:
                        if not isinstance(note, Heartbeat):
                            listener.hear(room, note)
                elif (SITE, Heartbeat()) in notes:
                    silence.reschedule(asyncio.get_running_loop().time() + patience)
                    self._count_silence(listener)

    def _count_silence(self, listener: Listener) -> None:
        """Counted in our own beats as they come back, so that an outage of Redis makes nobody look gone."""
        for process, beats in list(self._silent_for.items()):
            self._silent_for[process] = beats + 1
            if beats > MISSED_BEATS:
                del self._silent_for[process]
                listener.hear(SITE, AllHere(process, {}))
