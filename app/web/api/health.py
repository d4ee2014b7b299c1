from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from sqlalchemy import select

from app.core.origins import DEFAULT_PORTS
from app.hosting.probes import ECHO_PATH, Echo
from app.store.database import within
from app.web.http.context import TheDatabase, base_url, requested_origin
from app.web.http.guards import is_cross_origin

router = APIRouter(tags=["Server"])

PATIENCE = 4


@router.get("/healthz")
async def health(database: TheDatabase) -> dict[str, str]:
    """200 if the database answers, and otherwise 503 within five seconds."""
    async with within(PATIENCE), database.read() as connection:
        await connection.execute(select(1))
    return {"status": "ok"}


@router.get(ECHO_PATH, include_in_schema=False)
async def echo(request: Request) -> Echo:
    """For `kozyr doctor`."""
    hops = [hop.strip() for line in request.headers.getlist("x-forwarded-for") for hop in line.split(",")]
    client = request.client.host if request.client else ""
    # The server gives port 0 to a client that it took from the header, unless the header had a port too.
    is_believed = request.client and hops and (not request.client.port or _with_port(*request.client) in hops)
    asked, (_, own_port) = urlsplit(requested_origin(request)), request.scope["server"]
    is_own_port = (asked.port or DEFAULT_PORTS[asked.scheme]) == own_port
    return Echo(
        direct=is_own_port and not hops and request.headers.get("origin") in (None, asked.geturl()),
        secure=request.scope["scheme"] == "https",
        own_origin=not is_cross_origin(request),
        links=base_url(request),
        forwarded_for=len(hops),
        client=client if is_believed else None,
    )


def _with_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"
