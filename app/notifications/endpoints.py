"""Where the server may send. An endpoint is an address that a user chose, so only push services will do."""

import re
from collections.abc import Collection
from urllib.parse import urlsplit

from app.core.origins import tidy_origin

# With their subdomains, by HTTPS on its own port.
PUSH_SERVICES = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "web.push.apple.com",
    "notify.windows.com",
)
# No user name, backslash, space or other letter over which two parsers might disagree.
_PLAIN = re.compile(
    r"(https?://(?:[a-z0-9.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?)/[!-\[\]-~]*", re.IGNORECASE | re.ASCII
)


def allowed_origin(endpoint: str, more_origins: Collection[str]) -> str | None:
    """The endpoint's origin, if the server may send there."""
    found = _PLAIN.fullmatch(endpoint)
    if not found or not (origin := tidy_origin(found[1])):
        return None
    host = urlsplit(origin).hostname or ""
    is_known = any(host == service or host.endswith(f".{service}") for service in PUSH_SERVICES)
    return origin if (is_known and origin == f"https://{host}") or origin in more_origins else None
