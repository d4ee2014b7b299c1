"""All the watchers that a room may have."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from websockets.sync.client import ClientConnection, connect

from app.core.limits import WATCHERS_PER_ROOM
from benchmarks.stalls.cases import Site


def watch(site: Site, code: str, stack: ExitStack) -> None:
    """All at once, as after a restart. They read their later frames, and do not parse them."""
    url = f"ws://127.0.0.1:{site.server.port}/ws/rooms/{code}"

    def come(number: int) -> ClientConnection:
        headers = site.guest(f"u{number}").headers
        return stack.enter_context(
            connect(url, additional_headers=headers, proxy=None, max_size=None, max_queue=None)
        )

    with ThreadPoolExecutor(WATCHERS_PER_ROOM) as pool:
        sockets = list(pool.map(come, range(round(WATCHERS_PER_ROOM * min(site.share, 1)))))
    assert all(json.loads(socket.recv(60))["type"] == "state" for socket in sockets)
