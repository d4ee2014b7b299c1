import asyncio
import gc
import socket
import weakref
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from app.web.socket.inbox import FULL
from app.web.socket.wire import BACKLOG, PIECE, Wire, _header, flush

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: kozyr\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@asynccontextmanager
async def connected():
    """A wire whose application takes no message, and the client's end of it."""
    loop, accepted, done = asyncio.get_running_loop(), asyncio.Event(), asyncio.Event()

    async def application(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        accepted.set()
        await done.wait()

    ours, theirs = socket.socketpair()
    ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    theirs.setblocking(False)
    config, state = uvicorn.Config(application, ws=Wire, log_config=None), ServerState()
    _, wire = await loop.create_connection(lambda: Wire(config, state, {}), sock=ours)
    with theirs:
        await loop.sock_sendall(theirs, HANDSHAKE)
        await accepted.wait()
        assert b" 101 " in await loop.sock_recv(theirs, 4096)
        yield wire, theirs
        wire.transport.abort()
        done.set()
        await asyncio.gather(*state.tasks)


def from_a_client(text, opcode=Opcode.TEXT):
    return Frame(opcode, text.encode()).serialize(mask=True)


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_as_the_websockets_library_would_write_it(length):
    text = b"x" * length
    assert _header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


@pytest.mark.parametrize("parts", [1, 2])
def test_a_reader_is_not_behind_while_one_long_state_is_on_its_way(parts):
    async def written():
        async with connected() as (wire, _):
            answers = []
            for length in (700_000, 500, BACKLOG // 2, BACKLOG, 500):
                answers.append(wire.write(*[b"x" * (length // parts)] * parts))
                flush()
            return answers

    assert asyncio.run(written()) == [True, True, True, True, False]


def test_a_frame_in_parts_keeps_its_place_among_the_others():
    async def read():
        async with connected() as (wire, client):
            wire.write(b"one")
            wire.write(b"t", b"wo")
            wire.write(b"three")
            await settle()
            return client.recv(100)

    assert asyncio.run(read()) == b"".join(_header(len(text)) + text for text in (b"one", b"two", b"three"))


def test_a_flood_is_parsed_only_as_fast_as_it_is_taken_and_none_of_it_is_lost():
    sent = [str(number) for number in range(20_000)] + ["x" * 60_000, "last"]

    async def taken():
        async with connected() as (wire, client):
            flood = b"".join(map(from_a_client, sent))
            sending = asyncio.create_task(asyncio.get_running_loop().sock_sendall(client, flood))
            await settle()
            assert FULL <= len(wire.inbox.messages) < PIECE // 6
            texts = [(await wire.inbox.get())["text"] for _ in sent]
            await sending
            return texts

    assert asyncio.run(asyncio.wait_for(taken(), 20)) == sent


def test_a_peer_that_pings_and_never_reads_is_dropped():
    async def is_dropped():
        async with connected() as (wire, client):
            pings = from_a_client("x" * 120, Opcode.PING) * 10_000
            with suppress(ConnectionError):
                await asyncio.get_running_loop().sock_sendall(client, pings)
            return wire.transport.is_closing()

    assert asyncio.run(is_dropped())


def test_a_closed_socket_is_freed_without_a_collection():
    async def closed():
        async with connected() as (wire, _):
            pass
        await settle()
        return weakref.ref(wire), weakref.ref(wire.conn)

    gc.disable()
    try:
        assert [each() for each in asyncio.run(closed())] == [None, None]
    finally:
        gc.enable()
