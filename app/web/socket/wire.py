"""Uvicorn's websocket, made cheaper for many small frames. docs/performance.md says what that saves.

Through ASGI each socket would need a queue and a task to send, and would be paused and resumed for every
message that it receives. Here the transport's own buffer is the queue, and only a full inbox pauses it.
This builds on uvicorn's private parts, so pyproject.toml bounds its version and that of websockets.
"""

import struct
from typing import Any

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.web.socket.inbox import Inbox

BACKLOG = 128 * 1024  # bytes; a viewer this far behind is better served by a fresh state
PIECE = 4096  # bytes parsed at a time, since one read may hold 40,000 frames
EXTENSION = "kozyr.wire"
WHOLE_TEXT = 0x81

_SHORT, _MEDIUM, _LONG = struct.Struct("!BB"), struct.Struct("!BBH"), struct.Struct("!BBQ")


class Wire(WebSocketsSansIOProtocol):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.inbox = self.queue = Inbox(self.loop, self._read_on)  # type: ignore[assignment]
        self.read_paused = True  # so that uvicorn leaves the pausing to us
        self._unread = b""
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

    def data_received(self, data: bytes) -> None:
        if self._unread or len(data) > PIECE:
            self._unread += data
            self.transport.pause_reading()
            self._read_on()
            return
        super().data_received(data)
        if self.inbox.is_full:
            self.transport.pause_reading()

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

    def write(self, *parts: bytes) -> bool:
        """Send one frame. False, with nothing written, if the other end has fallen too far behind."""
        if self._is_behind():
            return False
        if len(parts) > 1:
            self._write_shared(parts)
            return True
        text = parts[0]
        if len(text) > self._longest:
            self._longest = len(text)
        if not _unsent:
            self.loop.call_soon(flush)
        _unsent[self] = _unsent.get(self, b"") + _header(len(text)) + text
        return True

    def interrupt(self) -> None:
        """Wake whoever waits for this socket's next message, and tell them that none will come."""
        self.inbox.put_nowait({"type": "websocket.disconnect", "code": 1000})

    def _is_behind(self) -> bool:
        return self.transport.get_write_buffer_size() > BACKLOG + self._longest

    def _write_shared(self, parts: tuple[bytes, ...]) -> None:
        """Other sockets are sent the same long part, so it is not copied."""
        length = sum(map(len, parts))
        self._longest = max(self._longest, length)
        if not self.close_sent and not self.transport.is_closing():
            self.transport.writelines((_unsent.pop(self, b"") + _header(length), *parts))

    def _read_on(self) -> None:
        if self.inbox.is_full or self.transport.is_closing():
            return
        if self._unread:
            piece, self._unread = self._unread[:PIECE], self._unread[PIECE:]
            super().data_received(piece)
            self.loop.call_soon(self._read_on)
        else:
            self.transport.resume_reading()


_unsent: dict[Wire, bytes] = {}


def flush() -> None:
    """A whole commit's frames go out together, which is cheaper than system calls between its rooms."""
    unsent = _unsent.copy()
    _unsent.clear()
    for wire, frames in unsent.items():
        if not wire.close_sent and not wire.transport.is_closing():
            wire.transport.write(frames)


def wire_of(scope: Scope) -> Wire:
    wire: Wire = scope["extensions"][EXTENSION]
    return wire


def _header(length: int) -> bytes:
    """RFC 6455, section 5.2. A server's frames are not masked, and ours are never compressed."""
    if length < 126:
        return _SHORT.pack(WHOLE_TEXT, length)
    if length < 2**16:
        return _MEDIUM.pack(WHOLE_TEXT, 126, length)
    return _LONG.pack(WHOLE_TEXT, 127, length)
