"""Those who are looking at a room through this process, and who else is there through others."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from enum import IntEnum
from typing import Protocol, TypeAlias

import orjson

from app.accounts.people import Person
from app.engine.game import Json

Names: TypeAlias = dict[str, str]  # by user


class Close(IntEnum):
    """Why the server closes a socket. A client comes back by itself only after `TRY_AGAIN`."""

    TRY_AGAIN = 1013
    SIGNED_OUT = 4401
    NO_ROOM = 4404
    TOO_MANY = 4429


class Outlet(Protocol):
    def write(self, text: bytes) -> bool:
        """Queue a frame, unless too many are queued already."""

    def interrupt(self) -> None:
        """Stop reading from the socket, so that it can be closed."""


class Viewer:
    """One socket. Sending only queues, so a slow one never holds up the table."""

    __slots__ = ("_outlet", "closed", "code", "language", "person", "user")

    def __init__(self, person: Person | None, language: str, code: str, outlet: Outlet) -> None:
        self.code = code  # the link by which it came
        self.person = person
        self.user = person.id if person else None
        self.language = language
        self.closed: Close | None = None
        self._outlet = outlet

    def send(self, frame: Json) -> None:
        self.send_text(orjson.dumps(frame))

    def send_text(self, frame: bytes) -> None:
        if not self.closed and not self._outlet.write(frame):
            self.close(Close.TRY_AGAIN)

    def close(self, why: Close) -> None:
        if not self.closed:
            self.closed = why
            self._outlet.interrupt()


class Viewers:
    """Presence counts a person once, however many tabs they have open, on however many processes."""

    def __init__(self, announce: Callable[[Names], None]) -> None:
        self._viewers: list[Viewer] = []
        self._announce = announce
        self.here: Names = {}
        self.elsewhere: dict[str, Names] = {}  # by process
        self.present: Names = {}

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._viewers)

    def __len__(self) -> int:
        return len(self._viewers)

    def add(self, viewer: Viewer) -> None:
        self._count_here(viewer)
        self._viewers.append(viewer)

    def remove(self, viewer: Viewer) -> None:
        if viewer in self._viewers:
            self._viewers.remove(viewer)
            self._count_here()

    def rename(self, user: str, name: str) -> None:
        for viewer in self._viewers:
            if viewer.person and viewer.user == user:
                viewer.person = replace(viewer.person, name=name)
        self._count_here()

    def hear_of(self, process: str, people: Names) -> None:
        """Another process has said who is with it."""
        if people:
            self.elsewhere[process] = people
        else:
            self.elsewhere.pop(process, None)
        self._count_all()

    def send(self, frame: Json) -> None:
        text = orjson.dumps(frame)
        for viewer in self._viewers:
            viewer.send_text(text)

    def people(self) -> list[Json]:
        return [{"id": id, "name": name} for id, name in self.present.items()]

    def _count_here(self, newcomer: Viewer | None = None) -> None:
        people = [viewer.person for viewer in (*self._viewers, newcomer) if viewer and viewer.person]
        here = {person.id: person.name for person in people}
        if here != self.here:
            self.here = here
            self._announce(here)
            self._count_all()

    def _count_all(self) -> None:
        present = {id: name for names in (*self.elsewhere.values(), self.here) for id, name in names.items()}
        if present != self.present:
            self.present = present
            self.send({"type": "presence", "people": self.people()})
