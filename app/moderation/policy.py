"""The settings that operators can change while the site runs, and where each is decided."""

import time
from collections.abc import Mapping
from typing import Any, NamedTuple

from app.core.errors import Forbidden
from app.core.messages import Msg
from app.settings import Access, Settings
from app.store.database import Database, Unavailable
from app.store.moderation import operators

FRESH_SECONDS = 1  # another process learns of a change within this time


class Policy(NamedTuple):
    access: Access = "open"
    public_tables: bool = True

    @property
    def is_closed(self) -> bool:
        return self.access == "invite"

    def must_allow_public_tables(self) -> None:
        if not self.public_tables:
            raise Forbidden(Msg("room.no-public-tables"))


class SitePolicy:
    """A flag beats a variable, and either beats the operators' page, which then cannot change the setting."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self._database = database
        self._fixed = {
            name: value for name in Policy._fields if (value := getattr(settings, name)) is not None
        }
        self._stale_at = 0.0
        self.last_read = Policy(**self._fixed)  # for drawing a page, whose request has just read it

    async def read(self) -> Policy:
        if time.monotonic() >= self._stale_at:
            try:
                async with self._database.read() as connection:
                    self._take(await operators.settings(connection))
            except Unavailable:
                if not self._stale_at:  # a site is never taken to be open for want of an answer
                    raise
        return self.last_read

    async def change(self, by: str | None, name: str, value: object) -> None:
        if name in self._fixed:
            raise Forbidden(Msg("admin.settings.fixed"))
        async with self._database.write() as connection:
            stored = await operators.settings(connection)
            if stored.get(name, getattr(Policy(), name)) != value:
                await operators.save_setting(connection, name, value)
                await operators.record(connection, by, f"{name}-{value}".replace("_", "-").lower())
        self._take(stored | {name: value})

    def _take(self, stored: Mapping[str, Any]) -> None:
        self.last_read = Policy(
            **{name: stored[name] for name in Policy._fields if name in stored} | self._fixed
        )
        self._stale_at = time.monotonic() + FRESH_SECONDS
