"""The limits, as routes apply them."""

from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from fastapi.requests import HTTPConnection
from sqlalchemy import Row

from app.engine import Msg
from app.rooms.codes import tidy_code
from app.rooms.errors import NotFound
from app.rooms.limits import Limiter, Rate
from app.store import rooms
from app.web.context import database_of, house_of


def limiter_of(connection: HTTPConnection) -> Limiter:
    return house_of(connection).services.limiter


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
    """Count one against somebody, by default the caller's address, or raise `TooMany`."""
    await limiter_of(connection).spend(rate, who or address_of(connection))


async def room_by_code(connection: HTTPConnection, code: str) -> Row[Any]:
    """The one way from a code to its room, so that no route can be used to guess codes."""
    await limiter_of(connection).check(Rate.CODE_GUESSES, address_of(connection))
    async with database_of(connection).read() as database:
        room = await rooms.by_code(database, tidy_code(code) or "")
    if room is None:
        await throttle(connection, Rate.CODE_GUESSES)
        raise NotFound(Msg("room.not-found"))
    return room
