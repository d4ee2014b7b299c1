"""Sends the outbox's pushes. Each has a task of its own, so a service that hangs holds up nothing else."""

import asyncio
import importlib.util
import logging
import time
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

import msgspec
from sqlalchemy import Row

from app.notifications.quiet_hours import end_of_quiet
from app.notifications.wording import message_for
from app.rooms.live.registry import RoomRegistry
from app.store import outbox, subscriptions
from app.store.outbox import Push
from app.store.tables import now

if TYPE_CHECKING:
    from app.notifications.web_push import Answer, WebPush

AT_ONCE = 200
AT_THE_DATABASE = 2  # or a move would queue there behind all of them
CLAIM_MARGIN = 5  # seconds beyond a sending's limit, after which its process is taken to have died

log = logging.getLogger(__name__)


class Sender:
    def __init__(self, registry: RoomRegistry) -> None:
        self.is_available = importlib.util.find_spec("cryptography") is not None
        self._registry = registry
        self._services = registry.services
        self._database = registry.services.database
        self._secret = 0
        self._web_push: WebPush | None = None
        self._loading = asyncio.Lock()
        self._turns = asyncio.Semaphore(AT_THE_DATABASE)
        self._busy: set[int] = set()  # subscriptions. Each gets one push at a time, so the newest comes last

    async def close(self) -> None:
        if self._web_push:
            await self._web_push.close()

    async def web_push(self) -> "WebPush":
        async with self._loading:
            if not self._web_push:
                await self._ensure_key()
                self._web_push = await asyncio.to_thread(self._load)
            return self._web_push

    async def sweep(self) -> None:
        """Any process may call this at any time."""
        await self._ensure_key()
        if not self.is_available:
            return
        async with self._database.read() as connection:
            rows = await outbox.due(connection, [Push.kind()], 2 * AT_ONCE)
        by_device: dict[int, list[tuple[Row[Any], Push]]] = {}
        for row in rows:
            push = msgspec.convert(row.payload, Push)
            by_device.setdefault(push.subscription, []).append((row, push))
        for id, pushes in by_device.items():
            if id not in self._busy and len(self._busy) < AT_ONCE:
                self._busy.add(id)
                self._services.spawn(self._serve(id, pushes))

    async def _ensure_key(self) -> None:
        if not self._secret:
            async with self._database.write() as connection:
                self._secret = await subscriptions.ensure_key(connection)

    def _load(self) -> "WebPush":
        from app.notifications.web_push import WebPush

        settings = self._services.settings
        return WebPush(self._secret, settings.push_origins, settings.push_seconds)

    async def _serve(self, subscription: int, pushes: list[tuple[Row[Any], Push]]) -> None:
        try:
            for row, push in pushes:
                await self._deliver(row, push)
        finally:
            self._busy.discard(subscription)

    async def _deliver(self, row: Row[Any], push: Push) -> None:
        # Claimed first, so that other processes leave it alone, and a crash means a retry.
        async with self._turns, self._database.write() as connection:
            if not await outbox.postpone(
                connection, row, self._services.settings.push_seconds + CLAIM_MARGIN
            ):
                return
        retry_at = await self._attempt(row, push)
        async with self._turns, self._database.write() as connection:
            if retry_at and retry_at.timestamp() < push.notice.expires_at:
                await outbox.put_off(connection, row, retry_at)
            else:
                await outbox.remove(connection, [row])

    async def _attempt(self, row: Row[Any], push: Push) -> datetime | None:
        """Returns when to try again, or None if it is done with."""
        notice = push.notice
        async with self._turns, self._database.read() as connection:
            to = await subscriptions.find(connection, push.subscription)
        if to is None or notice.kind in to.muted or notice.expires_at <= time.time():
            return None
        if push.room and to.user_id in await self._registry.looking_at(push.room):
            return None
        if to.paused_until and to.paused_until > now():
            paused_until: datetime = to.paused_until
            return paused_until
        if morning := end_of_quiet(now(), to.zone, to.quiet_from, to.quiet_until):
            return morning
        async with self._turns, self._database.read() as connection:
            message = await message_for(connection, push, to.user_id, to.language)
        if message is None:
            return None
        answer = await (await self.web_push()).send(to, message, notice.expires_at - time.time())
        return await self._follow(row, to, answer)

    async def _follow(self, row: Row[Any], to: Row[Any], answer: "Answer") -> datetime | None:
        self._services.metrics.pushes.labels(answer.result).inc()
        if answer.cause:
            log.warning("A notification was not taken", extra={"subscription": to.id, "cause": answer.cause})
        if answer.result == "gone":
            async with self._turns, self._database.write() as connection:
                await subscriptions.drop(connection, id=to.id, endpoint=to.endpoint)
        if answer.result != "failed":
            return None
        retry_at = now() + timedelta(seconds=answer.retry_after or outbox.backoff(row))
        async with self._turns, self._database.write() as connection:
            await subscriptions.pause(connection, to.id, retry_at)
        return retry_at
