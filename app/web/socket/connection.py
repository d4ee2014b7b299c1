"""One open socket's traffic."""

import asyncio

from msgspec import UNSET
from starlette.types import Receive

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


def error_frame(refused: Refused, reader: Reader, ref: Ref | None = None) -> ErrorFrame:
    message = reader.read(refused.reason)
    return ErrorFrame(code_of(refused), reason_of(refused), message, UNSET if ref is None else ref)


class Connection:
    """Its frames are dealt with one at a time, in order."""

    def __init__(self, session: Session, services: Services) -> None:
        self._session = session
        self._viewer = session.viewer
        self._refusals = services.metrics.refusals
        self._lag = Lag()
        self._allowance = Allowance() if services.limiter.enabled else None

    async def run(self, receive: Receive) -> None:
        """Until either end closes."""
        while (message := await receive())["type"] == "websocket.receive" and not self._viewer.closed:
            text = message.get("text") or ""
            try:
                self._count()
                check_nesting(text)
                await self._handle(c.parse_frame(text))
            except Unavailable:
                self._refuse(Unsure(Msg("room.unsure")), text)
            except Refused as refused:
                self._refuse(refused, text)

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
