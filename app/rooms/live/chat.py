"""A room's chat, which is stored apart from its journal."""

from collections.abc import Mapping

from app.core.messages import Msg, Refused
from app.protocol.commands import Chat
from app.protocol.frames import ChatFrame
from app.store import chat
from app.store.database import Database
from app.texts import Reader
from app.texts.typed import clean_chat


class ChatLog:
    __slots__ = ("_database", "_room", "_sent")

    def __init__(self, database: Database, room: int) -> None:
        self._database = database
        self._room = room
        self._sent: set[int] = set()  # the latest lines that the viewers have been sent

    async def add(self, user: str, frame: Chat) -> int:
        """Returns the line's id."""
        english = Reader("en")
        if frame.phrase is not None and f"phrase.{frame.phrase}" not in english.texts:
            raise Refused(Msg("room.no-such-phrase"))
        text = english(f"phrase.{frame.phrase}") if frame.phrase else clean_chat(frame.text)
        async with self._database.write() as connection:
            return await chat.add(connection, self._room, user, text, frame.phrase)

    async def latest(self, names: Mapping[str, str], since: float) -> list[ChatFrame]:
        async with self._database.read() as connection:
            rows = await chat.latest(connection, self._room)
        return [
            ChatFrame(
                row.id,
                row.user_id,
                names.get(row.user_id, row.name),
                row.text,
                row.phrase,
                row.said_at.isoformat(),
            )
            for row in rows
            if row.said_at.timestamp() >= since
        ]

    def take_unsent(self, lines: list[ChatFrame]) -> list[ChatFrame]:
        new = [line for line in lines if line.id not in self._sent]
        self._sent = {*sorted({*self._sent, *(line.id for line in new)})[-2 * chat.LINES :]}
        return new
