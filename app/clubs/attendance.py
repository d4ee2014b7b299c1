"""A member's own comings and goings at an event."""

import time
from collections.abc import Collection

from app.clubs import membership
from app.clubs.director import Director
from app.clubs.membership import Membership
from app.clubs.model import entries
from app.clubs.model.state import Event
from app.store.database import Database


async def enter(
    director: Director, database: Database, own: Membership, id: str, partner: str | None
) -> None:
    user = own.must_belong()
    await membership.note_presence(database, own)
    await director.change(id, lambda event, roster: entries.enter(event, roster, user, partner))


async def note_here(director: Director, database: Database, own: Membership, event: Event) -> None:
    """An evening that is overdue for want of people may be able to start now."""
    is_news = await membership.note_presence(database, own)
    if is_news and event.status == "open" and (starts_at := event.plan.starts_at) and starts_at < time.time():
        await director.change(event.id)


async def come_back(director: Director, own: Membership, event: Event, ids: Collection[str]) -> None:
    """A no-show who has come is in the next round. They may have entered under any of these ids."""
    user = own.must_belong()
    if entries.is_absent(event, ids):
        await director.change(event.id, lambda event, roster: entries.come_back(event, roster, user))
