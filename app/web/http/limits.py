"""Rate limits and socket quotas, as routes apply them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from fastapi.requests import HTTPConnection
from sqlalchemy import Row

from app.core.codes import tidy_code
from app.core.errors import NotFound, TooMany
from app.core.limits import SOCKETS_PER_ADDRESS, SOCKETS_PER_USER
from app.core.messages import Msg
from app.rooms.rate_limits import Limiter, Rate
from app.store import rooms
from app.web.http.context import database_of, registry_of


class SocketQuota:
    """Counts this process's open sockets, by address and by user."""

    def __init__(self, *, enabled: bool) -> None:
        self.sockets = 0
        self._enabled = enabled
        self._open: Counter[str] = Counter()

    @contextmanager
    def counting(self, address: str, user: str | None) -> Iterator[None]:
        most = (
            {address: SOCKETS_PER_ADDRESS} | ({user: SOCKETS_PER_USER} if user else {})
            if self._enabled
            else {}
        )
        if any(self._open[who] >= sockets for who, sockets in most.items()):
            raise TooMany(Msg("limit.sockets"))
        self.sockets += 1
        self._open.update(most.keys())
        try:
            yield
        finally:
            self.sockets -= 1
            for who in most:
                self._open[who] -= 1
                if not self._open[who]:
                    del self._open[who]


def limiter_of(connection: HTTPConnection) -> Limiter:
    return registry_of(connection).services.limiter


def address_of(connection: HTTPConnection) -> str:
    """One IPv6 subscriber has a whole /64 to send from."""
    host = connection.client.host if connection.client else ""
    try:
        address = ip_address(host)
    except ValueError:
        return host
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host


async def throttle(connection: HTTPConnection, rate: Rate, who: str | None = None) -> None:
    """Count one request against `who`, by default the caller's address, or raise `TooMany`."""
    await limiter_of(connection).spend(rate, who or address_of(connection))


async def room_by_code(connection: HTTPConnection, code: str) -> Row[Any]:
    """Every route looks a code up here, so that wrong guesses are always rate-limited."""
    await limiter_of(connection).check(Rate.CODE_GUESSES, address_of(connection))
    async with database_of(connection).read() as database:
        room = await rooms.by_code(database, tidy_code(code) or "")
    if room is None:
        await throttle(connection, Rate.CODE_GUESSES)
        raise NotFound(Msg("room.not-found"))
    return room
