"""Somebody at another table, who pings without a break while the server is given something large to do."""

import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import NamedTuple

import psutil
from websockets.sync.client import connect

from tests.support.server import Server

REST_SECONDS = 0.002


class Cost(NamedTuple):
    stall: float  # the slowest ping, in ms
    megabytes: float  # by which the server's memory rose at its highest
    cpu: float  # the server's, in ms, the pings' share included


def cost_of(server: Server, code: str, work: Callable[[], object]) -> Cost:
    """The probe has a process of its own, or reading a large answer would hold up its pings."""
    ours, theirs = multiprocessing.Pipe()
    url = f"ws://127.0.0.1:{server.port}/ws/rooms/{code}"
    probe = multiprocessing.get_context("spawn").Process(target=_ping, args=(url, server.process.pid, theirs))
    probe.start()
    theirs.close()
    ours.recv()
    try:
        work()
    finally:
        ours.send("stop")
        probe.join()
    return Cost(*ours.recv())


def _ping(url: str, pid: int, pipe: Connection) -> None:
    server = psutil.Process(pid)
    with connect(url, proxy=None) as socket:
        socket.recv()
        resident = highest = server.memory_info().rss
        cpu, slowest = sum(server.cpu_times()[:2]), 0.0
        pipe.send("ready")
        while not pipe.poll(REST_SECONDS):
            began = time.perf_counter()
            socket.send('{"type": "ping"}')
            while '"pong"' not in str(socket.recv()):
                pass
            slowest = max(slowest, time.perf_counter() - began)
            highest = max(highest, server.memory_info().rss)
        pipe.send((1000 * slowest, (highest - resident) / 1e6, 1000 * (sum(server.cpu_times()[:2]) - cpu)))
