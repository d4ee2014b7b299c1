"""One open socket's traffic."""

import asyncio
import time
from contextlib import suppress

from msgspec import UNSET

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
from app.web.socket.inbox import Inbox
from app.web.socket.lag import Lag

OVERTAKE_SECONDS = 1
PAGES_PING = '{"type":"ping"}'


def error_frame(refused: Refused, reader: Reader, ref: Ref | None = None) -> ErrorFrame:
    message = reader.read(refused.reason)
    return ErrorFrame(code_of(refused), reason_of(refused), message, UNSET if ref is None else ref)


def _is_ping(text: str) -> bool:
    check_nesting(text)
    frame = c.parse_frame(text)
    return isinstance(frame, c.Ping) and frame.type == "ping"


class Connection:
    """Its frames are dealt with one at a time, in order. A ping may overtake, if the database is slow."""

    def __init__(self, session: Session, services: Services, inbox: Inbox) -> None:
        self._session = session
        self._viewer = session.viewer
        self._refusals = services.metrics.refusals
        self._database = services.database
        self._inbox = inbox
        self._lag = Lag()
        self._busy_since = 0.0
        self._overtaking: asyncio.TimerHandle | None = None
        self._allowance = Allowance() if services.limiter.enabled else None

    async def run(self) -> None:
        """Until either end closes."""
        self._inbox.on_wait, self._inbox.answer = self._plan_overtaking, self._answer_at_once
        try:
            while True:
                message = await self._inbox.get()
                if message["type"] != "websocket.receive" or self._viewer.closed:
                    return
                text, self._busy_since = message.get("text") or "", time.monotonic()
                if self._inbox.messages:
                    self._plan_overtaking()
                try:
                    self._count()
                    check_nesting(text)
                    if type(frame := c.parse_frame(text)) is c.MakeMove:
                        await self._move(frame)
                    elif isinstance(frame, c.Ping):
                        self._ping(frame)
                    else:
                        await self._session.handle(frame)
                except Unavailable:
                    self._refuse(Unsure(Msg("room.unsure")), text)
                except Refused as refused:
                    self._refuse(refused, text)
                self._stop_overtaking()
        finally:
            self._inbox.on_wait = self._inbox.answer = None
            self._stop_overtaking()

    def _answer_at_once(self, text: str) -> bool:
        """Pages ping more often than they move, and this spares waking the task and parsing."""
        if text != PAGES_PING or (self._allowance and self._allowance.left < 1):
            return False
        self._count()
        self._pong()
        return True

    def _plan_overtaking(self) -> None:
        if not self._overtaking:
            seconds = self._busy_since + OVERTAKE_SECONDS - time.monotonic()
            self._overtaking = asyncio.get_running_loop().call_later(max(seconds, 0), self._overtake)

    def _stop_overtaking(self) -> None:
        if self._overtaking:
            self._overtaking.cancel()
            self._overtaking = None

    def _overtake(self) -> None:
        """A client that gets no pong takes its line for dead, and dials again for nothing."""
        self._overtaking = None
        for message in list(self._inbox.messages) if self._database.is_slow else ():
            with suppress(Refused):  # it is refused in its turn
                if _is_ping(message.get("text") or ""):
                    self._count()
                    self._inbox.take(self._inbox.messages.index(message))
                    self._viewer.send(PongFrame(0, busy=True))

    def _count(self) -> None:
        if self._allowance and not self._allowance.spend():
            if self._allowance.left < -FRAMES_AT_ONCE:
                self._viewer.close(Close.TOO_MANY)
            raise TooMany(Msg("limit.frames"))

    async def _move(self, frame: c.MakeMove) -> None:
        if hold := self._session.hold(frame.move, self._lag.round_trip):
            await asyncio.sleep(hold)
        await self._session.handle(frame)
        if self._allowance:
            self._allowance.left += 1  # a move that counts is free, however quick the player

    def _ping(self, frame: c.Ping) -> None:
        if frame.type == "ping":
            self._pong()
        else:
            self._lag.echo(frame.id)

    def _pong(self) -> None:
        self._viewer.send(PongFrame(self._lag.probe()))

    def _refuse(self, refused: Refused, text: str) -> None:
        frame = error_frame(refused, self._session.reader(), c.ref_in(text))
        self._refusals.labels(frame.code).inc()
        self._viewer.send(frame)
