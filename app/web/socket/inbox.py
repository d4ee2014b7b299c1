"""The messages of one socket that have arrived and are not yet dealt with."""

import asyncio
from collections.abc import Callable

from starlette.types import Message

FULL = 16  # messages; with so many waiting, the socket is not read


class Inbox:
    """A queue for one reader. An `asyncio.Queue` would hold 3 kB for each socket."""

    __slots__ = ("_loop", "_on_room", "_reader", "answer", "messages", "on_wait")

    def __init__(self, loop: asyncio.AbstractEventLoop, on_room: Callable[[], None]) -> None:
        self.messages: list[Message] = []
        self.on_wait: Callable[[], None] | None = None  # a message has come while the reader is busy
        # Is offered a text that comes while the reader waits, and says whether it has dealt with it.
        self.answer: Callable[[str], bool] | None = None
        self._loop = loop
        self._on_room = on_room
        self._reader: asyncio.Future[None] | None = None

    @property
    def is_full(self) -> bool:
        return len(self.messages) >= FULL

    def put_nowait(self, message: Message) -> None:
        self.messages.append(message)
        if self._reader and not self._reader.done():
            self._reader.set_result(None)
        elif self.on_wait:
            self.on_wait()

    def put_text(self, text: str) -> None:
        if not (self.answer and self._reader and not self._reader.done() and self.answer(text)):
            self.put_nowait({"type": "websocket.receive", "text": text})

    async def get(self) -> Message:
        while not self.messages:
            self._reader = self._loop.create_future()
            await self._reader
        return self.take(0)

    def take(self, index: int) -> Message:
        if len(self.messages) == FULL:
            self._loop.call_soon(self._on_room)
        return self.messages.pop(index)

    def detach(self) -> None:
        """The socket is gone. What it has said can still be taken."""
        self._on_room = lambda: None
