"""Rate limits. Each is well above what people really do; docs/limits.md lists them."""

import logging
import math
import time
from contextlib import suppress
from enum import Enum

from limits import parse
from limits.aio.storage import MemoryStorage, RedisStorage
from limits.aio.strategies import FixedWindowRateLimiter
from limits.errors import StorageError

from app.core.errors import TooMany
from app.core.limits import FRAMES_AT_ONCE, FRAMES_PER_SECOND
from app.core.messages import Msg
from app.settings import Settings

REDIS_PATIENCE = 0.5  # seconds
REDIS_REST = 5  # seconds for which a Redis that failed is left alone

log = logging.getLogger(__name__)


class Rate(Enum):
    """A family shares one address, and so may a school."""

    GUESTS = "guests", "120 per hour"  # by address
    CODE_GUESSES = "guesses", "60 per 10 minutes"  # by address
    SIGN_INS = "sign-ins", "40 per 10 minutes"  # by address
    PASSWORD_GUESSES = "passwords", "10 per 10 minutes"  # by user name
    UPLOADS = "uploads", "30 per minute"  # by address
    STUDY = "study", "240 per minute"  # by address
    FORMS = "forms", "1200 per minute"  # by address
    ROOMS = "rooms", "120 per hour"  # by user
    CLUBS = "clubs", "10 per hour"  # by user
    EVENTS = "events", "60 per hour"  # by user
    CLUB_CHANGES = "club-changes", "300 per 10 minutes"  # by user
    PADS = "pads", "60 per hour"  # by user
    PAD_CHANGES = "pad-changes", "600 per 10 minutes"  # by user; corrections too
    REPORTS = "reports", "20 per hour"  # by user
    REVIEWS = "reviews", "20 per hour"  # by user
    DOWNLOADS = "downloads", "10 per hour"  # by user
    HINTS = "hints", "60 per minute"  # by user
    CHAT = "chat", "40 per minute"  # by user; nudges too
    NUDGES = "nudges", "1 per hour"  # that are also sent as a notification; by sender and seat
    SUBSCRIPTIONS = "subscriptions", "60 per 10 minutes"  # by user

    def __init__(self, key: str, allowance: str) -> None:
        self.key = key
        self.allowance = parse(allowance)


class Allowance:
    """What one socket may still send. It fills by the second."""

    __slots__ = ("_counted_at", "left")

    def __init__(self) -> None:
        self.left: float = FRAMES_AT_ONCE
        self._counted_at = time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self.left = min(self.left + (now - self._counted_at) * FRAMES_PER_SECOND, FRAMES_AT_ONCE) - 1
        self._counted_at = now
        return self.left >= 0


class Limiter:
    """Counts in Redis where there is one, so that processes share the count, and else in memory."""

    def __init__(self, settings: Settings, site: str) -> None:
        self.enabled = not settings.no_rate_limits
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._shared = _in_redis(settings.redis, site) if settings.redis and self.enabled else None
        self._resting_until = 0.0

    async def spend(self, rate: Rate, who: str) -> None:
        """Count one, or raise `TooMany`."""
        await self._ask(rate, who, cost=1)

    async def check(self, rate: Rate, who: str) -> None:
        """Raise `TooMany` if nothing is left. It is for rates that count only failures."""
        await self._ask(rate, who, cost=0)

    async def refund(self, rate: Rate, who: str) -> None:
        """Take back one that was counted before it was known whether it would fail."""
        with suppress(TooMany):
            await self._ask(rate, who, cost=-1)

    async def _ask(self, rate: Rate, who: str, *, cost: int) -> None:
        if not self.enabled:
            return None
        if self._shared and time.monotonic() >= self._resting_until:
            try:
                return await _ask(self._shared, rate, who, cost=cost)
            except StorageError:
                log.warning("Redis did not answer, so this process counts rates by itself")
                self._resting_until = time.monotonic() + REDIS_REST
        return await _ask(self._own, rate, who, cost=cost)


def _in_redis(url: str, site: str) -> FixedWindowRateLimiter:
    storage = RedisStorage(
        f"async+{url}",
        implementation="redispy",
        key_prefix=site,
        wrap_exceptions=True,
        socket_timeout=REDIS_PATIENCE,
        socket_connect_timeout=REDIS_PATIENCE,
    )
    return FixedWindowRateLimiter(storage)


async def _ask(counter: FixedWindowRateLimiter, rate: Rate, who: str, *, cost: int) -> None:
    asked = rate.allowance, rate.key, who
    if not await (counter.hit(*asked, cost=cost) if cost else counter.test(*asked)):
        window = await counter.get_window_stats(*asked)
        seconds = max(math.ceil(window.reset_time - time.time()), 1)
        raise TooMany(Msg(f"limit.{rate.key}", minutes=math.ceil(seconds / 60)), seconds)
