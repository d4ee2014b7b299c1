"""One open socket's traffic."""

import asyncio

from starlette.types import Receive

from app.core.errors import Forbidden, TooMany, Unsure, code_of
from app.core.limits import FRAMES_AT_ONCE, check_nesting
from app.core.messages import Msg, Refused
from app.engine.game import Json
from app.protocol import commands as c
from app.rooms.live.room import Room
from app.rooms.live.viewers import Close, Viewer
from app.rooms.model import delays
from app.rooms.rate_limits import Allowance
from app.store.database import Unavailable
from app.texts import Reader
from app.web.socket.lag import Lag


def error_frame(refused: Refused, reader: Reader) -> Json:
    return {"type": "error", "code": code_of(refused), "message": reader.read(refused.reason)}


class Line:
    """Its frames are dealt with one at a time, in order."""

    def __init__(self, room: Room, viewer: Viewer) -> None:
        self._room = room
        self._viewer = viewer
        self._lag = Lag()
        self._allowance = Allowance() if room.services.limiter.enabled else None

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
        room, viewer = self._room, self._viewer
        if isinstance(frame, c.Ping):
            self._ping(frame)
        elif viewer.user is None:
            raise Forbidden(Msg("input.who-are-you"))
        elif type(frame) is c.MakeMove:
            if hold := self._hold(frame.move):
                await asyncio.sleep(hold)
            await room.command(viewer.user, frame, viewer)
            if self._allowance:
                self._allowance.left += 1  # a move that counts is free, however quick the player
        elif isinstance(frame, c.Chat | c.Nudge | c.Why | c.Hint):
            if answer := await room.talk.answer(viewer.user, frame):
                viewer.send(answer | {"ref": frame.ref})
        else:
            await room.command(viewer.user, frame, viewer)

    def _ping(self, frame: c.Ping) -> None:
        if frame.type == "ping":
            self._viewer.send({"type": "pong", "id": self._lag.probe()})
        else:
            self._lag.echo(frame.id)

    def _hold(self, move: str) -> float:
        ledger = self._room.ledger
        verb = ledger.match and ledger.match.game.verbs.get(move.partition(" ")[0])
        return delays.hold(self._lag.round_trip, ledger.state.pace) if verb and verb.reaction else 0

    def _refuse(self, refused: Refused, text: str) -> None:
        room, state = self._room, self._room.ledger.state
        language = self._viewer.language
        t = Reader(language)
        names = [
            (room.names.get(seat.user) or t("person.deleted")) if seat.user else t("room.bot")
            for seat in state.seats
        ]
        frame = error_frame(refused, Reader(language, state.game, names))
        room.services.metrics.refusals.labels(frame["code"]).inc()
        ref = c.ref_in(text)
        self._viewer.send(frame if ref is None else frame | {"ref": ref})
