import asyncio
import socket

import pytest
from websockets.frames import Frame, Opcode

from app.web.socket.wire import BACKLOG, Wire, _header, flush


@pytest.mark.parametrize("length", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_as_the_websockets_library_would_write_it(length):
    text = b"x" * length
    assert _header(length) + text == Frame(Opcode.TEXT, text).serialize(mask=False)


def test_a_reader_is_not_behind_while_one_long_state_is_on_its_way():
    async def written():
        ours, theirs = socket.socketpair()
        ours.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        wire = Wire.__new__(Wire)
        wire.loop, wire.close_sent = asyncio.get_running_loop(), False
        wire.transport, _ = await wire.loop.create_connection(asyncio.Protocol, sock=ours)
        answers = []
        for length in (700_000, 500, BACKLOG // 2, BACKLOG, 500):
            answers.append(wire.write(b"x" * length))
            flush()
        wire.transport.abort()
        theirs.close()
        return answers

    assert asyncio.run(written()) == [True, True, True, True, False]
