"""Checks a site's set-up, and says how to mend each fault."""

import asyncio

from app.hosting.doctor.findings import Finding, Level
from app.hosting.doctor.from_outside import examine_address
from app.hosting.doctor.storage import examine_storage
from app.settings import Settings

__all__ = ["Finding", "Level", "examine"]


async def examine(settings: Settings, url: str | None = None) -> list[Finding]:
    """It takes five seconds at most. The only address that it visits is `url`, or else the public one.

    So `url` must be the operator's own choice, and never come from a request's headers.
    """
    storage, outside = await asyncio.gather(examine_storage(settings), examine_address(settings, url))
    return [*storage, *outside]
