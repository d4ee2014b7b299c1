"""A room's chat, which is stored apart from its journal."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from msgspec.structs import replace

from app.core.messages import Msg, Refused
from app.protocol.commands import Chat
from app.protocol.frames import ChatFrame, ChatRemovedFrame, Ref, encode
from app.rooms.live.viewers import Viewer, Viewers
from app.store import chat
from app.store.database import Database
from app.store.moderation import blocks
from app.texts import Reader
from app.texts.typed import clean_chat


class Line(NamedTuple):
    frame: ChatFrame
    hidden_from: Set[str]  # those who have blocked its speaker


class ChatLog:
    __slots__ = ("_database", "_room", "_sent", "_speakers", "_viewers")

    def __init__(self, database: Database, room: int, viewers: Viewers) -> None:
        self._database = database
        self._room = room
        self._viewers = viewers
        self._sent: set[int] = set()  # the latest lines that the viewers have been sent
        self._speakers: frozenset[str] = frozenset()  # of all that they have been sent

    async def add(self, user: str, frame: Chat) -> int:
        """Returns the line's id."""
        english = Reader("en")
        if frame.phrase is not None and f"phrase.{frame.phrase}" not in english.texts:
            raise Refused(Msg("room.no-such-phrase"))
        text = english(f"phrase.{frame.phrase}") if frame.phrase else clean_chat(frame.text)
        async with self._database.write() as connection:
            return await chat.add(connection, self._room, user, text, frame.phrase)

    async def latest(self, names: Mapping[str, str], since: float, only: int | None) -> list[Line]:
        async with self._database.read() as connection:
            rows = await chat.latest(connection, self._room, only)
            blockers = await blocks.against(connection, {row.user_id for row in rows})
        return [
            Line(
                ChatFrame(
                    row.id,
                    row.user_id,
                    names.get(row.user_id) or row.name,
                    row.text,
                    row.phrase,
                    row.said_at.isoformat(),
                ),
                blockers[row.user_id],
            )
            for row in rows
            if row.said_at.timestamp() >= since
        ]

    def send_new(self, lines: list[Line], answering: tuple[int, Viewer, Ref] | None = None) -> None:
        """`answering` is a line, and its sender, whose copy carries that `ref`."""
        id, sender, ref = answering or (None, None, "")
        for frame, hidden_from in lines:
            answered = sender if frame.id == id else None
            if frame.id not in self._sent:
                text = encode(frame)
                for viewer in self._viewers:
                    if viewer is not answered and viewer.user not in hidden_from:
                        viewer.send_text(text)
            if answered:
                answered.send(replace(frame, ref=ref))
        self._sent = {*sorted({*self._sent, *(line.frame.id for line in lines)})[-2 * chat.LINES :]}
        self._speakers |= {line.frame.user for line in lines}

    def withdraw(self, user: str) -> None:
        if user in self._speakers:
            self._speakers -= {user}
            self._viewers.send(ChatRemovedFrame(user))
