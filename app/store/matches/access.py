"""Who may see and share a room's matches. Every page, list and download asks here.

A public match is open to all. A private one is for those who were members while the room was private: they
see every private match begun before their removal, which `members.private_until` keeps.
"""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, or_, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.tables import members, rooms


class Access(NamedTuple):
    """One visitor's rights in one room. The defaults are a stranger's."""

    private_until: datetime | None = None
    code: str | None = None  # the room's link, which only present members are given

    @property
    def is_member(self) -> bool:
        return self.code is not None

    @property
    def sees_private(self) -> bool:
        return self.private_until is not None

    def may_open(self, match: Row[Any]) -> bool:
        return match.shared or self._is_listed(match)

    def may_share(self, match: Row[Any]) -> bool:
        """Or withdraw the link. Being able to open a match only by that link is not enough."""
        return self.is_member and self._is_listed(match)

    def listed(self, matches: FromClause) -> ColumnElement[bool]:
        """The condition for the room's history and standings. Sharing a match does not put it there."""
        is_public = matches.c.public == true()
        return or_(is_public, matches.c.started_at <= self.private_until) if self.private_until else is_public

    def _is_listed(self, match: Row[Any]) -> bool:
        return bool(match.public or (self.private_until and match.started_at <= self.private_until))


async def to_room(connection: AsyncConnection, room: int, user: str | None) -> Access:
    if user is None:
        return Access()
    query = select(members.c.private_until, members.c.removed, rooms.c.code).join_from(members, rooms)
    row = (await connection.execute(query.where(rooms.c.id == room, members.c.user_id == user))).first()
    return Access(row.private_until, None if row.removed else row.code) if row else Access()
