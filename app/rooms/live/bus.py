"""How processes tell each other that a room has news. A note carries no card, and may be lost."""

import asyncio
import logging
import secrets
from collections import deque
from collections.abc import Callable
from typing import Any, TypeAlias

import orjson
from redis.asyncio import Redis

Note: TypeAlias = dict[str, Any]
Listener: TypeAlias = Callable[[int, Note], None]

SITE = 0  # stands for a room in notes that concern every room

BEAT_SECONDS = 1
MISSED_BEATS = 5  # after so many a process counts as gone, and so does the line to Redis
BACKLOG = 10_000  # notes

_BEAT: Note = {"beat": True}

log = logging.getLogger(__name__)


class Bus:
    """The bus of a lone process, which has nobody to tell."""

    def __init__(self) -> None:
        self.process = secrets.token_hex(6)
        self.connected = False

    async def run(self, listener: Listener) -> None:
        """Pass other processes' notes to the listener, until cancelled."""

    def publish(self, room: int, note: Note) -> None:
        """Tell the other processes, without waiting."""


class RedisBus(Bus):
    """It adds two notes of its own: `gone`, when a process has fallen silent, and `roll_call`."""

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
        warned = False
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
                self.connected, warned = False, True
            await asyncio.sleep(BEAT_SECONDS)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            self.publish(SITE, _BEAT)

    async def _send(self, redis: Redis) -> None:
        """All the notes that are waiting go in one message."""
        while await self._filled.wait():
            self._filled.clear()
            message = orjson.dumps([self.process, list(self._outbox)])
            self._outbox.clear()
            await redis.publish(self._channel, message)

    async def _listen(self, redis: Redis, listener: Listener) -> None:
        """A line on which our own beats do not come back is as good as broken."""
        patience = BEAT_SECONDS * MISSED_BEATS
        async with redis.pubsub() as subscription, asyncio.timeout(patience) as silence:
            await subscription.subscribe(self._channel)
            async for message in subscription.listen():
                if message["type"] == "subscribe":
                    # Whatever was said meanwhile is lost, in both directions.
                    self.connected = True
                    self.publish(SITE, {"roll_call": True})
                    listener(SITE, {"roll_call": True})
                    continue
                process, notes = orjson.loads(message["data"])
                if process != self.process:
                    self._silent_for[process] = 0
                    for room, note in notes:
                        if note != _BEAT:
                            listener(room, note)
                elif [SITE, _BEAT] in notes:
                    silence.reschedule(asyncio.get_running_loop().time() + patience)
                    self._count_silence(listener)

    def _count_silence(self, listener: Listener) -> None:
        """Counted in our own beats as they come back, so that an outage of Redis makes nobody look gone."""
        for process, beats in list(self._silent_for.items()):
            self._silent_for[process] = beats + 1
            if beats > MISSED_BEATS:
                del self._silent_for[process]
                listener(SITE, {"gone": process})
