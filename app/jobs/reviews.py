"""Reviews as background work. The database alone knows how far each has come, so any process can go on."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from app.bots.review import Progress, Skipped, review
from app.core.messages import Msg, Refused
from app.engine.records.record import Record, parse_record
from app.engine.records.referee import replay
from app.games import find_game
from app.rooms.live.services import Services
from app.store.database import Unavailable
from app.store.matches import reviews
from app.store.matches.reviews import Key

TOUCH_SECONDS = reviews.STALE.total_seconds() / 3

log = logging.getLogger(__name__)


class Coach:
    """For one seat of one ended match."""

    def __init__(self, services: Services, key: Key, record: dict[str, Any], skipped: Skipped) -> None:
        self._services = services
        self._database = services.database
        self._key = key
        self._record = record
        self._skipped = skipped

    async def progress(self) -> Progress | None:
        """None if nobody has asked for the review. One whose process has gone is taken up again."""
        async with self._database.read() as connection:
            row = await reviews.find(connection, self._key)
        if row is None:
            return None
        progress = Progress(row.done, row.total, row.slips, row.good_moves)
        if row.stale and not progress.finished and not has_failed(progress):
            await (self.begin() if is_older(progress) else self._work_from(progress))
        return progress

    async def begin(self) -> None:
        async with self._database.write() as connection:
            await reviews.drop_failed_or_older(connection, self._key)
        await self._work_from(Progress())

    async def _work_from(self, since: Progress) -> None:
        record = await self._services.referee.run(_playable, self._record)
        async with self._database.write() as connection:
            ours = await reviews.claim(connection, self._key)
        if ours:
            self._services.spawn(self._work(record, since))

    async def _work(self, record: Record, since: Progress) -> None:
        touching = self._services.spawn(self._keep_touching())
        try:
            steps = review(self._services.bots, record, self._key.seat, since, skipped=self._skipped)
            async for progress in steps:
                async with self._database.write() as connection:
                    await reviews.advance(connection, self._key, *progress)
        except Unavailable:
            raise  # it will go stale, and be taken up from where it stands
        except Exception:
            log.exception("A review failed", extra={"match": self._key.match_id, "seat": self._key.seat})
            async with self._database.write() as connection:
                await reviews.fail(connection, self._key)
        finally:
            touching.cancel()

    async def _keep_touching(self) -> None:
        """A review that waits long for a worker must not look abandoned meanwhile."""
        while True:
            await asyncio.sleep(TOUCH_SECONDS)
            with suppress(Unavailable):
                async with self._database.write() as connection:
                    await reviews.touch(connection, self._key)


def has_failed(progress: Progress | None) -> bool:
    """A failed review is begun again only on request, or it would fail for as long as its page is open."""
    return progress is not None and progress.total == reviews.FAILED


def is_older(progress: Progress | None) -> bool:
    """Whether it dates from before reviews gave reasons. It is shown as it is, and can be made anew."""
    return progress is not None and progress.slips is not None and progress.good_moves is None


def _playable(stored: dict[str, Any]) -> Record:
    try:
        record = parse_record(stored)
        replay(find_game(record.game), record)
    except Refused:
        raise Refused(Msg("coach.rules-changed")) from None
    return record
