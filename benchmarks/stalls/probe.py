"""Somebody at another table, who pings and changes their room while the server has something large to do."""

import itertools
import multiprocessing
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from heapq import nlargest
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace
from typing import NamedTuple, Self

import psutil

from tests.support.clients import Guest, Socket
from tests.support.server import Server

PING_REST = 0.002
CHANGE_REST = 0.02
NEW_WORKER_BYTES = 45_000_000  # Python and the games


class Cost(NamedTuple):
    """Times are in ms."""

    ping: float = 0  # the slowest
    loop: float = 0  # the most CPU that the loop's thread used within one ping, which a busy machine spares
    change: float = 0  # the slowest. On SQLite it waits for every other write, as a move does
    megabytes: float = 0  # by which the server's memory rose at its highest
    worker_megabytes: float = 0  # by which a worker's highest rose, beyond what it takes to start one
    cpu: float = 0  # the server's and its workers', the probe's share included
    collection: float = 0  # a full one that fell within the case. It goes by the clock, and so is kept apart


class Probe:
    """It has a process of its own, or reading a large answer would hold up its pings."""

    def __init__(self, server: Server) -> None:
        self._server, guest = server, server.guest("Probe")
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
        before = self._collecting()
        self._pipe.send("start")
        self._pipe.recv()
        work()
        self._pipe.send("stop")
        slowest, others = self._pipe.recv()
        pause = self._collecting() - before
        return Cost._make((*(max(first - pause, second) for first, second in slowest), *others, pause))

    def _collecting(self) -> float:
        """The ms that full collections have taken so far."""
        return 1000 * float(self._server.metric("kozyr_full_collection_seconds_sum"))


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
        stopped, pings, loops, changes = threading.Event(), [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
        resident = highest = process.memory_info().rss
        peaks = _peaks(process)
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
        risen = [peak - peaks.get(worker, NEW_WORKER_BYTES) for worker, peak in _peaks(process).items()]
        memory = (highest - resident) / 1e6, max([0, *risen]) / 1e6
        slowest = [nlargest(2, times) for times in (pings, loops, changes)]
        pipe.send((slowest, (*memory, _cpu(process) - cpu)))
        pinging.frames.clear()
        changing.frames.clear()


def _millis(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


def _cpu(process: psutil.Process) -> float:
    seconds = sum(process.cpu_times()[:4])  # with that of the children which have ended
    for worker in process.children():
        with suppress(psutil.NoSuchProcess):
            seconds += sum(worker.cpu_times()[:2])
    return 1000 * seconds


def _peaks(process: psutil.Process) -> dict[int, int]:
    """By worker, the most bytes that it has had in memory. Only Linux tells this."""
    peaks = {}
    for worker in process.children():
        with suppress(OSError):
            if found := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{worker.pid}/status").read_text()):
                peaks[worker.pid] = 1024 * int(found[1])
    return peaks


def _loop_cpu(pid: int) -> float:
    """Only Linux tells this finely enough."""
    file = Path(f"/proc/{pid}/schedstat")
    return int(file.read_text().split()[0]) / 1e6 if file.exists() else 0
