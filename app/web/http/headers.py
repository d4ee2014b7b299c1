"""The security headers of every response."""

import re
from functools import lru_cache

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.types import Message, Send

from app.core.origins import ascii_origin
from app.web.http.context import base_url

POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # a room's address is its key
}


def with_security_headers(request: Request, send: Send) -> Send:
    async def send_with_headers(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers.update(HEADERS)
            headers["Content-Security-Policy"] = _policy(request.headers.get("host", ""), base_url(request))
            headers.setdefault("Cache-Control", "no-store")
        await send(message)

    return send_with_headers


@lru_cache(maxsize=16)
def _policy(host: str, site: str) -> str:
    """Safari before 16 does not count a websocket to the page's own host as 'self'."""
    hosts = dict.fromkeys((host.lower(), (ascii_origin(site) or "").partition("://")[2]))
    if all(re.fullmatch(r"[a-z0-9.-]+(:[0-9]+)?", each) for each in hosts):
        sockets = " ".join(f"ws://{each} wss://{each}" for each in hosts)
    else:
        sockets = "ws: wss:"  # a policy cannot name an IPv6 address, or a host with an underscore
    return f"{POLICY}; connect-src 'self' {sockets}"
