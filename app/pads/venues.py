"""Where a pad is kept, and so whom it may name: a match counts in the history of every user that it names."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import Row
from sqlalchemy.ext.asyncio import AsyncConnection

from app.core.errors import Closed, Forbidden
from app.core.messages import Msg, Refused
from app.store import members, names, rooms, users
from app.store.clubs import members as club_members
from app.store.matches.pads import Player
from app.store.moderation import blocks
from app.texts.namesakes import appearance
from app.texts.typed import clean_name


class Venue(NamedTuple):
    room: int | None
    club: int | None
    people: dict[str, str]  # by id, the users whom the keeper may name

    def checked(self, players: Sequence[Player], named_before: Sequence[str] = ()) -> list[Player]:
        if any(one.user and one.user not in (*self.people, *named_before) for one in players):
            raise Refused(Msg("pad.not-a-member"))
        tidy = [Player(one.user, None if one.user else clean_name(one.name or "")) for one in players]
        shown = [self.people.get(one.user, one.user) if one.user else one.name or "" for one in tidy]
        looks = [appearance(name) for name in shown]
        if twice := next((name for name in shown if looks.count(appearance(name)) > 1), None):
            raise Refused(Msg("pad.same-name", name=twice))
        return tidy

    def player(self, typed: str) -> Player:
        """Whoever a typed name means."""
        found = (id for id, name in self.people.items() if appearance(name) == appearance(typed))
        return Player(user, None) if (user := next(found, None)) else Player(None, typed)


async def venue_for(
    connection: AsyncConnection, keeper: str, room: Row[Any] | None, club: int | None
) -> Venue:
    """Raises `Forbidden` unless the keeper belongs there."""
    people = await users.names(connection, [keeper])
    if room:
        if room.closed_at:
            raise Closed(Msg("room.closed"))
        present = await members.present(connection, room.id)
        if keeper not in present or room.event_id or room.daily:
            raise Forbidden(Msg("pad.room-members-only"))
        if not room.public:  # where a stranger could write made-up matches into anybody's history
            people = await names.in_room(connection, room.id, present)
        club = room.club_id if room.club_id and await _belongs(connection, room.club_id, keeper) else None
    elif club:
        if not await _belongs(connection, club, keeper):
            raise Forbidden(Msg("club.members-only"))
        labels, everybody = (
            await club_members.names(connection, club),
            await club_members.everybody(connection, club),
        )
        people = {one.user_id: labels[one.user_id] for one in everybody if one.role in club_members.BELONGING}
    blockers = (await blocks.against(connection, [keeper])).get(keeper, set())
    return Venue(
        room and room.id, club, {id: name for id, name in people.items() if name and id not in blockers}
    )


async def venue_of(connection: AsyncConnection, pad: Row[Any], user: str | None) -> Venue:
    """Raises `Forbidden` unless the user may write on the pad. A club's organisers may too."""
    if user and pad.club_id and await club_members.role_of(connection, pad.club_id, user) == "organiser":
        return await venue_for(connection, user, None, pad.club_id)
    if user is None or user != pad.keeper_id:
        raise Forbidden(Msg("pad.keeper-only"))
    if pad.club_id and not await _belongs(connection, pad.club_id, user):
        raise Forbidden(Msg("club.members-only"))
    room = await rooms.find(connection, pad.room_id) if pad.room_id else None
    return await venue_for(connection, user, room, pad.club_id)


async def _belongs(connection: AsyncConnection, club: int, user: str) -> bool:
    return await club_members.role_of(connection, club, user) in club_members.BELONGING
