"""Who may see and share a room's matches. Every page, list and download asks here.

A public match is open to all. A private one is for those who were members while the room was private: they
see every private match begun before their removal, which `members.private_until` keeps. A club's members see
the matches of its rooms too, except one that is sealed. A match on real cards is private, and is also for its
keeper and its players.
"""

from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, FromClause, Row, or_, select, true
from sqlalchemy.ext.asyncio import AsyncConnection

from app.store.clubs.members import BELONGS
from app.store.tables import club_members, clubs, match_seats, members, now, rooms


class Access(NamedTuple):
    """One visitor's rights in one room. The defaults are a stranger's."""

    private_until: datetime | None = None
    code: str | None = None  # the room's link, which only present members are given
    club: str | None = None  # the link of the room's club, if the visitor belongs to that
    is_on_pad: bool = False  # the visitor keeps the score of this match on real cards, or plays in it

    @property
    def is_member(self) -> bool:
        return self.code is not None

    @property
    def sees_private(self) -> bool:
        return self.private_until is not None or self.club is not None

    def may_open(self, match: Row[Any]) -> bool:
        return match.shared or self.is_insider(match)

    def is_insider(self, match: Row[Any]) -> bool:
        """Whether the visitor needs no shared link."""
        return self.is_on_pad or self._is_listed(match)

    def may_share(self, match: Row[Any]) -> bool:
        """Or withdraw the link. Being able to open a match only by that link is not enough."""
        is_in_room = self.is_member and self._is_listed(match)
        return self.is_on_pad or (is_in_room and not (match.sealed or is_withheld(match)))

    def listed(self, matches: FromClause) -> ColumnElement[bool]:
        """The condition for the room's history and standings. Sharing a match does not put it there."""
        is_open = ~matches.c.sealed if self.club else matches.c.public == true()
        return or_(is_open, matches.c.started_at <= self.private_until) if self.private_until else is_open

    def _is_listed(self, match: Row[Any]) -> bool:
        is_open = not match.sealed if self.club else match.public
        return bool(is_open or (self.private_until and match.started_at <= self.private_until))


def is_withheld(match: Row[Any]) -> bool:
    """Whether its cards are for its own players' eyes only, since others have yet to play them."""
    return match.withheld_until is not None and now() < match.withheld_until


async def to_room(connection: AsyncConnection, room: int, user: str | None) -> Access:
    if user is None:
        return Access()
    query = select(members.c.private_until, members.c.removed, rooms.c.code).join_from(members, rooms)
    row = (await connection.execute(query.where(rooms.c.id == room, members.c.user_id == user))).first()
    in_club = (
        select(clubs.c.code)
        .join(rooms, rooms.c.club_id == clubs.c.id)
        .join(club_members, club_members.c.club_id == clubs.c.id)
    )
    club = await connection.scalar(in_club.where(rooms.c.id == room, club_members.c.user_id == user, BELONGS))
    return Access(row.private_until, None if row.removed else row.code, club) if row else Access(club=club)


async def to_match(connection: AsyncConnection, match: Row[Any], user: str | None) -> Access:
    rights = await to_room(connection, match.room_id, user) if match.room_id else Access()
    if not (user and match.keeper_id):
        return rights
    seat = await connection.scalar(
        select(match_seats.c.seat).filter_by(match_id=match.id, user_id=user).limit(1)
    )
    in_club = select(clubs.c.code).join(club_members).where(clubs.c.id == match.club_id, BELONGS)
    club = rights.club or await connection.scalar(in_club.where(club_members.c.user_id == user))
    return rights._replace(club=club, is_on_pad=user == match.keeper_id or seat is not None)
