"""Notices a Postgres that has frozen, for which the driver would wait for ever, and frees those who wait.

A slow query is not an outage, so nothing is ended for its length. When a caller has waited for a second, a
new connection is tried. If that is silent too, every connection is cut, and callers are refused at once until
the database answers again.
"""

import asyncio
import socket
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

from app.store.database.errors import Unavailable

if TYPE_CHECKING:
    import psycopg

TICK = 0.25
SUSPECT_AFTER = 1.0
SILENT_TICKS = 10  # not seconds, so that a stalled event loop is not taken for a stalled database
PROBE_SECONDS = 6
CANCEL_SECONDS = 0.5
FROZEN = "the database has stopped answering"


@asynccontextmanager
async def within(seconds: float) -> AsyncIterator[None]:
    """Raise `Unavailable` if the block takes longer."""
    try:
        # The driver meets a first cancellation by asking the database to stop, and a second by hanging up.
        async with asyncio.timeout(seconds + CANCEL_SECONDS), asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise Unavailable("no answer in time") from None


class Watchdog:
    """On SQLite, which never calls `connect`, it only keeps track of who is waiting."""

    def __init__(self) -> None:
        self._waiting: dict[object, float] = {}  # since when, the oldest first
        self._answers = 0
        self._is_frozen = False
        self._connections: WeakSet[psycopg.AsyncConnection[Any]] = WeakSet()
        self._connecting: set[asyncio.Timeout] = set()
        self._arguments: tuple[tuple[Any, ...], dict[str, Any]] | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def longest_wait(self) -> float:
        return time.monotonic() - next(iter(self._waiting.values())) if self._waiting else 0

    @contextmanager
    def watching(self) -> Iterator[None]:
        if self._is_frozen:
            raise Unavailable(FROZEN)
        caller = object()
        self._waiting[caller] = time.monotonic()
        if self._arguments:
            self._start()
        try:
            yield
            self._answers += 1
        finally:
            del self._waiting[caller]

    async def connect(self, *args: Any, **options: Any) -> "psycopg.AsyncConnection[Any]":
        """Takes the place of the driver's own."""
        import psycopg

        self._arguments = args, options
        self._start()
        try:
            async with asyncio.timeout(0 if self._is_frozen else None) as limit:
                self._connecting.add(limit)
                try:
                    connection = await psycopg.AsyncConnection.connect(*args, **options)
                finally:
                    self._connecting.remove(limit)
        except TimeoutError:
            raise psycopg.OperationalError(FROZEN) from None
        self._connections.add(connection)
        return connection

    async def close(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    def _start(self) -> None:
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._watch())

    async def _watch(self) -> None:
        while self._waiting or self._is_frozen:
            await asyncio.sleep(TICK)
            if self._is_frozen or self.longest_wait > SUSPECT_AFTER:
                await self._investigate()

    async def _investigate(self) -> None:
        answers, probe = self._answers, asyncio.create_task(self._is_answering())
        try:
            for _ in range(SILENT_TICKS):
                await asyncio.wait([probe], timeout=TICK)
            if not (probe.done() and probe.result()) and answers == self._answers:
                self._give_up()
            if await probe:
                self._is_frozen = False
                await asyncio.sleep(SUSPECT_AFTER)
        finally:
            probe.cancel()

    async def _is_answering(self) -> bool:
        """A refusal is an answer too: whoever gets one is not left waiting."""
        import psycopg

        assert self._arguments
        args, options = self._arguments
        try:
            async with within(PROBE_SECONDS):
                connection = await psycopg.AsyncConnection.connect(*args, **options)
                try:
                    await connection.execute("SELECT 1")  # a pooler accepts connections by itself
                finally:
                    await connection.close()
        except (Unavailable, psycopg.errors.ConnectionTimeout):
            return False
        except psycopg.Error:
            pass
        return True

    def _give_up(self) -> None:
        self._is_frozen = True
        for limit in self._connecting:
            if not limit.expired():
                limit.reschedule(0)
        for connection in self._connections:
            if not connection.closed:
                _cut(connection.fileno())


def _cut(descriptor: int) -> None:
    """The driver finds the connection lost, and closes it itself."""
    with suppress(OSError):
        borrowed = socket.socket(fileno=descriptor)
        try:
            borrowed.shutdown(socket.SHUT_RDWR)
        finally:
            borrowed.detach()
