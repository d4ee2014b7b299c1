"""Worker processes that never outlive the process that started them."""

import asyncio
import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from app.bots.engines import EngineSettings, configure, configured
from app.logs import start_logging

T = TypeVar("T")


class WorkerGroup:
    """Processes that are started when first needed, and again after one of them has died."""

    def __init__(self, size: int, *, niceness: int) -> None:
        self._size = size
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._jobs: list[Future[Any]] = []

    def busy(self) -> int:
        """The number of unfinished jobs, including those that timed out: they still hold a worker."""
        return sum(not job.done() for job in self._jobs)

    def run(self, work: Callable[..., T], *args: object) -> asyncio.Future[T]:
        try:
            job = self._started().submit(_call, work, *args)
        except BrokenProcessPool:
            self._executor = None
            job = self._started().submit(_call, work, *args)
        self._jobs = [job, *(other for other in self._jobs if not other.done())]
        return asyncio.wrap_future(job)

    def close(self) -> None:
        if self._executor:
            # Idle workers stop at once, and waiting for them releases their semaphores.
            self._executor.shutdown(wait=not self.busy(), cancel_futures=True)
            self._executor = None

    def _started(self) -> ProcessPoolExecutor:
        self._executor = self._executor or start_workers(self._size, niceness=self._niceness)
        return self._executor


class Worker:
    """One process, at which callers take turns. If it dies, its piece of work is tried once more."""

    def __init__(self, *, niceness: int) -> None:
        self._group = WorkerGroup(1, niceness=niceness)
        self._one_at_a_time = asyncio.Lock()

    async def run(self, work: Callable[..., T], *args: object) -> T:
        async with self._one_at_a_time:
            try:
                return await self._group.run(work, *args)
            except BrokenProcessPool:
                return await self._group.run(work, *args)

    def close(self) -> None:
        self._group.close()


def start_workers(count: int, *, niceness: int = 0) -> ProcessPoolExecutor:
    """Up to `count` processes, each started when first needed. A fork would inherit the server's sockets."""
    context = multiprocessing.get_context("spawn")
    inherited = niceness, configured(), logging.getLogger("app").level
    return ProcessPoolExecutor(count, context, initializer=_init_worker, initargs=inherited)


def _call(work: Callable[..., T], *args: Any) -> T:
    try:
        return work(*args)
    except StopIteration as error:  # asyncio's futures refuse it, and their callers would wait for ever
        raise RuntimeError("the work raised StopIteration") from error


def _init_worker(niceness: int, engines: EngineSettings, log_level: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    if sys.platform != "win32":
        os.nice(niceness)
    if log_level:
        start_logging(logging.getLevelName(log_level))
    configure(engines)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
