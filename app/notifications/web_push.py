"""One message to one push service, and what its answer means. Import this late, as `encryption`."""

import asyncio
import hashlib
import time
from collections.abc import Collection
from datetime import UTC
from email.utils import parsedate_to_datetime
from typing import Any, Literal, NamedTuple

import httpx
import orjson
from sqlalchemy import Row

from app.notifications.encryption import BrowserKeys, SiteKey
from app.notifications.endpoints import allowed_origin
from app.notifications.wording import Message

LONGEST_PAUSE = 24 * 3600


class Answer(NamedTuple):
    result: Literal["sent", "gone", "refused", "failed"]  # only what has failed is worth sending again
    cause: str = ""
    retry_after: float = 0  # seconds


class WebPush:
    def __init__(self, secret: int, more_origins: Collection[str], patience: float) -> None:
        """It reads the system's certificates, so make it in a thread."""
        self._key = SiteKey(secret)
        self._more_origins = more_origins
        self._patience = patience
        # A redirect could lead anywhere. The sender limits how many are sent at once.
        self._client = httpx.AsyncClient(
            follow_redirects=False, timeout=None, limits=httpx.Limits(max_connections=None)
        )

    @property
    def public_key(self) -> str:
        return self._key.public

    async def close(self) -> None:
        await self._client.aclose()

    def are_keys(self, p256dh: str, auth: str) -> bool:
        try:
            BrowserKeys(p256dh, auth)
        except ValueError:
            return False
        return True

    async def send(self, to: Row[Any], message: Message, seconds: float) -> Answer:
        """The service keeps it for so many `seconds` while the device is off."""
        if not (origin := allowed_origin(to.endpoint, self._more_origins)):
            return Answer("refused", "not an allowed push service")
        headers = {
            "Authorization": self._key.authorization(origin, to.site, time.time()),
            "Content-Encoding": "aes128gcm",
            "Content-Type": "application/octet-stream",
            "TTL": str(max(round(seconds), 1)),
            # The service can read a topic, and a room's address is its key.
            "Topic": hashlib.sha256(f"{to.auth} {message.url}".encode()).hexdigest()[:32],
            "Urgency": "high",
        }
        body = BrowserKeys(to.p256dh, to.auth).encrypt(orjson.dumps(message))
        try:
            # The answer's body is never read, however long it is.
            async with (
                asyncio.timeout(self._patience),
                self._client.stream("POST", to.endpoint, headers=headers, content=body) as response,
            ):
                return _answer(response)
        except (httpx.HTTPError, TimeoutError) as error:
            return Answer("failed", type(error).__name__)


def _answer(response: httpx.Response) -> Answer:
    status = response.status_code
    if response.is_success:
        return Answer("sent")
    if status in (404, 410):
        return Answer("gone")
    if status in (408, 429) or response.is_server_error:
        return Answer("failed", str(status), seconds_in(response.headers.get("Retry-After", "")))
    return Answer("refused", str(status))


def seconds_in(retry_after: str) -> float:
    """The header holds either seconds or a date."""
    try:
        if retry_after.isdecimal():
            return min(int(retry_after), LONGEST_PAUSE)
        date = parsedate_to_datetime(retry_after)
        return min(max(date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time(), 0), LONGEST_PAUSE)
    except (ValueError, OverflowError):
        return 0
