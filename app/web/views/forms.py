"""What forms share: a refused one is drawn again, with the reason and all that was typed."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Annotated, NamedTuple, TypeAlias

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse

from app.core.messages import Msg, Refused
from app.web.http.errors import STATUSES


class Refusal(NamedTuple):
    reason: Msg | None = None
    status: int = 200
    typed: Mapping[str, str] = {}


NO_REFUSAL = Refusal()


async def _fields(request: Request) -> dict[str, str]:
    async with request.form() as sent:
        return {name: text for name, text in sent.items() if isinstance(text, str)}


Fields: TypeAlias = Annotated[dict[str, str], Depends(_fields)]


async def attempt(
    work: Awaitable[str | Response], fields: Mapping[str, str], page: Callable[[Refusal], Awaitable[Response]]
) -> Response:
    """`work` gives the address to go on to, or a whole response."""
    try:
        done = await work
    except Refused as refused:
        return await page(Refusal(refused.reason, STATUSES.get(type(refused), 422), fields))
    return RedirectResponse(done, 303) if isinstance(done, str) else done


def unknown_button() -> Refused:
    return Refused(Msg("input.not-that-way"))
