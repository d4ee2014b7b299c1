"""The doctor's checks of the public address, made as a player's browser would come to it."""

import asyncio
import ssl
from functools import cache

import httpx
from pydantic import ValidationError
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from app.core.messages import Msg
from app.core.origins import ascii_origin
from app.hosting.addresses import Address, site_address
from app.hosting.doctor.findings import Finding
from app.hosting.probes import ECHO_PATH, QUERY, SOCKET_PATH, Echo
from app.settings import Settings
from app.store.database import first_line

PATIENCE = 4.5
CLAIMED_CLIENT = "203.0.113.7"  # reserved for examples. It is only ever the value of a header
ANSWER_BYTES = 4096


class NoEcho(Exception):
    """Something answered, but not as Kozyr does."""

    def __init__(self, response: httpx.Response) -> None:
        self.status, self.location = response.status_code, response.headers.get("location")


class _ConnectHere(connect):
    def process_redirect(self, exc: Exception) -> Exception:
        return exc  # the doctor visits no address but the one that it was given


async def examine_address(settings: Settings, url: str | None) -> list[Finding]:
    if not (given := url or settings.public_url):
        message = Msg("doctor.address.unset", url=site_address(settings).url)
        return [Finding("address", "warning", message, Msg("doctor.address.publish"))]
    if not (site := ascii_origin(given)):
        return [
            Finding(
                "address", "fault", Msg("doctor.address.malformed", url=given), Msg("doctor.address.respell")
            )
        ]
    tls = await asyncio.to_thread(_tls) if site.startswith("https:") else None
    # An unchecked context costs nothing to make, and plain HTTP never uses it.
    async with httpx.AsyncClient(verify=tls or False, trust_env=False, timeout=None) as http:
        echo, claimed, socket = await asyncio.gather(
            _echo(http, site, {}),
            _echo(http, site, {"X-Forwarded-For": CLAIMED_CLIENT}),
            _try_socket(site, tls),
            return_exceptions=True,
        )
    if isinstance(echo, BaseException):
        return [_unreachable(site, echo)]
    if isinstance(socket, BaseException):
        raise socket
    return [
        _judge_address(site, echo),
        _judge_https(site),
        *judge_forwarding(settings, site, echo, claimed if isinstance(claimed, Echo) else None),
        socket,
    ]


@cache
def _tls() -> ssl.SSLContext:
    """The system's authorities, or those in SSL_CERT_FILE, and certifi's, since Python on macOS has none."""
    context = httpx.create_ssl_context(trust_env=False)
    context.load_default_certs()
    return context


async def _echo(http: httpx.AsyncClient, site: str, headers: dict[str, str]) -> Echo:
    request = http.stream("GET", site + ECHO_PATH, headers={"Origin": site, **headers})
    async with asyncio.timeout(PATIENCE), request as response:
        body = await anext(response.aiter_bytes(ANSWER_BYTES), b"")
    try:
        return Echo.model_validate_json(body)
    except ValidationError:
        raise NoEcho(response) from None


async def _try_socket(site: str, tls: ssl.SSLContext | None) -> Finding:
    address = f"ws{site.removeprefix('http')}{SOCKET_PATH}?{QUERY}"
    opening = _ConnectHere(
        address, origin=Origin(site), ssl=tls, proxy=None, close_timeout=0.3, max_size=ANSWER_BYTES
    )
    try:
        async with asyncio.timeout(PATIENCE), opening as socket:
            query = await socket.recv()
    except (WebSocketException, OSError, ValueError) as error:
        message = Msg("doctor.websocket.fails", cause=first_line(error))
        return Finding("websocket", "fault", message, Msg("doctor.websocket.pass-them"))
    if query != QUERY:
        return Finding(
            "websocket", "warning", Msg("doctor.websocket.no-query"), Msg("doctor.websocket.pass-query")
        )
    return Finding("websocket", "ok", Msg("doctor.websocket.opens"))


def _unreachable(site: str, error: BaseException) -> Finding:
    if isinstance(error, NoEcho):
        if error.location:
            message = Msg("doctor.address.redirects", url=site, to=error.location)
            return Finding("address", "fault", message, Msg("doctor.address.name-it"))
        message = Msg("doctor.address.not-kozyr", url=site, status=error.status)
        return Finding("address", "fault", message, Msg("doctor.address.check-proxy"))
    if not isinstance(error, httpx.HTTPError | httpx.InvalidURL | OSError):
        raise error
    while (deeper := error.__cause__ or error.__context__) and not isinstance(error, OSError):
        error = deeper
    if isinstance(error, ssl.SSLError):
        message = Msg(
            "doctor.https.fails", url=site, cause=getattr(error, "verify_message", first_line(error))
        )
        return Finding("https", "fault", message, Msg("doctor.https.certificate"))
    message = Msg("doctor.address.silent", url=site, cause=first_line(error))
    return Finding("address", "fault", message, Msg("doctor.address.check-route"))


def _judge_address(site: str, echo: Echo) -> Finding:
    name_it = Msg("doctor.address.set-it", url=site)
    if not echo.own_origin:
        return Finding("address", "fault", Msg("doctor.address.foreign", url=site), name_it)
    reach = Address.of(site).reach
    # A server that is asked at a local address is right to invite people to a wider one.
    if ascii_origin(echo.links) != site and not echo.direct:
        return Finding(
            "address", "fault", Msg("doctor.address.other-links", url=site, links=echo.links), name_it
        )
    if reach != "anywhere":
        return Finding(
            "address", "warning", Msg(f"doctor.address.{reach}", url=site), Msg("doctor.address.publish")
        )
    return Finding("address", "ok", Msg("doctor.address.answers", url=site))


def _judge_https(site: str) -> Finding:
    if site.startswith("https:"):
        return Finding("https", "ok", Msg("doctor.https.valid"))
    is_public = Address.of(site).reach == "anywhere"
    return Finding(
        "https", "fault" if is_public else "warning", Msg("doctor.https.plain"), Msg("doctor.address.publish")
    )


def judge_forwarding(settings: Settings, site: str, echo: Echo, claimed: Echo | None) -> list[Finding]:
    """`claimed` is the echo of a request that said it came from `CLAIMED_CLIENT`."""
    if echo.direct:
        return [Finding("forwarding", "ok", Msg("doctor.forwarding.direct"))]
    set_them = Msg("doctor.forwarding.set-them")
    if not echo.forwarded_for:
        return [Finding("forwarding", "fault", Msg("doctor.forwarding.no-client"), set_them)]
    if echo.client is None:
        return [
            Finding("forwarding", "fault", Msg("doctor.forwarding.untrusted"), Msg("doctor.forwarding.trust"))
        ]
    faults = []
    if site.startswith("https:") and not echo.secure:
        faults.append(Finding("forwarding", "fault", Msg("doctor.forwarding.no-scheme"), set_them))
    # Behind a proxy that appends, the doctor's own address may be a trusted one, whose word is rightly taken.
    is_believed = claimed and claimed.client == CLAIMED_CLIENT
    if claimed and is_believed and (claimed.forwarded_for == 1 or settings.trusted_proxies.strip() == "*"):
        faults.append(Finding("forwarding", "fault", Msg("doctor.forwarding.forgeable"), set_them))
    return faults or [Finding("forwarding", "ok", Msg("doctor.forwarding.believed"))]
