import asyncio
import gc
import socket
import weakref
from contextlib import asynccontextmanager, suppress

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.frames import Frame, Opcode

from app.web.socket.framing import header
from app.web.socket.inbox import FULL
from app.web.socket.wire import BACKLOG, Wire

HANDSHAKE = (
    b"GET / HTTP/1.1\r\nHost: kozyr\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@asynccontextmanager
async def connected(**options):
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
    config, state = uvicorn.Config(application, ws=Wire, log_config=None, **options), ServerState()
    _, wire = await loop.create_connection(lambda: Wire(config, state, {}), sock=ours)
    with theirs:
        await loop.sock_sendall(theirs, HANDSHAKE)
        await accepted.wait()
        assert b" 101 " in await loop.sock_recv(theirs, 4096)
        yield wire, theirs
        wire.transport.abort()
        done.set()
        await asyncio.gather(*state.tasks)


def from_a_client(text, opcode=Opcode.TEXT, fin=True):
    return Frame(opcode, text.encode(), fin).serialize(mask=True)


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_as_the_websockets_library_would_write_it(length):
    text = b"x" * length
    assert header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


@pytest.mark.parametrize("parts", [1, 2])
def test_a_reader_is_not_behind_while_one_long_state_is_on_its_way(parts):
    async def written():
        async with connected() as (wire, _):
            answers = []
            for length in (700_000, 500, BACKLOG // 2, BACKLOG, 500):
                answers.append(
                    wire.write((b"x" * (length // parts),) * parts if parts > 1 else b"x" * length)
                )
            return answers

    assert asyncio.run(written()) == [True, True, True, True, False]


def test_a_frame_in_parts_keeps_its_place_among_the_others():
    async def read():
        async with connected() as (wire, client):
            wire.write(b"one")
            wire.write((b"t", b"wo"))
            wire.write(b"three")
            await settle()
            return client.recv(100)

    assert asyncio.run(read()) == b"".join(header(len(text)) + text for text in (b"one", b"two", b"three"))


def test_a_flood_is_parsed_only_as_fast_as_it_is_taken_and_none_of_it_is_lost():
    sent = [str(number) for number in range(20_000)] + ["x" * 60_000, "last"]

    async def taken():
        async with connected() as (wire, client):
            flood = b"".join(map(from_a_client, sent))
            sending = asyncio.create_task(asyncio.get_running_loop().sock_sendall(client, flood))
            await settle()
            assert len(wire.inbox.messages) == FULL
            texts = [(await wire.inbox.get())["text"] for _ in sent]
            await sending
            return texts

    assert asyncio.run(asyncio.wait_for(taken(), 20)) == sent


@pytest.mark.parametrize("step", [1, 2, 7, 100_000])
def test_frames_are_read_the_same_however_the_network_cuts_them(step):
    texts = ["", "Оля", "x" * 125, "x" * 126, "x" * 300]
    fragments = [("one ", Opcode.TEXT, False), ("", Opcode.PING, True), ("piece", Opcode.CONT, True)]
    sent = b"".join(
        [*map(from_a_client, texts), *(from_a_client(*one) for one in fragments), from_a_client("z")]
    )

    async def taken():
        async with connected() as (wire, _):
            for start in range(0, len(sent), step):
                wire.data_received(sent[start : start + step])
            return [message["text"] for message in wire.inbox.messages]

    assert asyncio.run(taken()) == [*texts, "one piece", "z"]


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        (Frame(Opcode.TEXT, b"unmasked").serialize(mask=False), 1002),
        (from_a_client("begun", fin=False) + from_a_client("another"), 1002),
        (Frame(Opcode.TEXT, b"\xff").serialize(mask=True), 1007),
        (from_a_client("x" * 1001)[:20], 1009),
        (b"\x81\xff" + (2**62).to_bytes(8), 1009),
    ],
    ids=["unmasked", "inside-a-message", "not-utf-8", "too-long", "absurdly-long"],
)
def test_a_bad_frame_closes_the_socket_and_nothing_after_it_is_taken(sent, code):
    async def closed():
        async with connected(ws_max_size=1000) as (wire, client):
            wire.data_received(sent + from_a_client("later"))
            await settle()
            return client.recv(200), [message for message in wire.inbox.messages if "text" in message]

    close, taken = asyncio.run(closed())
    assert (close[0], int.from_bytes(close[2:4]), taken) == (0x88, code, [])


def test_only_a_silent_peer_is_asked_whether_it_is_there():
    async def asked():
        async with connected() as (wire, _):
            wire.data_received(from_a_client("here"))
            answers = []
            for _ in range(2):
                wire.send_keepalive_ping()
                answers.append(wire.pending_ping_payload is not None)
            return answers

    assert asyncio.run(asked()) == [False, True]


def test_a_text_is_answered_at_once_only_when_none_is_before_it():
    async def left():
        async with connected() as (wire, _):
            wire.inbox.answer = lambda text: text == "ping"
            reader = asyncio.create_task(wire.inbox.get())
            await settle()
            wire.data_received(b"".join(map(from_a_client, ["ping", "move", "ping"])))
            return [message["text"] for message in (await reader, *wire.inbox.messages)]

    assert asyncio.run(left()) == ["move", "ping"]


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
