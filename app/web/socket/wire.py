"""Uvicorn's websocket, with a way to write a frame without waiting.

Through ASGI each socket would need a queue and a task to empty it, and waking four of those is a large part
of the cost of a move. Here the transport's own buffer is the queue.
"""

import struct
from typing import Any

from starlette.types import Scope
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

BACKLOG = 128 * 1024  # bytes; a viewer this far behind is better served by a fresh state
EXTENSION = "kozyr.wire"
WHOLE_TEXT = 0x81


class Wire(WebSocketsSansIOProtocol):
    _longest = 0  # a long sheet makes a state larger than the backlog, and its reader is not behind for that

    async def run_asgi(self) -> None:
        extensions: dict[str, Any] = self.scope["extensions"]
        extensions[EXTENSION] = self
        try:
            await super().run_asgi()
        finally:
            del extensions[EXTENSION]

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.conn.parser.close()  # a cycle, which would hold its memory until a full collection

    def write(self, text: bytes) -> bool:
        """False, with nothing written, if the other end has fallen too far behind."""
        if self.transport.get_write_buffer_size() > BACKLOG + self._longest:
            return False
        if len(text) > self._longest:
            self._longest = len(text)
        if not _unsent:
            self.loop.call_soon(flush)
        _unsent[self] = _unsent.get(self, b"") + _header(len(text)) + text
        return True

    def interrupt(self) -> None:
        """Wake whoever waits for this socket's next message, and tell them that none will come."""
        self.queue.put_nowait({"type": "websocket.disconnect", "code": 1000})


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
        return struct.pack("!BB", WHOLE_TEXT, length)
    if length < 2**16:
        return struct.pack("!BBH", WHOLE_TEXT, 126, length)
    return struct.pack("!BBQ", WHOLE_TEXT, 127, length)
