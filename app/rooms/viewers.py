"""Those who are looking at a room through this process."""

import asyncio
from collections import deque
from collections.abc import Callable, Iterator
from enum import IntEnum

import orjson

from app.accounts.people import Person
from app.engine.views import Json

BACKLOG = 256  # frames; a viewer this far behind is better served by a fresh state


class Close(IntEnum):
    """Why the server closes a socket. A client comes back by itself only after `TRY_AGAIN`."""

    TRY_AGAIN = 1013
    SIGNED_OUT = 4401
    NO_ROOM = 4404
    TOO_MANY = 4429


class Viewer:
    """One socket. Sending only queues, so a slow one never holds up the table."""

    __slots__ = ("_frames", "_wake", "closed", "code", "language", "on_close", "person", "user")

    def __init__(self, person: Person | None, language: str, code: str) -> None:
        self.code = code  # the link by which it came
        self.person = person
        self.user = person.id if person else None
        self.language = language
        self.closed: Close | None = None
        self.on_close: Callable[[], object] | None = None  # stops the writer, even one stuck on a full line
        self._frames: deque[str] = deque()
        self._wake: asyncio.Future[None] | None = None

    def send(self, frame: Json) -> None:
        if len(self._frames) >= BACKLOG:
            self.close(Close.TRY_AGAIN)
        elif not self.closed:
            self._frames.append(orjson.dumps(frame).decode())
            if self._wake and not self._wake.done():
                self._wake.set_result(None)

    def close(self, why: Close) -> None:
        self.closed = self.closed or why
        self._frames.clear()
        if self.on_close:
            self.on_close()

    async def next_frame(self) -> str | None:
        """The next frame to write; none once the socket is to be closed."""
        while not self._frames and not self.closed:
            self._wake = asyncio.get_running_loop().create_future()
            await self._wake
        return self._frames.popleft() if self._frames else None


class Viewers:
    """Presence counts a person once, however many tabs they have open."""

    def __init__(self) -> None:
        self._viewers: list[Viewer] = []
        self.present: dict[str, str] = {}  # names by id

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._viewers)

    def __len__(self) -> int:
        return len(self._viewers)

    def add(self, viewer: Viewer) -> None:
        self._count(viewer)
        self._viewers.append(viewer)

    def remove(self, viewer: Viewer) -> None:
        if viewer in self._viewers:
            self._viewers.remove(viewer)
            self._count(None)

    def send(self, frame: Json) -> None:
        for viewer in self._viewers:
            viewer.send(frame)

    def people(self) -> list[Json]:
        return [{"id": id, "name": name} for id, name in self.present.items()]

    def _count(self, newcomer: Viewer | None) -> None:
        people = [viewer.person for viewer in (*self._viewers, newcomer) if viewer and viewer.person]
        present = {person.id: person.name for person in people}
        if present != self.present:
            self.present = present
            self.send({"type": "presence", "people": self.people()})
