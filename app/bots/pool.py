"""Runs bots that search in worker processes, so that none blocks the server's event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from random import Random
from typing import Any, TypeAlias, TypeVar

from app.bots import always_thinks, choose, settle, takes_thought
from app.bots.coach.teachers import Hint, hint
from app.bots.workers import Worker, WorkerGroup
from app.engine import Level, Sight

T = TypeVar("T")
Asking: TypeAlias = Callable[[Sight[Any], Level, Random], T]

JOBS_PER_WORKER = 2  # one running and one queued
TIMEOUT_SECONDS = 3.0
LEAST_SHARE = 0.05  # of its usual time, for a bot that has had to queue

log = logging.getLogger(__name__)


class Pool:
    """With no workers, `normal` makes every expert's move."""

    def __init__(self, workers: int) -> None:
        self.stand_ins = 0  # how many of the experts' moves `normal` has made
        self._capacity = workers * JOBS_PER_WORKER
        self._tables = WorkerGroup(max(workers, 1), niceness=5)
        self._background = Worker(niceness=10)  # 19 would starve it on a busy core
        self._random = Random()

    async def choose(self, sight: Sight[Any], level: Level) -> str | None:
        if not always_thinks(sight):
            return await self._ask(choose, sight, level)
        # No quick bot can stand in here, so in a crowd each thinks less, and the queue moves as fast.
        share = max(min(1, self._capacity / JOBS_PER_WORKER / (self._tables.busy() + 1)), LEAST_SHARE)
        return await self._queue(partial(choose, share=share), sight, level)

    async def hint(self, sight: Sight[Any]) -> Hint:
        return await (self._queue if always_thinks(sight) else self._ask)(hint, sight, "expert")

    async def settle(self, sight: Sight[Any]) -> list[str]:
        return await self._queue(_settle, sight, "normal")

    async def _queue(self, bot: Asking[T], sight: Sight[Any], level: Level) -> T:
        if level == "expert" and self._tables.busy() >= self._capacity:
            self.stand_ins, level = self.stand_ins + 1, "normal"
        try:
            return await self._tables.run(_think, bot, sight, level)
        except BrokenProcessPool:
            log.exception("A bot's worker died, so the normal bot moves in a new one")
            return await self._tables.run(_think, bot, sight, "normal")

    async def _ask(self, bot: Asking[T], sight: Sight[Any], level: Level) -> T:
        if not takes_thought(sight, level):
            return bot(sight, level, self._random)
        if self._tables.busy() < self._capacity:
            try:
                return await asyncio.wait_for(self._tables.run(_think, bot, sight, level), TIMEOUT_SECONDS)
            except TimeoutError:
                log.info("An expert took too long, so the normal bot moves")
            except Exception:
                log.exception("An expert failed, so the normal bot moves")
        self.stand_ins += 1
        return bot(sight, "normal", self._random)

    async def in_background(self, work: Callable[..., T], *args: object) -> T:
        """Run a piece of work in a process that gives way to the tables. Callers take turns."""
        return await self._background.run(work, *args)

    def close(self) -> None:
        self._capacity = 0
        self._tables.close()
        self._background.close()


def _settle(sight: Sight[Any], level: Level, random: Random) -> list[str]:
    return settle(sight, random)


def _think(bot: Asking[T], sight: Sight[Any], level: Level) -> T:
    return bot(sight, level, Random())
