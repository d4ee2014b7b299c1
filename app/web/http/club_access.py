"""Finding a club or an event for a visitor. Every route under either's address begins here."""

from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from app.accounts.people import Person
from app.clubs import stored
from app.clubs.membership import Membership, membership_in
from app.clubs.model.state import Event, Table
from app.core.codes import tidy_code
from app.core.errors import NotFound
from app.core.messages import Msg
from app.rooms.rate_limits import Rate
from app.store.clubs import clubs
from app.web.http.context import TheDatabase, Visitor
from app.web.http.limits import address_of, limiter_of, throttle


class VisibleEvent(NamedTuple):
    event: Event
    version: int
    membership: Membership
    visitor: Person

    @property
    def own_ids(self) -> tuple[str, ...]:
        return self.visitor.id, *self.visitor.former_ids

    @property
    def own_table(self) -> Table | None:
        return self.event.table_of(self.own_ids)


async def club_by_code(code: str, request: Request, visitor: Visitor, database: TheDatabase) -> Membership:
    """A club's code is a key like a room's, and wrong guesses at either count together."""
    await limiter_of(request).check(Rate.CODE_GUESSES, address_of(request))
    async with database.read() as connection:
        club = await clubs.by_code(connection, tidy_code(code) or "")
        own = club and await membership_in(connection, club, visitor.id if visitor else None)
    if not own:
        await throttle(request, Rate.CODE_GUESSES)
        raise NotFound(Msg("club.not-found"))
    return own


async def _event(id: str, request: Request, visitor: Visitor, database: TheDatabase) -> VisibleEvent:
    """To anybody outside its club, an event is like one that does not exist."""
    async with database.read() as connection:
        event, club, version = await stored.load(connection, id)
        own = await membership_in(
            connection, await clubs.find(connection, club), visitor.id if visitor else None
        )
    if not (visitor and own.belongs):
        raise NotFound(Msg("event.not-found"))
    request.state.game = event.plan.rules.game
    return VisibleEvent(event, version, own, visitor)


TheClub = Annotated[Membership, Depends(club_by_code)]
TheEvent = Annotated[VisibleEvent, Depends(_event)]


async def _organised(seen: TheEvent) -> VisibleEvent:
    seen.membership.must_organise()
    return seen


OrganisedEvent = Annotated[VisibleEvent, Depends(_organised)]


async def limit_changes(request: Request, visitor: Visitor) -> None:
    """For a router: every request that changes a club or an event is counted."""
    if request.method not in ("GET", "HEAD"):
        await throttle(request, Rate.CLUB_CHANGES, visitor.id if visitor else None)
