"""A device's subscription, and what its person has chosen for it."""

from typing import Annotated, Any
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field
from sqlalchemy import Row

from app.accounts.people import token_hash
from app.core.messages import Msg, Refused
from app.notifications.endpoints import allowed_origin
from app.notifications.quiet_hours import MINUTES_A_DAY
from app.notifications.sender import Sender
from app.protocol.notices import Kind
from app.settings import Settings
from app.store import subscriptions
from app.store.database import Database

Minute = Annotated[int, Field(ge=0, lt=MINUTES_A_DAY)]


class Keys(BaseModel):
    p256dh: str = Field(max_length=100, pattern=r"^[\w+/=-]+$")
    auth: str = Field(max_length=30, pattern=r"^[\w+/=-]+$")


class Choices(BaseModel):
    endpoint: str = Field(max_length=2000)
    muted: list[Kind] = Field([], description="The kinds that are switched off.", fail_fast=True)
    quiet: tuple[Minute, Minute] | None = Field(
        None, description="From and until, in minutes after midnight."
    )
    zone: str = Field("UTC", max_length=64, description="Whose midnight that is.")


class Subscription(Choices):
    """`endpoint` and `keys` are as in a browser's `PushSubscription.toJSON()`."""

    keys: Keys


async def choices_of(database: Database, token: str | None) -> Choices | None:
    row = await _find(database, token)
    if row is None:
        return None
    quiet = None if row.quiet_from is None else (row.quiet_from, row.quiet_until)
    return Choices(endpoint=row.endpoint, muted=row.muted, quiet=quiet, zone=row.zone)


async def checked(asked: Subscription, sender: Sender, settings: Settings) -> dict[str, object]:
    """Its columns, or `Refused` with the reason."""
    if not sender.is_available:
        raise Refused(Msg("push.not-installed"))
    if not allowed_origin(asked.endpoint, settings.push_origins):
        raise Refused(Msg("push.unknown-service"))
    if not (await sender.web_push()).are_keys(asked.keys.p256dh, asked.keys.auth):
        raise Refused(Msg("push.bad-keys"))
    try:
        zone = ZoneInfo(asked.zone).key
    except (LookupError, ValueError, OSError):
        raise Refused(Msg("event.unknown-zone", name=asked.zone)) from None
    quiet_from, quiet_until = asked.quiet or (None, None)
    hours = {"zone": zone, "quiet_from": quiet_from, "quiet_until": quiet_until}
    return {"endpoint": asked.endpoint, **asked.keys.model_dump(), "muted": sorted(set(asked.muted)), **hours}


async def set_language(database: Database, token: str | None, language: str) -> None:
    if row := await _find(database, token):
        async with database.write() as connection:
            await subscriptions.set_language(connection, row.token_hash, language)


async def _find(database: Database, token: str | None) -> Row[Any] | None:
    if not token:
        return None
    async with database.read() as connection:
        return await subscriptions.of_device(connection, token_hash(token))
