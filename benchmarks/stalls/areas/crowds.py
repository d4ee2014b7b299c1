"""Hundreds of tables in play, whose players all lose their lines at once, as when the proxy restarts."""

import asyncio
import json
from collections.abc import Iterator

from websockets.asyncio.client import ClientConnection, connect

from benchmarks.stalls.cases import Case, Site
from benchmarks.stalls.rows import Rows

TABLES = 500
SEATS = 4
ROOMS = "SELECT code, owner_id FROM rooms WHERE owner_id LIKE 'u%'"  # the crowd's


async def seed(rows: Rows) -> None:
    people = await rows.crowd(rows.many(TABLES) * SEATS)
    for first in range(0, len(people), SEATS):
        await rows.room(people[first : first + SEATS])


def cases(site: Site) -> Iterator[Case]:
    rooms, sockets = site.server.sql(ROOMS), []
    with asyncio.Runner() as runner:

        def seat_everybody() -> None:
            for code, owner in rooms:
                sockets.extend(runner.run(start(site, code, int(owner[1:]))))

        def cut_every_line() -> None:
            runner.run(cut(sockets))
            site.settle()

        yield Case(f"{len(rooms)} tables: one after another starts", seat_everybody)
        yield Case(f"{len(rooms)} tables: every line is cut", cut_every_line)


async def start(site: Site, code: str, host: int) -> list[ClientConnection]:
    """The players' numbers in the crowd follow their host's."""
    sockets = [await come(site, code, host + seat) for seat in range(SEATS)]
    await sockets[0].send(json.dumps({"type": "start", "ref": "start"}))
    while (frame := json.loads(await sockets[0].recv())).get("ref") != "start":
        pass
    assert frame["type"] == "update", frame
    return sockets


async def come(site: Site, code: str, number: int) -> ClientConnection:
    url, headers = f"ws://127.0.0.1:{site.server.port}/ws/rooms/{code}", site.guest(f"u{number}").headers
    socket = await connect(url, additional_headers=headers, proxy=None, max_queue=None, ping_interval=None)
    assert json.loads(await socket.recv())["type"] == "state"
    return socket


async def cut(sockets: list[ClientConnection]) -> None:
    for socket in sockets:
        socket.transport.abort()
    await asyncio.gather(*(socket.wait_closed() for socket in sockets))
