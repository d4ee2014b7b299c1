"""Middleware that takes a request as it was meant: HEAD for any page, and a link copied out of a sentence."""

from urllib.parse import quote

from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from app.core.codes import PUNCTUATION
from app.web.http.rendering import local_path

NOT_FOR_PEOPLE = ("/api/", "/static/")


class Leniency:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self.app
        if scope.get("method") in ("GET", "HEAD"):
            scope = {**scope, "method": "GET"}  # a copy: the server drops the body by looking at its own
            path, query = scope["path"], scope["query_string"].decode("latin-1")
            if path[-1:] in PUNCTUATION and not path.startswith(NOT_FOR_PEOPLE):
                meant = quote(local_path(path.rstrip(PUNCTUATION)), errors="replace")
                app = RedirectResponse(f"{meant}?{query}" if query else meant, 303)
        await app(scope, receive, send)
