"""What the forms of the account page share: the page itself, and the way back to it."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Depends, Form, Request, Response
from fastapi.responses import RedirectResponse
from fastapi.routing import APIRoute

from app.accounts import passwords
from app.accounts.people import Person, token_hash
from app.accounts.signing_in import SignedIn
from app.core.errors import TooMany
from app.core.faces import FACES
from app.core.messages import Msg, Refused
from app.moderation import complaints
from app.rooms.live.registry import RoomRegistry
from app.rooms.rate_limits import Rate
from app.store import rating_clashes
from app.web.http.context import Unauthenticated, database_of, registry_of, set_token_cookie, visitor_of
from app.web.http.errors import STATUSES
from app.web.http.gate import closed_page, is_closed
from app.web.http.limits import limiter_of, throttle
from app.web.http.rendering import local_path, render

GIVEN_BACK = ("login", "name", "code")  # a password is never written into a page


class AccountForm(APIRoute):
    """A refusal shows the account page again, with the reason at its form and what was typed still there."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handler = super().get_route_handler()

        async def handle(request: Request) -> Response:
            try:
                return await handler(request)
            except Refused as refused:
                form = await request.form()
                # A multipart form may carry a lone surrogate, which could not be sent back.
                typed = {
                    name: str(form.get(name, "")).encode(errors="replace").decode() for name in GIVEN_BACK
                }
                response = await account_page(
                    request,
                    STATUSES.get(type(refused), 422),
                    form=self.path.split("/")[2],
                    error=refused.reason,
                    typed=typed,
                )
                if isinstance(refused, TooMany):
                    response.headers["Retry-After"] = str(refused.seconds)
                return response

        return handle


async def account_page(request: Request, status: int = 200, **values: Any) -> Response:
    person = await visitor_of(request)
    if person is None and await is_closed(request):
        return closed_page(request, status, onward=onward(request), **values)
    blank: dict[str, Any] = {"form": None, "error": None, "typed": {}, "done": None}
    common = {
        "person": person,
        "blocked": await complaints.blocked_by(database_of(request), person.id) if person else {},
        "ratings": await _guests_ratings(request, person),
        "shortest": passwords.SHORTEST,
        "faces": FACES,
        "onward": onward(request),
    }
    return render(request, "account/page.html", blank | common | values, status=status)


async def _guests_ratings(request: Request, person: Person | None) -> list[rating_clashes.Held]:
    """Signing in may cost a guest these."""
    if person is None or person.login:
        return []
    async with database_of(request).read() as connection:
        return list((await rating_clashes.held_by(connection, person.id)).values())


def onward(request: Request) -> str:
    """The query that carries on where the visitor came from, such as an invitation."""
    came_from = request.query_params.get("back")
    return f"?{urlencode({'back': came_from})}" if came_from else ""


def back(request: Request, done: str, token: str | None = None) -> Response:
    """To where the visitor came from, or else to the account page, which says what was done."""
    came_from = request.query_params.get("back")
    response = RedirectResponse(local_path(came_from) if came_from else f"/account?done={done}", 303)
    if token is not None:
        set_token_cookie(request, response, token)
    return response


def let_in(request: Request, entry: SignedIn) -> Response:
    for guest in entry.merged:
        registry_of(request).signed_out(guest)
        registry_of(request).renamed(guest)
    if entry.merged:
        registry_of(request).renamed(entry.user)  # who may have taken the guest's face
    done = "merged-ratings" if entry.drops_a_rating else "merged" if entry.merged else "signed-in"
    return back(request, done, entry.token)


def show_at_tables(registry: RoomRegistry, person: Person) -> None:
    """After a change of name or face."""
    for id in (person.id, *person.former_ids):
        registry.renamed(id)


@asynccontextmanager
async def counting_a_guess(request: Request, login: str) -> AsyncIterator[None]:
    """Counted before it is tried, or many could be tried at once. Only a wrong password stays counted."""
    name, was_wrong = token_hash(passwords.login_key(login)), False
    await throttle(request, Rate.SIGN_INS)
    try:
        await throttle(request, Rate.PASSWORD_GUESSES, name)
        yield
    except passwords.WrongPassword:
        was_wrong = True
        raise
    finally:
        if not was_wrong:
            await limiter_of(request).refund(Rate.PASSWORD_GUESSES, name)


async def _owner(request: Request) -> Person:
    if person := await visitor_of(request):
        return person
    raise Unauthenticated(Msg("account.signed-out"))


Owner = Annotated[Person, Depends(_owner)]
Typed = Annotated[str, Form()]
