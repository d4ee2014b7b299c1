"""Somebody at another table, who pings and changes their room while the server has something large to do."""

import itertools
import multiprocessing
import threading
import time
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple, Self

import psutil

from tests.support.clients import Guest, Socket
from tests.support.server import Server

PING_REST = 0.002
CHANGE_REST = 0.02


class Cost(NamedTuple):
    """Times are in ms."""

    ping: float = 0  # the slowest
    loop: float = 0  # the most CPU that the loop's thread used within one ping, which a busy machine spares
    change: float = 0  # the slowest. On SQLite it waits for every other write, as a move does
    megabytes: float = 0  # by which the server's memory rose at its highest
    cpu: float = 0  # the server's, the probe's share included


class Probe:
    """It has a process of its own, or reading a large answer would hold up its pings."""

    def __init__(self, server: Server) -> None:
        guest = server.guest("Probe")
        self._pipe, self._theirs = multiprocessing.Pipe()
        arguments = server.port, server.process.pid, guest.token, guest.open_room(), self._theirs
        self._process = multiprocessing.get_context("spawn").Process(target=_serve, args=arguments)

    def __enter__(self) -> Self:
        self._process.start()
        self._theirs.close()
        self._pipe.recv()
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.join()

    def cost_of(self, work: Callable[[], object]) -> Cost:
        self._pipe.send("start")
        self._pipe.recv()
        work()
        self._pipe.send("stop")
        return Cost(*self._pipe.recv())


def _serve(port: int, pid: int, token: str, code: str, pipe: Connection) -> None:
    server = SimpleNamespace(port=port)
    pinging, changing = (Socket(server, code, Guest(server, "", "", token)) for _ in range(2))
    process, links = psutil.Process(pid), (f"https://example.org/{number}" for number in itertools.count())

    def change(stopped: threading.Event, taken: list[float]) -> None:
        while not stopped.is_set():
            taken.append(_millis(lambda: changing.do("pin", url=next(links))))
            stopped.wait(CHANGE_REST)

    def ping() -> None:
        pinging.send("ping")
        pinging.expect("pong")

    pipe.send("ready")
    while pipe.recv():
        stopped, pings, loops, changes = threading.Event(), [0.0], [0.0], [0.0]
        resident = highest = process.memory_info().rss
        cpu, changer = _cpu(process), threading.Thread(target=change, args=(stopped, changes))
        changer.start()
        pipe.send("started")
        while not pipe.poll(PING_REST):
            before = _loop_cpu(pid)
            pings.append(_millis(ping))
            loops.append(_loop_cpu(pid) - before)
            highest = max(highest, process.memory_info().rss)
        stopped.set()
        changer.join()
        pipe.recv()
        pipe.send((max(pings), max(loops), max(changes), (highest - resident) / 1e6, _cpu(process) - cpu))
        pinging.frames.clear()
        changing.frames.clear()


def _millis(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _cpu(process: psutil.Process) -> float:
    return 1000 * sum(process.cpu_times()[:2])


def _loop_cpu(pid: int) -> float:
    """Only Linux tells this finely enough."""
    file = Path(f"/proc/{pid}/schedstat")
    return int(file.read_text().split()[0]) / 1e6 if file.exists() else 0
