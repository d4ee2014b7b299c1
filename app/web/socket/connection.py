"""One open socket's traffic."""

import asyncio
from contextlib import suppress

from msgspec import UNSET
from starlette.types import Message, Receive

from app.core.errors import TooMany, Unsure, code_of, reason_of
from app.core.limits import FRAMES_AT_ONCE, check_nesting
from app.core.messages import Msg, Refused
from app.protocol import commands as c
from app.protocol.frames import ErrorFrame, PongFrame, Ref
from app.rooms.live.services import Services
from app.rooms.live.session import Session
from app.rooms.live.viewers import Close
from app.rooms.rate_limits import Allowance
from app.store.database import Unavailable
from app.texts import Reader
from app.web.socket.lag import Lag

OVERTAKE_SECONDS = 1
MOST_HELD = 16


def error_frame(refused: Refused, reader: Reader, ref: Ref | None = None) -> ErrorFrame:
    message = reader.read(refused.reason)
    return ErrorFrame(code_of(refused), reason_of(refused), message, UNSET if ref is None else ref)


def _is_ping(text: str) -> bool:
    check_nesting(text)
    frame = c.parse_frame(text)
    return isinstance(frame, c.Ping) and frame.type == "ping"


class Connection:
    """Its frames are dealt with one at a time, in order. A ping may overtake, if the database is slow."""

    def __init__(self, session: Session, services: Services) -> None:
        self._session = session
        self._viewer = session.viewer
        self._refusals = services.metrics.refusals
        self._database = services.database
        self._lag = Lag()
        self._reading_ahead: asyncio.Task[None] | None = None
        self._allowance = Allowance() if services.limiter.enabled else None

    async def run(self, receive: Receive) -> None:
        """Until either end closes."""
        loop = asyncio.get_running_loop()
        held: list[Message] = []
        while True:
            message = held.pop(0) if held else await receive()
            if message["type"] != "websocket.receive" or self._viewer.closed:
                return
            text = message.get("text") or ""
            timer = loop.call_later(OVERTAKE_SECONDS, self._start_reading_ahead, receive, held)
            try:
                self._count()
                check_nesting(text)
                await self._handle(c.parse_frame(text))
            except Unavailable:
                self._refuse(Unsure(Msg("room.unsure")), text)
            except Refused as refused:
                self._refuse(refused, text)
            finally:
                timer.cancel()
                if self._reading_ahead:
                    self._reading_ahead.cancel()
                    self._reading_ahead = None

    def _start_reading_ahead(self, receive: Receive, held: list[Message]) -> None:
        self._reading_ahead = asyncio.create_task(self._read_ahead(receive, held))

    async def _read_ahead(self, receive: Receive, held: list[Message]) -> None:
        """A client that gets no pong takes its line for dead, and dials again for nothing."""
        while len(held) < MOST_HELD and all(message["type"] == "websocket.receive" for message in held):
            held.append(await receive())
            with suppress(Refused):  # it is refused in its turn
                if self._database.is_slow and _is_ping(held[-1].get("text") or ""):
                    self._count()
                    held.pop()
                    self._viewer.send(PongFrame(0, busy=True))

    def _count(self) -> None:
        if self._allowance and not self._allowance.spend():
            if self._allowance.left < -FRAMES_AT_ONCE:
                self._viewer.close(Close.TOO_MANY)
            raise TooMany(Msg("limit.frames"))

    async def _handle(self, frame: c.AnyFrame) -> None:
        if type(frame) is c.MakeMove:
            if hold := self._session.hold(frame.move, self._lag.round_trip):
                await asyncio.sleep(hold)
            await self._session.handle(frame)
            if self._allowance:
                self._allowance.left += 1  # a move that counts is free, however quick the player
        elif not isinstance(frame, c.Ping):
            await self._session.handle(frame)
        elif frame.type == "ping":
            self._viewer.send(PongFrame(self._lag.probe()))
        else:
            self._lag.echo(frame.id)

    def _refuse(self, refused: Refused, text: str) -> None:
        frame = error_frame(refused, self._session.reader(), c.ref_in(text))
        self._refusals.labels(frame.code).inc()
        self._viewer.send(frame)
