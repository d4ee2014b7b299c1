from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from app.accounts.people import create_guest, identify
from app.rooms.rate_limits import Rate
from app.web.http.context import TOKEN_COOKIE, TheDatabase, set_token_cookie
from app.web.http.limits import throttle

router = APIRouter(tags=["People"])


class NewGuest(BaseModel):
    name: str


class Guest(BaseModel):
    id: str
    name: str
    token: str


@router.post("/api/guests", status_code=201)
async def become_a_guest(
    body: NewGuest, request: Request, response: Response, database: TheDatabase
) -> Guest:
    """A name is all it takes. Send the token as `Authorization: Bearer`; a browser gets it as a cookie."""
    await throttle(request, Rate.GUESTS)
    person, token = await create_guest(database, body.name)
    # Keep a valid cookie: it may be a guest's only way back to their history.
    known = request.cookies.get(TOKEN_COOKIE)
    if not (known and await identify(database, known)):
        set_token_cookie(request, response, token)
    return Guest(id=person.id, name=person.name, token=token)
