from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from app.accounts import upkeep
from app.accounts.people import create_guest, identify
from app.core.faces import FACES
from app.rooms.rate_limits import Rate
from app.web.http.context import TOKEN_COOKIE, Caller, Registry, TheDatabase, set_token_cookie
from app.web.http.gate import admit
from app.web.http.limits import throttle
from app.web.views.account_forms import show_at_tables

router = APIRouter(tags=["People"])


class NewGuest(BaseModel):
    name: str
    face: str | None = Field(None, examples=list(FACES))
    invite: str | None = Field(
        None, description="For a closed site: the code of a room, a club or an invitation."
    )


class Changes(BaseModel):
    name: str | None = None
    face: str | None = Field(None, examples=list(FACES))


class Me(BaseModel):
    id: str
    name: str
    face: str


class Guest(BaseModel):
    id: str
    name: str
    token: str


@router.post("/api/guests", status_code=201)
async def become_a_guest(
    body: NewGuest, request: Request, response: Response, database: TheDatabase
) -> Guest:
    """A name is all it takes. Send the token as `Authorization: Bearer`; a browser gets it as a cookie."""
    invited_by = await admit(request, body.invite)
    await throttle(request, Rate.GUESTS)
    person, token = await create_guest(database, body.name, body.face, invited_by)
    # Keep a valid cookie: it may be a guest's only way back to their history.
    known = request.cookies.get(TOKEN_COOKIE)
    if not (known and await identify(database, known)):
        set_token_cookie(request, response, token)
    return Guest(id=person.id, name=person.name, token=token)


@router.patch("/api/me")
async def change_name_or_face(body: Changes, request: Request, registry: Registry, caller: Caller) -> Me:
    """What is left out stays as it is. Everybody at the caller's tables sees the change at once."""
    await throttle(request, Rate.CHAT, caller.id)
    changed = await upkeep.change_looks(registry.services.database, caller, name=body.name, face=body.face)
    show_at_tables(registry, caller)
    return Me(id=changed.id, name=changed.name, face=changed.face)
