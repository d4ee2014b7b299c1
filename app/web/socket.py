"""The websocket of a room."""

import asyncio
import re
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from app.engine import Msg, Refused
from app.engine.views import Json
from app.rooms import commands as c
from app.rooms import tempo
from app.rooms.codes import tidy_code
from app.rooms.errors import Forbidden, NotFound, TooMany, Unsure, code_of
from app.rooms.lag import Lag
from app.rooms.limits import FRAMES_AT_ONCE, Allowance, check_nesting
from app.rooms.room import Room
from app.rooms.viewers import Close, Viewer, encode
from app.store.database import Unavailable
from app.texts import Reader
from app.web.context import house_of, language_of, visitor_of
from app.web.guards import comes_from_elsewhere
from app.web.limits import Door, address_of, room_by_code

PATH = re.compile(r"/ws/rooms/([^/]+)")


async def serve_socket(socket: WebSocket) -> None:
    if (found := PATH.fullmatch(socket.scope["path"])) is None or comes_from_elsewhere(socket):
        await socket.close(1008)
        return
    await socket.accept()  # only after this can a browser be told why it is closed
    try:
        why = await _attend(socket, found[1])
    except NotFound:
        why = Close.NO_ROOM
    except Unavailable:
        why = Close.TRY_AGAIN
    except TooMany as refused:
        why = Close.TOO_MANY
        with suppress(WebSocketDisconnect, RuntimeError):
            await socket.send_text(encode(_error(refused, Reader(language_of(socket)))))
    if why:
        reason = why.name.lower().replace("_", "-")
        house_of(socket).services.metrics.sockets_closed.labels(reason).inc()
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(1):  # the other end may have stopped reading
                await socket.close(why, reason)


async def _attend(socket: WebSocket, code: str) -> Close | None:
    """Until either end is done. Returns the server's reason, if it was the server."""
    viewer = Viewer(await visitor_of(socket), language_of(socket), tidy_code(code) or "")
    door: Door = socket.app.state.door
    with door.passing(address_of(socket), viewer.user):
        async with house_of(socket).visit((await room_by_code(socket, code)).id) as room:
            try:
                await room.join(viewer)
                await Line(socket, room, viewer).run()
            finally:
                room.leave(viewer)
    return viewer.closed


def _error(refused: Refused, reader: Reader) -> Json:
    return {"type": "error", "code": code_of(refused), "message": reader.read(refused.reason)}


class Line:
    """One socket's traffic. Its frames are dealt with one at a time, in order."""

    def __init__(self, socket: WebSocket, room: Room, viewer: Viewer) -> None:
        self._socket = socket
        self._room = room
        self._viewer = viewer
        self._lag = Lag()
        self._allowance = Allowance() if room.services.limiter.enabled else None
        self._busy = asyncio.Lock()

    async def run(self) -> None:
        """Until either end closes. A command under way is seen through, or the others would wait for it."""
        reader, writer = asyncio.create_task(self._read()), asyncio.create_task(self._write())
        self._viewer.on_close = writer.cancel
        try:
            await asyncio.wait([reader, writer], return_when=asyncio.FIRST_COMPLETED)
            async with self._busy:
                if reader.done():
                    reader.result()
        finally:
            self._viewer.on_close = None
            reader.cancel()
            writer.cancel()

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):
            while (frame := await self._viewer.next_frame()) is not None:
                await self._socket.send({"type": "websocket.send", "text": frame})

    async def _read(self) -> None:
        while (message := await self._socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or ""
            try:
                self._count()
                check_nesting(text)
                async with self._busy:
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
        elif isinstance(frame, c.Chat | c.Nudge | c.Why | c.Hint):
            if answer := await room.talk.answer(viewer.user, frame):
                viewer.send(answer | {"ref": frame.ref})
        elif isinstance(frame, c.MakeMove):
            if hold := self._hold(frame.move):
                await asyncio.sleep(hold)
            await room.command(viewer.user, frame, viewer)
            if self._allowance:
                self._allowance.left += 1  # a move that counts is free, however quick the player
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
        return tempo.hold(self._lag.round_trip, ledger.state.pace) if verb and verb.reaction else 0

    def _refuse(self, refused: Refused, text: str) -> None:
        room, state = self._room, self._room.ledger.state
        language = self._viewer.language
        t = Reader(language)
        names = [
            (room.names.get(seat.user) or t("person.deleted")) if seat.user else t("room.bot")
            for seat in state.seats
        ]
        frame = _error(refused, Reader(language, state.game, names))
        room.services.metrics.refusals.labels(frame["code"]).inc()
        ref = c.ref_in(text)
        self._viewer.send(frame if ref is None else frame | {"ref": ref})
