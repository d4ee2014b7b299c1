"""Finding a match for a visitor. Every route under a match's address begins here."""

from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.accounts.people import Person
from app.core.errors import NotFound
from app.core.messages import Msg
from app.store.matches import access, history
from app.store.moderation import reports


class Visible(NamedTuple):
    match: Row[Any]
    access: access.Access


async def visible_match(connection: AsyncConnection, id: str, visitor: Person | None) -> Visible:
    """A match that the visitor may not see is answered like one that does not exist."""
    if match := await history.find(connection, id) if id.isalnum() else None:
        rights = await access.to_match(connection, match, visitor.id if visitor else None)
        if rights.may_open(match) or await _is_reported_to(connection, match, visitor):
            return Visible(match, rights)
    raise NotFound(Msg("match.not-found"))


async def _is_reported_to(connection: AsyncConnection, match: Row[Any], visitor: Person | None) -> bool:
    """An operator sees a reported match as if it were shared, and so sees no card of a deal in play."""
    is_shareable = not (match.sealed or access.is_withheld(match))
    return bool(
        visitor and visitor.is_operator and is_shareable and await reports.is_attached(connection, match.id)
    )
