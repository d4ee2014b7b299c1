"""Every command in a frame of 64 kB, a field at a time; and a long match with all its watchers."""

from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial

from app.core.limits import WATCHERS_PER_ROOM
from app.store.chat import LINES
from benchmarks.stalls.areas.hostile import compact, values
from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.coverage import frames
from benchmarks.stalls.rows import Rows, longest
from benchmarks.stalls.watchers import watch
from tests.support.clients import Socket, on_turn


async def seed(rows: Rows) -> None:
    await rows.crowd(WATCHERS_PER_ROOM)


def cases(site: Site) -> Iterator[Case]:
    host = site.host
    waiting = site.server.connect(host.open_room("go"), host, max_size=None)
    for kind, fields in frames().items():
        yield Case(f"64 kB: {kind}", partial(send_largest, waiting, kind, fields))
    opening = partial(site.server.connect, site.played.in_play.code, host, max_size=None)
    yield (opened := Case("Durak: opening the room", opening))
    socket = opened.result
    yield Case("Durak: a full chat", lambda: [socket.send("chat", text=longest(500)) for _ in range(LINES)])
    with ExitStack() as watchers:
        yield Case(f"Durak: {WATCHERS_PER_ROOM} watchers come", partial(watch, site, socket.code, watchers))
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


def rename(site: Site, socket: Socket) -> None:
    site.as_host("")("PATCH /api/me", json={"name": longest(40)}).run()
    settled(socket, "looking", now=True)


def take_back(socket: Socket) -> None:
    while on_turn([socket]) and not socket.allowed.get("propose", {}).get("takeback"):
        socket.ask("move", move=socket.legal[0], seq=socket.seq)
    assert socket.do("propose", what="takeback")["change"] == "takeback"
