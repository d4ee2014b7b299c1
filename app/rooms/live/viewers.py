"""Those who are looking at a room through this process, and who else is there through others."""

from collections.abc import Iterator
from dataclasses import replace
from enum import Enum
from typing import Protocol

from app.accounts.people import Person
from app.protocol.frames import Allowed, Frame, Text, encode
from app.protocol.notes import Attendance, Names


class Close(Enum):
    """Why the server closes a socket. A client comes back by itself only after `TRY_AGAIN`."""

    TRY_AGAIN = 1013, "try-again"
    SIGNED_OUT = 4401, "signed-out"
    NO_ROOM = 4404, "no-room"
    REMOVED = 4404, "removed"
    PLAYERS_ONLY = 4404, "players-only"
    CLOSED = 4404, "closed"
    TOO_MANY = 4429, "too-many"

    def __init__(self, code: int, reason: str) -> None:
        self.code = code
        self.reason = reason


class Outlet(Protocol):
    def write(self, text: Text) -> bool:
        """Queue one frame's text, unless too many are queued already."""

    def interrupt(self) -> None:
        """Stop reading from the socket, so that it can be closed."""


class Viewer:
    """One socket. Sending only queues, so a slow one never holds up the table."""

    __slots__ = (
        "_outlet",
        "allowed",
        "allowed_in_seq",
        "closed",
        "code",
        "has_bare_table",
        "hidden_at",
        "language",
        "person",
        "reads_summaries",
        "rows",
        "user",
    )

    def __init__(
        self, person: Person | None, language: str, code: str, outlet: Outlet, rows: int | None = None
    ) -> None:
        self.code = code  # the link by which it came
        self.person = person
        self.user = person.id if person else None
        self.language = language
        self.rows = rows  # it wants no more of a sheet than these last ones
        self.closed: Close | None = None
        self.allowed: Allowed | None = None
        # As last sent in a state or an update, which is all that some programs read.
        self.allowed_in_seq: Allowed | None = None
        self.reads_summaries = False  # it has asked to be waited for
        self.hidden_at: int | None = None  # the `seq` since which its page has been out of sight
        self.has_bare_table = False  # it was sent the table while a deal was withheld
        self._outlet = outlet

    def send(self, frame: Frame) -> None:
        self.send_text(encode(frame))

    def send_text(self, text: Text) -> None:
        if not self.closed and not self._outlet.write(text):
            self.close(Close.TRY_AGAIN)

    def close(self, why: Close) -> None:
        if not self.closed:
            self.closed = why
            self._outlet.interrupt()


class Viewers:
    """Presence counts a person once, however many tabs they have open, on however many processes."""

    def __init__(self) -> None:
        self._viewers: list[Viewer] = []
        self._on_forms: dict[str, tuple[str, float]] = {}  # by user: their name, and until when they count
        self.elsewhere: dict[str, Attendance] = {}  # by process

    def __iter__(self) -> Iterator[Viewer]:
        return iter(self._viewers)

    def __len__(self) -> int:
        return len(self._viewers)

    def here(self) -> Attendance:
        sockets = {viewer.person.id: viewer.person.name for viewer in self._viewers if viewer.person}
        readers = frozenset(viewer.user for viewer in self._viewers if viewer.user and viewer.reads_summaries)
        looking = frozenset(
            viewer.user for viewer in self._viewers if viewer.user and viewer.hidden_at is None
        )
        forms = {user: name for user, (name, _) in self._on_forms.items()}
        return Attendance(sockets, forms, readers, looking)

    def looking(self) -> frozenset[str]:
        return self.here().looking.union(*(at.looking for at in self.elsewhere.values()))

    def readers(self) -> frozenset[str]:
        return self.here().readers.union(*(at.readers for at in self.elsewhere.values()))

    def with_sockets(self) -> Names:
        return {id: name for at in (*self.elsewhere.values(), self.here()) for id, name in at.sockets.items()}

    def everywhere(self) -> Names:
        forms = {id: name for at in (*self.elsewhere.values(), self.here()) for id, name in at.forms.items()}
        return self.with_sockets() | forms

    def add(self, viewer: Viewer) -> None:
        self._viewers.append(viewer)
        self._on_forms.pop(viewer.user or "", None)

    def remove(self, viewer: Viewer) -> None:
        if viewer in self._viewers:
            self._viewers.remove(viewer)

    def put_on_form(self, person: Person, until: float) -> None:
        """A form has no socket, so its reader counts as present for a while after each request."""
        self._on_forms[person.id] = person.name, until

    def forms_expire_at(self) -> float | None:
        return min((until for _, until in self._on_forms.values()), default=None)

    def expire_forms(self, now: float) -> None:
        self._on_forms = {user: form for user, form in self._on_forms.items() if form[1] > now}

    def rename(self, user: str, name: str) -> None:
        for viewer in self._viewers:
            if viewer.person and viewer.user == user:
                viewer.person = replace(viewer.person, name=name)

    def hear_of(self, process: str, people: Attendance) -> None:
        """Another process has said who is with it."""
        if people:
            self.elsewhere[process] = people
        else:
            self.elsewhere.pop(process, None)

    def send(self, frame: Frame, *, but: Viewer | None = None) -> None:
        text = encode(frame)
        for viewer in self._viewers:
            if viewer is not but:
                viewer.send_text(text)
