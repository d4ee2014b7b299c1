"""A form that needs a person takes its visitor, or makes a guest on the spot."""

import secrets
from typing import NamedTuple

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from app.accounts.people import Person, create_guest
from app.rooms.rate_limits import Rate
from app.texts import Reader
from app.web.http.context import database_of, language_of, set_token_cookie, visitor_of
from app.web.http.limits import throttle


class EnsuredUser(NamedTuple):
    request: Request
    person: Person
    token: str | None  # set only for a guest who has just been created

    def redirect(self, path: str) -> Response:
        """A redirect that also sets a new guest's cookie."""
        response = RedirectResponse(path, 303)
        if self.token:
            set_token_cookie(self.request, response, self.token)
        return response


async def ensure_user(request: Request, name: str = "") -> EnsuredUser:
    """Call this after validating the rest of the form, so that a refusal creates no guest."""
    if visitor := await visitor_of(request):
        return EnsuredUser(request, visitor, None)
    await throttle(request, Rate.GUESTS)
    if not name.strip():
        name = Reader(language_of(request))("guest.name", number=100 + secrets.randbelow(900))
    return EnsuredUser(request, *await create_guest(database_of(request), name))
