"""One spelling for a site's address, so that two can be compared."""

from urllib.parse import urlsplit

DEFAULT_PORTS = {"http": 80, "https": 443}


def origin(scheme: str, host: str, port: int | None) -> str:
    """As a browser writes it: an IPv6 address in brackets, and no port where it is the scheme's own."""
    shown = f"[{host}]" if ":" in host else host
    return f"{scheme}://{shown}" if port in (None, DEFAULT_PORTS[scheme]) else f"{scheme}://{shown}:{port}"


def tidy_origin(address: str) -> str | None:
    """The origin that an address spells, or none if it is anything more or less than a site's address."""
    try:
        url = urlsplit(address.strip())
        host, port = url.hostname or "", url.port
        host.encode("idna")
    except ValueError:
        return None
    has_more = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    is_a_host = host and all(letter.isalnum() or letter in ".-_:" for letter in host)
    return (
        origin(url.scheme, host, port) if url.scheme in DEFAULT_PORTS and is_a_host and not has_more else None
    )


def ascii_origin(address: str) -> str | None:
    """The same, as it is in a header: a name such as карты.example is sent in Punycode."""
    if (tidied := tidy_origin(address)) is None:
        return None
    url = urlsplit(tidied)
    return origin(url.scheme, str(url.hostname).encode("idna").decode(), url.port)
