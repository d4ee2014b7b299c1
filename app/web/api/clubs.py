from datetime import datetime

from fastapi import APIRouter, Depends, Request
from pydantic import BaseModel

from app.clubs import membership
from app.clubs.model.state import EventStatus, Format
from app.clubs.planning import EventRules, NewEvent
from app.rooms.rate_limits import Rate
from app.store.clubs import events, members
from app.store.clubs.clubs import Joining
from app.store.clubs.members import BELONGING, Role
from app.web.api.rooms import Invitation
from app.web.http.club_access import TheClub, limit_changes
from app.web.http.context import Caller, Registry, TheDatabase, TheDirector, base_url
from app.web.http.limits import throttle

router = APIRouter(tags=["Clubs"], dependencies=[Depends(limit_changes)])


class NewClub(BaseModel):
    name: str


class ClubChange(BaseModel):
    name: str | None = None
    notice: str | None = None
    joining: Joining | None = None


class MemberRole(BaseModel):
    role: Role


class Member(MemberRole):
    id: str
    name: str


class EventLink(BaseModel):
    id: str
    url: str


class ComingEvent(EventLink):
    name: str
    format: Format
    game: str
    status: EventStatus
    starts_at: datetime | None


class Club(Invitation):
    name: str
    notice: str
    joining: Joining
    members: list[Member]
    events: list[ComingEvent]


@router.post("/api/clubs", status_code=201)
async def found_a_club(body: NewClub, request: Request, caller: Caller, database: TheDatabase) -> Invitation:
    """The caller is its organiser. Anybody with its link may join, until `joining` is changed."""
    await throttle(request, Rate.CLUBS, caller.id)
    code = await membership.found(database, caller.id, body.name)
    return Invitation(code=code, url=f"{base_url(request)}/c/{code}")


@router.get("/api/clubs/{code}")
async def the_club(request: Request, _: Caller, own: TheClub, database: TheDatabase) -> Club:
    """For its members. `events` are those that have not ended. An organiser also gets the applicants."""
    own.must_belong()
    club, shown = own.club, (*BELONGING, "applicant") if own.organises else BELONGING
    async with database.read() as connection:
        people, names = await members.everybody(connection, club.id), await members.names(connection, club.id)
        coming = await events.coming(connection, club.id)
    return Club(
        **club._asdict(),
        url=f"{base_url(request)}/c/{club.code}",
        members=[
            Member(id=row.user_id, name=names.get(row.user_id, row.name), role=row.role)
            for row in people
            if row.role in shown
        ],
        events=[ComingEvent(**row._asdict(), url=f"{base_url(request)}/events/{row.id}") for row in coming],
    )


@router.patch("/api/clubs/{code}", status_code=204)
async def change_the_club(body: ClubChange, _: Caller, own: TheClub, database: TheDatabase) -> None:
    """For an organiser. Whatever is left out stays as it is."""
    await membership.describe(database, own, body.name, body.notice, body.joining)


@router.post("/api/clubs/{code}/members")
async def join_the_club(caller: Caller, own: TheClub, database: TheDatabase) -> MemberRole:
    """Where joining is approved, the caller is an `applicant` until an organiser lets them in."""
    return MemberRole(role=await membership.join(database, own.club.id, caller.id))


@router.put("/api/clubs/{code}/members/{user}")
async def set_a_role(
    user: str, body: MemberRole, caller: Caller, own: TheClub, database: TheDatabase
) -> MemberRole:
    """For an organiser; and anybody may set their own to `left`. Somebody `removed` cannot join again."""
    await membership.set_role(database, own.club.id, caller.id, user, body.role)
    return body


@router.post("/api/clubs/{code}/rooms", status_code=201)
async def open_a_club_room(
    body: EventRules, request: Request, _: Caller, own: TheClub, registry: Registry
) -> Invitation:
    """A room whose matches are the club's. With no `options`, it has the club's own for this game."""
    user, request.state.game = own.must_belong(), body.game
    rules = await membership.with_club_rules(registry.services.database, own.club.id, body)
    code = await registry.create(user, rules, club=own.club.id)
    return Invitation(code=code, url=f"{base_url(request)}/r/{code}")


@router.post("/api/clubs/{code}/events", status_code=201)
async def plan_an_event(
    body: NewEvent, request: Request, _: Caller, own: TheClub, director: TheDirector
) -> EventLink:
    """For an organiser, who is not entered by this."""
    request.state.game = body.rules.game
    id = await director.create(own, body)
    return EventLink(id=id, url=f"{base_url(request)}/events/{id}")
