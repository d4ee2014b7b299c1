"""Finding a score pad for a visitor. Its code lets anybody watch it."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Request
from sqlalchemy import Row

from app.core.codes import tidy_code
from app.core.errors import NotFound
from app.core.messages import Msg
from app.pads.venues import Venue, venue_for, venue_of
from app.rooms.rate_limits import Rate
from app.store.matches import pads
from app.web.http.club_access import club_by_code
from app.web.http.context import Caller, TheDatabase, database_of, visitor_of
from app.web.http.limits import address_of, limiter_of, room_by_code, throttle


class KeptPad(NamedTuple):
    pad: Row[Any]
    venue: Venue


async def pad_by_code(code: str, request: Request) -> Row[Any]:
    """Wrong guesses count with those at a room's code."""
    await limiter_of(request).check(Rate.CODE_GUESSES, address_of(request))
    async with database_of(request).read() as connection:
        pad = await pads.by_code(connection, tidy_code(code) or "")
    if pad is None:
        await throttle(request, Rate.CODE_GUESSES)
        raise NotFound(Msg("pad.not-found"))
    request.state.game = pad.game
    return pad


ThePad = Annotated[Row[Any], Depends(pad_by_code)]


async def _kept(request: Request, caller: Caller, pad: ThePad, database: TheDatabase) -> KeptPad:
    await throttle(request, Rate.PAD_CHANGES, caller.id)
    async with database.read() as connection:
        return KeptPad(pad, await venue_of(connection, pad, caller.id))


OwnPad = Annotated[KeptPad, Depends(_kept)]


async def venue_by_code(request: Request, user: str, room: str | None, club: str | None) -> Venue:
    """A pad in a club's room is the club's too, so `club` matters only without a room."""
    in_room = await room_by_code(request, room) if room else None
    in_club = (
        await club_by_code(club, request, await visitor_of(request), database_of(request)) if club else None
    )
    async with database_of(request).read() as connection:
        return await venue_for(connection, user, in_room, in_club.club.id if in_club else None)
