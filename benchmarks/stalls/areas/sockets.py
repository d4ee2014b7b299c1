"""Commands: every kind in a frame of 64 kB, and a long match that has all the watchers that it may."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import get_args

from websockets.sync.client import connect

from app.core.limits import WATCHERS_PER_ROOM
from app.protocol.commands import AnyFrame
from app.store.chat import LINES
from benchmarks.stalls.areas.hostile import compact, values
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.rows import Rows, longest
from tests.support.clients import Socket, on_turn


async def seed(rows: Rows) -> None:
    await rows.crowd(WATCHERS_PER_ROOM)


def cases(site: Site) -> Iterator[Case]:
    host = site.host
    waiting = site.server.connect(host.open_room("go"), host, max_size=None)
    for frame in get_args(AnyFrame):
        kind = get_args(frame.model_fields["type"].annotation)[0]
        fields = [name for name in frame.model_fields if name not in ("type", "ref")] or ["ref"]
        yield Case(f"64 kB: {kind}", partial(send_largest, waiting, kind, fields))
    opening = partial(site.server.connect, site.played.in_play.code, host, max_size=None)
    yield (opened := Case("Durak: opening the room", opening))
    socket = opened.result
    yield Case("Durak: a full chat", lambda: [socket.send("chat", text=longest(500)) for _ in range(LINES)])
    with ExitStack() as watchers:
        yield Case(f"Durak: {WATCHERS_PER_ROOM} watchers come", partial(watch, site, watchers))
        yield Case("watched: a chat line", partial(settled, socket, "chat", text=longest(500)))
        yield Case("watched: a hint", partial(settled, socket, "hint"))
        yield Case("watched: why", partial(settled, socket, "why", card="AS"))
        yield Case("watched: a renaming", partial(rename, site, socket))
        yield Case("watched: a takeback", partial(take_back, socket))
        yield Case("watched: giving up", partial(settled, socket, "resign"))
        yield Case("watched: the watchers go", watchers.close)


def send_largest(socket: Socket, kind: str, fields: list[str]) -> None:
    for name in fields:
        for value in values():
            socket.raw.send(compact({"type": kind, name: value}))
            settled(socket, "looking", now=True)


def settled(socket: Socket, command: str, **fields: object) -> None:
    """Frames are handled in order, so the answer to a later one shows that this one is done."""
    socket.send(command, **fields)
    socket.ask("why", card="AS")


def watch(site: Site, stack: ExitStack) -> None:
    """All at once, as after a restart. They read their frames, and do not parse them."""
    url = f"ws://127.0.0.1:{site.server.port}/ws/rooms/{site.played.in_play.code}"
    options = {"proxy": None, "max_size": None, "max_queue": None}
    sockets = [
        stack.enter_context(connect(url, additional_headers=site.guest(f"u{number}").headers, **options))
        for number in range(WATCHERS_PER_ROOM)
    ]
    assert all(json.loads(socket.recv(60))["type"] == "state" for socket in sockets)


def rename(site: Site, socket: Socket) -> None:
    site.as_host("")("PATCH /api/me", json={"name": longest(40)}).run()
    settled(socket, "looking", now=True)


def take_back(socket: Socket) -> None:
    while on_turn([socket]) and not socket.allowed.get("propose", {}).get("takeback"):
        socket.ask("move", move=socket.legal[0], seq=socket.seq)
    assert socket.do("propose", what="takeback")["change"] == "takeback"
