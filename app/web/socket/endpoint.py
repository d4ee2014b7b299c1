"""The websocket of a room: who is let in, and why it is closed."""

import asyncio
import logging
import re
from contextlib import suppress
from functools import cache

from fastapi import WebSocket, WebSocketDisconnect
from starlette.types import Receive, Scope, Send

from app.core.codes import tidy_code
from app.core.errors import Closed, NotFound, PlayersOnly, Removed, TooMany
from app.core.messages import Msg
from app.hosting.probes import SOCKET_PATH
from app.protocol.frames import encode
from app.rooms.live.viewers import Close, Viewer
from app.store.database import Unavailable
from app.texts import Reader
from app.web.http.context import language_of, registry_of, visitor_of
from app.web.http.gate import invitation_kind, is_closed
from app.web.http.guards import is_cross_origin
from app.web.http.limits import SocketQuota, address_of, room_by_code
from app.web.socket.connection import Connection, error_frame
from app.web.socket.probe import answer_probe
from app.web.socket.wire import wire_of

PATH = re.compile(r"/ws/rooms/([^/]+)")
ROWS = re.compile(r"[1-9][0-9]{0,5}")

log = logging.getLogger(__name__)


async def serve_socket(scope: Scope, receive: Receive, send: Send) -> None:
    socket = WebSocket(scope, receive, send)
    if socket.scope["path"] == SOCKET_PATH:
        await answer_probe(socket)
        return
    if (found := PATH.fullmatch(socket.scope["path"])) is None or is_cross_origin(socket):
        if found:
            _explain_wrong_origin()
        await socket.close(1008)
        return
    await socket.accept()  # only after this can a browser be told why it is closed
    try:
        why = await _attend(socket, found[1])
    except Removed:
        why = Close.REMOVED
    except PlayersOnly:
        why = Close.PLAYERS_ONLY
    except Closed:
        why = Close.CLOSED
    except NotFound:
        why = Close.NO_ROOM
    except Unavailable:
        why = Close.TRY_AGAIN
    except TooMany as refused:
        why = Close.TOO_MANY
        wire_of(scope).write(encode(error_frame(refused, Reader(language_of(socket)))))
    if why:
        registry_of(socket).services.metrics.sockets_closed.labels(why.reason).inc()
        with suppress(WebSocketDisconnect, RuntimeError, TimeoutError):
            async with asyncio.timeout(1):  # the other end may have stopped reading
                await socket.close(why.code, why.reason)


@cache
def _explain_wrong_origin() -> None:
    """A browser is not told why a handshake failed, so the log is: once, since anybody can cause this."""
    log.warning("A socket from another site was refused. If it is this site, name it in KOZYR_PUBLIC_URL")


def _rows_wanted(socket: WebSocket) -> int | None:
    """Anything but a count asks for the whole sheet, as a socket that says nothing does."""
    rows = socket.query_params.get("rows", "")
    return int(rows) if ROWS.fullmatch(rows) else None


async def _attend(socket: WebSocket, code: str) -> Close | None:
    """Until either end is done. Returns the server's reason, if it was the server."""
    person = await visitor_of(socket)
    if person is None and await is_closed(socket) and not await invitation_kind(socket, code):
        raise NotFound(Msg("room.not-found"))
    wire = wire_of(socket.scope)
    viewer = Viewer(person, language_of(socket), tidy_code(code) or "", wire, _rows_wanted(socket))
    socket_quota: SocketQuota = socket.app.state.socket_quota
    with socket_quota.counting(address_of(socket), viewer.user):
        registry, room = registry_of(socket), (await room_by_code(socket, code)).id
        async with registry.connect(room, viewer) as session:
            # In a task of its own, a frame does not resume the server's whole stack of coroutines, twice.
            await asyncio.create_task(Connection(session, registry.services, wire.inbox).run())
    return viewer.closed
