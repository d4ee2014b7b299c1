"""The commands that the server gives a room itself. No client can send one."""

from typing import TypeAlias

from msgspec import Struct

from app.protocol.commands import Command
from app.protocol.tables import Direction


class Asked(Struct, frozen=True):
    """A client's command, with who gave it."""

    user: str
    command: Command


class Tick(Struct, frozen=True):
    """Act on the earliest deadline that has passed."""


class Connect(Struct, frozen=True):
    user: str


class Merge(Struct, frozen=True):
    """These guests have signed in as this user."""

    user: str
    former_ids: tuple[str, ...]


class DeleteUser(Struct, frozen=True):
    user: str


class JoinQuickTable(Struct, frozen=True):
    user: str


class AwaitNewcomer(Struct, frozen=True):
    """Somebody, who may have no name yet, is about to sit down at a quick table."""


class Direct(Struct, frozen=True):
    """An organiser's orders to an event's table."""

    direction: Direction


class CloseDaily(Struct, frozen=True):
    """This try at the daily deal has proved to be somebody's second."""


class CloseRoom(Struct, frozen=True):
    """An operator has closed the room."""


class Unseat(Struct, frozen=True):
    """Between matches, free the seats of those whom the owner has blocked."""

    users: frozenset[str]


class Begin(Struct, frozen=True):
    """Start a room that was opened with bots, before its owner has had time to connect."""


class BotMove(Struct, frozen=True):
    seat: int
    move: str | None  # None if the bot is not waited for and would rather not move
    seen: int


class CloseBroken(Struct, frozen=True):
    """Give up a match that the rules cannot go on with."""

    match: str
    totals: list[int] | None


RoomCommand: TypeAlias = (
    Asked
    | Tick
    | Connect
    | Merge
    | DeleteUser
    | JoinQuickTable
    | AwaitNewcomer
    | Direct
    | CloseDaily
    | CloseRoom
    | Unseat
    | Begin
    | BotMove
    | CloseBroken
)
