"""Uvicorn's websocket, made cheaper for many small frames.

Through ASGI each socket would need a queue and a task to send, and would be paused and resumed for every
message that it receives. Here the transport's own buffer is the queue, only a full inbox pauses it, and a
short text, which nearly every frame is, goes round the library's parser.
This builds on uvicorn's private parts, so pyproject.toml bounds its version and that of websockets.
"""

from typing import Any

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.protocol import OPEN

from app.protocol.frames import Text
from app.web.socket.framing import frame_end, header, short_text
from app.web.socket.inbox import Inbox

BACKLOG = 128 * 1024  # bytes; a viewer this far behind is better served by a fresh state
PIECE = 4096  # bytes parsed at a time, since one read may hold 40,000 frames
EXTENSION = "kozyr.wire"


class Wire(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.inbox = self.queue = Inbox(self.loop, self._read_on)  # type: ignore[assignment]
        self.read_paused = True  # so that uvicorn leaves the pausing to us
        self._unread = b""
        self._has_spoken = False  # since the last keepalive was due
        self._longest = 0  # a long sheet makes a state larger than the backlog, and its reader is not behind

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[EXTENSION] = self
        try:
            await super().run_asgi()
        finally:
            del extensions[EXTENSION]
            self.inbox.messages.clear()
            self._read_on()  # for the answer to our close

    async def receive(self) -> Any:
        return await self.inbox.get()

    async def send(self, message: Any) -> None:
        await super().send(message)
        if message["type"] == "websocket.accept":
            self.request.headers.clear()  # or each full collection would visit them
            self.response.headers.clear()

    def data_received(self, data: bytes) -> None:
        if self.handshake_initiated:
            self._unread += data
            self._has_spoken = True
            self._read_on()
        else:
            super().data_received(data)

    def send_keepalive_ping(self) -> None:
        """A page pings by itself, so only a silent peer is asked."""
        if self._has_spoken:
            self._has_spoken = False
            self.schedule_ping()
        else:
            super().send_keepalive_ping()

    def handle_ping(self) -> None:
        """The pongs of a peer that pings and never reads would fill the memory."""
        if self._is_behind():
            self.transport.abort()
        elif not self.transport.is_closing():
            super().handle_ping()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        # These are cycles, which would hold the socket's memory until a full collection.
        self.conn.parser.close()
        self.inbox.detach()

    def write(self, text: Text) -> bool:
        """Send one frame. False, with nothing written, if the other end has fallen too far behind."""
        if self._is_behind():
            return False
        if self.close_sent or self.transport.is_closing():
            return True
        if isinstance(text, tuple):  # other sockets are sent the same long part, so it is not copied
            length = sum(map(len, text))
            self.transport.writelines((header(length), *text))
        else:
            length = len(text)
            self.transport.write(header(length) + text)
        if length > self._longest:
            self._longest = length
        return True

    def interrupt(self) -> None:
        """Wake whoever waits for this socket's next message, and tell them that none will come."""
        self.inbox.put_nowait({"type": "websocket.disconnect", "code": 1000})

    def _is_behind(self) -> bool:
        return self.transport.get_write_buffer_size() > BACKLOG + self._longest

    def _read_on(self) -> None:
        """The library is given only whole frames, so it is never in the middle of one."""
        unread, start, transport = self._unread, 0, self.transport
        while start < PIECE and (end := frame_end(unread, start, self.config.ws_max_size)):
            if self.inbox.is_full or transport.is_closing():
                break
            self._take(unread[start:end])
            start = end
        self._unread = unread[start:]
        if transport.is_closing():
            return
        if self.inbox.is_full:
            transport.pause_reading()
        elif start >= PIECE:
            transport.pause_reading()
            self.loop.call_soon(self._read_on)
        else:
            transport.resume_reading()

    def _take(self, frame: bytes) -> None:
        is_usual = self.conn.state is OPEN and not self.frames  # which are the fragments of a message
        if is_usual and (text := short_text(frame)) is not None:
            self.inbox.put_text(text)
        else:
            super().data_received(frame)


def wire_of(scope: Scope) -> Wire:
    wire: Wire = scope["extensions"][EXTENSION]
    return wire
