"""`kozyr` with one of its tricks taken out, to see what that is worth. The first argument names the trick."""

import asyncio
import sys
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

from app.cli import main, serve
from app.protocol.frames import Text
from app.web import application
from app.web.socket import wire
from app.web.socket.connection import Connection
from app.web.socket.inbox import Inbox


class ThroughAsgi(WebSocketsSansIOProtocol):
    """Uvicorn's own socket, with a task that receives and one that sends."""

    async def run_asgi(self) -> None:
        self.scope["extensions"][wire.EXTENSION] = self
        self.inbox, self._outbox, self._pumps = Inbox(self.loop, lambda: None), asyncio.Queue(), []
        try:
            await super().run_asgi()
        finally:
            for pump in self._pumps:
                pump.cancel()

    async def send(self, message: Any) -> None:
        await super().send(message)
        if message["type"] == "websocket.accept":
            self._pumps = [self.loop.create_task(pump()) for pump in (self._receive_all, self._send_all)]

    def write(self, text: Text) -> bool:
        self._outbox.put_nowait(b"".join(text) if isinstance(text, tuple) else text)
        return True

    def interrupt(self) -> None:
        self.inbox.put_nowait({"type": "websocket.disconnect"})

    async def _receive_all(self) -> None:
        while (message := await self.receive())["type"] == "websocket.receive":
            self.inbox.put_text(message["text"])
        self.interrupt()

    async def _send_all(self) -> None:
        while True:
            await super().send({"type": "websocket.send", "text": (await self._outbox.get()).decode()})


async def leave_to_python(_: object) -> None:
    pass


# What is replaced, and by what.
TRICKS: dict[str, tuple[object, str, object]] = {
    "wire": (serve, "Wire", ThroughAsgi),
    "short-frames": (wire, "short_text", lambda _: None),
    "quick-pongs": (Connection, "_answer_at_once", None),
    "quiet-keepalive": (wire.Wire, "send_keepalive_ping", WebSocketsSansIOProtocol.send_keepalive_ping),
    "collector": (application, "collect_garbage", leave_to_python),
}

if __name__ == "__main__":
    owner, name, plain = TRICKS[sys.argv[1]]
    getattr(owner, name)  # it may have been renamed
    setattr(owner, name, plain)
    main(sys.argv[2:], prog_name="kozyr")
