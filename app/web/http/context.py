"""What a route can ask for: the registry, who is calling, and their language."""

from collections.abc import Iterable
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from app.accounts.people import Person, identify
from app.clubs.director import Director
from app.core.messages import Msg, Refused
from app.core.origins import tidy_origin
from app.hosting.addresses import Address, network_address, reach_of
from app.moderation.policy import SitePolicy
from app.rooms.live.registry import RoomRegistry
from app.store.database import Database
from app.texts import pick_language

TOKEN_COOKIE = "kozyr"
BROWSER_COOKIE = "browser"
LANGUAGE_COOKIE = "lang"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


class Unauthenticated(Refused):
    """The request has no valid token."""


def registry_of(connection: HTTPConnection) -> RoomRegistry:
    registry: RoomRegistry = connection.app.state.registry
    return registry


def database_of(connection: HTTPConnection) -> Database:
    return registry_of(connection).services.database


def policy_of(connection: HTTPConnection) -> SitePolicy:
    return registry_of(connection).services.policy


def language_of(connection: HTTPConnection) -> str:
    chosen = connection.query_params.get("lang") or connection.cookies.get(LANGUAGE_COOKIE)
    return pick_language(chosen, connection.headers.get("accept-language", ""))


def token_of(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else connection.cookies.get(TOKEN_COOKIE)


async def visitor_of(connection: HTTPConnection) -> Person | None:
    token = token_of(connection)
    return await identify(database_of(connection), token) if token else None


def base_url(connection: HTTPConnection) -> str:
    """The site's address as this caller uses it, with no slash at the end."""
    return registry_of(connection).services.settings.public_url or requested_origin(connection)


def requested_origin(connection: HTTPConnection) -> str:
    """Port 443 means HTTPS, even from a proxy that does not say so."""
    host = connection.headers.get("host", "")
    is_secure = connection.scope["scheme"] in ("https", "wss") or host.endswith(":443")
    scheme = "https" if is_secure else "http"
    return tidy_origin(f"{scheme}://{host}") or f"{scheme}://localhost"


def invitation_address(connection: HTTPConnection) -> Address:
    """The address for a link that another device will open. Show it with `macros/reach.html`."""
    settings, address = registry_of(connection).services.settings, Address.of(base_url(connection))
    host, port = connection.scope["server"]
    # Through a container's or a tunnel's forwarded port, this machine's own network is not the caller's.
    is_direct = port == (urlsplit(address.url).port or 80) and reach_of(host) == "computer"
    if address.reach == "computer" and is_direct and not settings.public_url:
        return network_address(settings.host, port) or address
    return address


def set_token_cookie(request: Request, response: Response, token: str) -> None:
    set_secret_cookie(request, response, TOKEN_COOKIE, token)


def token_set_by(headers: Iterable[tuple[bytes, bytes]]) -> str | None:
    """What a response's headers make of the token's cookie: empty if they delete it."""
    cookies = (value.decode("latin-1").partition(";")[0] for name, value in headers if name == b"set-cookie")
    pairs = (cookie.partition("=") for cookie in cookies)
    return next((value.strip('"') for name, _, value in pairs if name == TOKEN_COOKIE), None)


def set_secret_cookie(request: Request, response: Response, name: str, value: str) -> None:
    """An empty value deletes the cookie."""
    secure = base_url(request).startswith("https:") and not _is_on_local_http(request)
    seconds = COOKIE_SECONDS if value else 0
    response.set_cookie(name, value, seconds, httponly=True, samesite="lax", secure=secure)


def set_language_cookie(response: Response, language: str) -> None:
    response.set_cookie(LANGUAGE_COOKIE, language, COOKIE_SECONDS, samesite="lax")


def _is_on_local_http(request: Request) -> bool:
    """A site with an HTTPS address may be opened on its own network too, where a secure cookie is dropped."""
    here = requested_origin(request)
    page = request.headers.get("origin") or request.headers.get("referer", "")
    return (
        here.startswith("http:")
        and f"{page}/".startswith(f"{here}/")
        and Address.of(here).reach != "anywhere"
    )


# These dependencies are async because FastAPI would run a plain function in a thread.
async def _registry(request: Request) -> RoomRegistry:
    return registry_of(request)


async def _director(request: Request) -> Director:
    director: Director = request.app.state.director
    return director


async def _database(request: Request) -> Database:
    return database_of(request)


async def _language(request: Request) -> str:
    return language_of(request)


async def _caller(request: Request, _: Annotated[object, Depends(HTTPBearer(auto_error=False))]) -> Person:
    person = await visitor_of(request)
    if person is None:
        raise Unauthenticated(Msg("input.who-are-you"))
    return person


Registry = Annotated[RoomRegistry, Depends(_registry)]
TheDirector = Annotated[Director, Depends(_director)]
TheDatabase = Annotated[Database, Depends(_database)]
Language = Annotated[str, Depends(_language)]
Visitor = Annotated[Person | None, Depends(visitor_of)]
Caller = Annotated[Person, Depends(_caller)]
