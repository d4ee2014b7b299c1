"""What processes tell each other over the bus. A note carries no card, and may be lost."""

from typing import TypeAlias

from msgspec import Struct

from app.protocol.frames import HintedFrame, NudgeFrame

Names: TypeAlias = dict[str, str]  # by user

SITE = 0  # stands for a room in notes that concern every room


class NewEntry(Struct, tag=True):
    seq: int


class NewChat(Struct, tag=True):
    line: int | None = None  # None if any may have been missed


class Relay(Struct, tag=True):
    frame: NudgeFrame | HintedFrame


class RollCall(Struct, tag=True):
    """A process has begun to listen to a room. The others that have it say what it may have missed."""


class Attendance(Struct, frozen=True):
    """Who is in a room through one process."""

    sockets: Names = {}
    forms: Names = {}
    readers: frozenset[str] = frozenset()  # have a socket that asked to be waited for at a deal's summary
    looking: frozenset[str] = frozenset()  # have a socket whose page is in sight

    def __bool__(self) -> bool:
        return bool(self.sockets or self.forms)


class Here(Struct, tag=True):
    process: str
    people: Attendance


class Back(Struct, tag=True):
    """A process has reached Redis, and is about to say `Here` in each room that it still has."""

    process: str


class Gone(Struct, tag=True):
    """What the bus says of a process that has fallen silent."""

    process: str


class Renamed(Struct, tag=True):
    user: str


class ChatRemoved(Struct, tag=True):
    user: str


class SignedOut(Struct, tag=True):
    user: str


class Heartbeat(Struct, tag=True):
    pass


RoomNote: TypeAlias = NewEntry | NewChat | Relay | RollCall | Here
SiteNote: TypeAlias = Back | Gone | Renamed | ChatRemoved | SignedOut | Heartbeat
Note: TypeAlias = RoomNote | SiteNote
