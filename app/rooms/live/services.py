"""What all the rooms of one process share."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

from app.bots import engines
from app.bots.pool import Pool
from app.bots.workers import Worker
from app.moderation.policy import SitePolicy
from app.protocol.notes import NewEntry
from app.rooms.live.bus import Bus, RedisBus
from app.rooms.live.uptime import Uptime
from app.rooms.metrics import Metrics
from app.rooms.model.presence import Site, Timings
from app.rooms.model.step import Step
from app.rooms.rate_limits import Limiter
from app.settings import Settings
from app.store.database import Database, Unavailable
from app.store.journal.entries import Journal
from app.store.journal.group_commit import GroupCommit

CANCEL_AGAIN_SECONDS = 1

log = logging.getLogger(__name__)


class Services:
    def __init__(self, settings: Settings, metrics: Metrics) -> None:
        self.settings = settings
        self.metrics = metrics
        self.database = Database(settings.database)
        self.journal = Journal(self.database)
        self.commits = GroupCommit(self.database, self.metrics.note_commit)
        self.policy = SitePolicy(settings, self.database)
        self.site = Site(_timings(settings))
        self.uptime = Uptime(self.database, self.site)
        # Channels are common to all of a Redis's databases, so sites that share one go by their own name.
        prefix = f"kozyr:{self.database.url.database}"
        self.bus = RedisBus(settings.redis, prefix) if settings.redis else Bus()
        self.limiter = Limiter(settings, prefix)
        engines.configure(engines.EngineSettings(settings.gtp_engine, settings.usi_engine))
        self.bots = Pool(settings.bot_workers)
        self.referee = Worker(niceness=5)  # plays whole records; a thread would hold the interpreter's lock
        self.tasks: set[asyncio.Task[None]] = set()
        self.metrics.bus_connected.set_function(lambda: self.bus.connected)
        self.metrics.stand_ins.set_function(lambda: self.bots.stand_ins)

    async def close(self) -> None:
        while self.tasks:  # on Python 3.11 a library's `wait_for` can lose a cancellation
            for task in self.tasks:
                task.cancel()
            await asyncio.wait(self.tasks, timeout=CANCEL_AGAIN_SECONDS)
        await self.commits.drain()
        self.bots.close()
        self.referee.close()
        await self.database.close()

    async def commit(self, room: int, seq: int, step: Step) -> bool:
        """False if another process wrote this `seq` first."""
        try:
            is_first = await self.commits.append(room, seq, step.entry, step.writes, step.due_at)
        except Unavailable:
            self.uptime.expect_news()  # it may land yet
            raise
        if not is_first:
            self.metrics.races_lost.inc()
            return False
        self.bus.publish(room, NewEntry(seq))
        return True

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background until it ends or the server stops."""
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        error = None if task.cancelled() else task.exception()
        if isinstance(error, Unavailable):
            log.warning("The database did not answer", extra={"cause": str(error)})
        elif error:
            log.error("A background task failed", exc_info=error)


def _timings(settings: Settings) -> Timings:
    return Timings(
        away=settings.away_seconds,
        idle=settings.idle_seconds,
        host_away=settings.away_seconds if settings.host_away_seconds is None else settings.host_away_seconds,
        quick_start=settings.quick_play_seconds,
    )
