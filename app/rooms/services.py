"""What all the rooms of one process share."""

import asyncio
import logging
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

from app.bots.pool import Pool
from app.rooms.bus import Bus
from app.rooms.limits import Limiter
from app.settings import Settings
from app.store.database import Database, Unavailable
from app.store.journal import Journal

log = logging.getLogger(__name__)


@dataclass
class Services:
    settings: Settings
    database: Database
    journal: Journal
    bus: Bus
    bots: Pool
    limiter: Limiter
    tasks: set[asyncio.Task[None]] = field(default_factory=set)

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
            log.warning("The database did not answer: %s", error)
        elif error:
            log.error("A background task failed", exc_info=error)
