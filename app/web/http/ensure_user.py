"""A form that needs a person takes its visitor, or makes a guest on the spot."""

import secrets
from typing import NamedTuple

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.people import Person, create_guest
from app.rooms.rate_limits import Rate
from app.texts import Reader
from app.web.http.context import database_of, language_of, remember, visitor_of
from app.web.http.limits import throttle


class Arrival(NamedTuple):
    request: Request
    person: Person
    token: str | None  # a new guest's

    def redirect(self, path: str) -> Response:
        """Send the browser on, with a new guest's cookie."""
        response = RedirectResponse(path, 303)
        if self.token:
            remember(self.request, response, self.token)
        return response


async def ensure_user(request: Request, name: str = "") -> Arrival:
    """Call it once the rest of the form is found good, so that a refusal leaves no guest behind."""
    if visitor := await visitor_of(request):
        return Arrival(request, visitor, None)
    await throttle(request, Rate.GUESTS)
    if not name.strip():
        name = Reader(language_of(request))("guest.name", number=100 + secrets.randbelow(900))
    return Arrival(request, *await create_guest(database_of(request), name))
