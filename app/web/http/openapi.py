"""The OpenAPI description. FastAPI's own would promise its stock errors, which `errors.py` replaces."""

import asyncio
from functools import cache
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.routing import Route

from app.web.http.context import TOKEN_COOKIE

PATH = "/openapi.json"
REFUSAL = {
    "type": "object",
    "title": "Refusal",
    "required": ["detail"],
    "properties": {
        "detail": {
            "type": "string",
            "description": "What to change, in the language of `?lang=` or else of `Accept-Language`.",
        }
    },
}
MEANINGS = {
    "401": "No token, or one that is not known.",
    "403": "The caller may not do this, or the request came from another site's page.",
    "404": "There is no such thing, or the caller may not see it.",
    "413": "The body is too large.",
    "422": "Something in the request is wrong.",
    "429": "Over a limit; `Retry-After` says for how many seconds.",
    "503": "The database did not answer.",
}
CREDENTIALS: list[dict[str, list[str]]] = [{"HTTPBearer": []}, {"Cookie": []}]


def describe_api(app: FastAPI) -> None:
    stock = app.openapi
    app.openapi = cache(lambda: _corrected(stock()))  # type: ignore[method-assign]
    app.state.describing = asyncio.Lock()
    paths = [getattr(route, "path", None) for route in app.routes]
    app.routes[paths.index(PATH)] = Route(PATH, _as_json, include_in_schema=False)


async def description(request: Request) -> dict[str, Any]:
    """In a thread, since FastAPI takes over 100 ms to make it, in one piece."""
    app: FastAPI = request.app
    async with app.state.describing:
        return await asyncio.to_thread(app.openapi)


async def _as_json(request: Request) -> Response:
    return JSONResponse(await description(request))


def _corrected(described: dict[str, Any]) -> dict[str, Any]:
    components = described["components"]
    del components["schemas"]["HTTPValidationError"], components["schemas"]["ValidationError"]
    components["schemas"]["Refusal"] = REFUSAL
    components["securitySchemes"]["Cookie"] = {"type": "apiKey", "in": "cookie", "name": TOKEN_COOKIE}
    described["security"] = [{}, *CREDENTIALS]  # a token is optional by default, but may reveal more
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            _add_refusals(path, method, operation)
            if "security" in operation:
                operation["security"] = CREDENTIALS
    return described


def _add_refusals(path: str, method: str, operation: dict[str, Any]) -> None:
    """Most error statuses follow from a route's shape. A route declares any other in `responses`."""
    possible = {
        "401": "security" in operation,
        "403": method != "get" or "{code}" in path,
        "404": "{" in path,
        "413": "requestBody" in operation,
        "422": "422" in operation["responses"],
        "429": method != "get" or "{code}" in path,
        "503": True,
    }
    responses = operation["responses"]
    responses |= {status: {"description": MEANINGS[status]} for status in possible if possible[status]}
    for status, response in responses.items():
        if status >= "400":
            response["content"] = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
    operation["responses"] = dict(sorted(responses.items()))
