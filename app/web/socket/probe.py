"""The websocket by which `kozyr doctor` sees that a proxy passes them. It says one thing, and closes."""

from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect

from app.hosting.probes import QUERY


async def answer_probe(socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        await socket.send_text(QUERY if socket.scope["query_string"] == QUERY.encode() else "")
        await socket.close()
