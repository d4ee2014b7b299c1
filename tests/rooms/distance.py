"""A loopback proxy that makes the server seem far away."""

import asyncio
from contextlib import contextmanager, suppress

from anyio.from_thread import start_blocking_portal


@contextmanager
def far_from(server, round_trip):
    """The port of a way to the server on which every byte is late by half of `round_trip`."""

    async def connect(*client):
        upstream = await asyncio.open_connection("127.0.0.1", server.port)
        with suppress(asyncio.CancelledError):
            await asyncio.gather(
                _carry(client[0], upstream[1], round_trip / 2), _carry(upstream[0], client[1], round_trip / 2)
            )

    with start_blocking_portal() as portal:
        proxy = portal.call(asyncio.start_server, connect, "127.0.0.1", 0)
        try:
            yield proxy.sockets[0].getsockname()[1]
        finally:
            server.hang_up()
            portal.call(proxy.close)


async def _carry(reader, writer, delay):
    """Reading goes on while earlier bytes wait, so delays do not add up."""
    loop = asyncio.get_running_loop()
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            loop.call_later(delay, writer.write, data)
    try:
        await asyncio.sleep(delay)
    finally:
        writer.close()
