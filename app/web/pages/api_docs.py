"""`/docs`: the OpenAPI description as a page. The stock one loads its scripts from a CDN."""

from typing import Any

from fastapi import APIRouter, Request, Response
from markdown_it import MarkdownIt
from markupsafe import Markup

from app.web.http.openapi import description
from app.web.http.rendering import render_long

router = APIRouter()

_MARKDOWN = MarkdownIt("commonmark", {"html": False})


@router.get("/docs")
async def api_docs(request: Request) -> Response:
    api = await description(request)
    tags: dict[str, list[dict[str, Any]]] = {}
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            tags.setdefault(operation["tags"][0], []).append({"method": method, "path": path, **operation})
    return await render_long(request, "api_docs.html", {"api": api, "tags": tags, "prose": _prose})


def _prose(text: str) -> Markup:
    return Markup(_MARKDOWN.renderInline(text))
