"""A refusal becomes a status and a sentence: JSON for programs, a page for people."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.core.errors import Closed, Forbidden, NotFound, TooMany, Unsure
from app.core.messages import Msg, Refused
from app.store.database import Unavailable
from app.texts import Reader
from app.web.http.context import Unauthenticated, language_of
from app.web.http.rendering import render

log = logging.getLogger(__name__)


class TooSoon(Refused):
    """What was asked for is hidden until the match has ended."""


class TooLarge(Refused):
    """A body over the limit."""


class TooLong(Refused):
    """An address over the limit."""


STATUSES: dict[type[Refused], int] = {
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    Closed: 410,
    TooSoon: 409,
    TooLarge: 413,
    TooLong: 414,
    TooMany: 429,
    Unsure: 503,
}


def in_words(reason: Msg, language: str, game: str | None = None) -> str:
    # What somebody typed may be quoted, and a lone surrogate in it could not be sent.
    return Reader(language, game).read(reason).encode(errors="replace").decode()


def refuse(request: Request, status: int, reason: Msg) -> Response:
    """A route that knows which game it is about says so in `request.state.game`, for that game's texts."""
    detail = in_words(reason, language_of(request), getattr(request.state, "game", None))
    if request.url.path.startswith(("/api/", "/healthz", "/static/", "/texts/")):
        headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
        return JSONResponse({"detail": detail}, status, headers)
    return render(request, "error.html", {"detail": detail, "status": status}, status=status)


def answer(request: Request, refused: Refused) -> Response:
    response = refuse(request, STATUSES.get(type(refused), 422), refused.reason)
    if isinstance(refused, TooMany):
        response.headers["Retry-After"] = str(refused.seconds)
    return response


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(Refused)
    async def refused(request: Request, error: Refused) -> Response:
        return answer(request, error)

    @app.exception_handler(Unavailable)
    async def unavailable(request: Request, error: Unavailable) -> Response:
        log.warning("The database did not answer", extra={"cause": str(error)})
        return refuse(request, 503, Msg("room.unsure"))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if len(first["loc"]) < 2 or first["type"] == "json_invalid":
            return refuse(request, 422, Msg("input.not-json"))
        reason = "input.missing" if first["type"] == "missing" else "input.wrong"
        name = ".".join(part for part in first["loc"][1:] if isinstance(part, str))  # such as bank.seconds
        return refuse(request, 422, Msg(reason, name=name, cause=first["msg"].removeprefix("Value error, ")))

    @app.exception_handler(HTTPException)
    async def no_route(request: Request, error: HTTPException) -> Response:
        reasons = {400: "input.not-json", 404: "input.no-such-page"}
        response = refuse(
            request, error.status_code, Msg(reasons.get(error.status_code, "input.not-that-way"))
        )
        response.headers.update(error.headers or {})
        return response
