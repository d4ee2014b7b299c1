import asyncio
import socket
import sys
from contextlib import suppress
from functools import partial
from ipaddress import IPv4Network
from typing import Any

import click
import uvicorn
from prometheus_client import start_http_server

from app.cli._settings import load_settings
from app.cli._sqlite_lock import exclusive_use
from app.cli.admin import offer_link
from app.core.limits import FRAME_BYTES
from app.hosting.addresses import EVERY_INTERFACE, network_address, own_url
from app.logs import start_logging
from app.rooms.metrics import Metrics
from app.settings import Settings
from app.store.database import CannotOpen, event_loop_for
from app.store.migrate import migrate
from app.web.application import create_app
from app.web.socket.wire import Wire

UNREAD_MILLIS = 60_000  # a peer that reads nothing for this long is disconnected
# Longer than a proxy keeps an idle connection (Caddy: two minutes), or it may use one as we close it.
KEEP_ALIVE_SECONDS = 150
UNSENT_BYTES = 65_536
OPEN_FILES = 1_048_576
ONE_SERVER = (
    "A SQLite file takes one server: stop the other, or name another --database. "
    "Several servers need Postgres and Redis."
)


@click.command("serve")
@click.option("--host", help="The address to listen on: 127.0.0.1 by default, 0.0.0.0 to let others in.")
@click.option("--port", type=int, help="8000 by default.")
@click.option("--database", metavar="URL", help="sqlite:///file or postgresql://…; a file by default.")
@click.option("--redis", metavar="URL", help="Needed only by several servers that share Postgres.")
@click.option("--access", type=click.Choice(["open", "invite"]), help="invite closes the site to strangers.")
@click.option("--public-tables/--no-public-tables", default=None, help="The lobby and quick play.")
@click.option("--no-rate-limits", is_flag=True, default=None, help="Lift the rate limits and quotas.")
@click.option("--metrics-port", type=int, help="Serve Prometheus metrics there, on loopback.")
def command(**flags: Any) -> None:
    """Migrate the database and serve. Each flag is also a KOZYR_* variable."""
    settings = load_settings(**flags)
    start_logging(settings.log_level)
    _allow_many_sockets()
    listener, metrics = _listen(settings), _publish_metrics(settings)
    try:
        with exclusive_use(settings.database, ONE_SERVER):
            _serve(settings, listener, metrics)
    except CannotOpen as error:
        raise click.ClickException(str(error)) from None


def _serve(settings: Settings, listener: socket.socket, metrics: Metrics) -> None:
    with asyncio.Runner(loop_factory=partial(event_loop_for, settings.database)) as runner:
        runner.run(migrate(settings.database))
        config = uvicorn.Config(
            create_app(settings, metrics),
            http="h11",  # httptools loses the body of a request that offers HTTP/2, as curl's and Java's do
            timeout_keep_alive=KEEP_ALIVE_SECONDS,
            ws=Wire,
            ws_max_size=FRAME_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=5,
            forwarded_allow_ips=_in_both_families(settings.trusted_proxies),
            log_config=None,
            access_log=False,
        )
        _greet(settings, listener.getsockname()[1])
        runner.run(offer_link(settings, listener.getsockname()[1]))
        runner.run(uvicorn.Server(config).serve([listener]))


def _in_both_families(proxies: str) -> list[str]:
    """A server that listens on :: sees 127.0.0.1 as ::ffff:127.0.0.1."""
    named = [proxy.strip() for proxy in proxies.split(",")]
    mapped = []
    for proxy in named:
        with suppress(ValueError):
            network = IPv4Network(proxy)
            mapped.append(f"::ffff:{network.network_address}/{96 + network.prefixlen}")
    return named + mapped


def _allow_many_sockets() -> None:
    """The usual soft limit of 1,024 open files would stop a server at 250 tables."""
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, OPEN_FILES), hard))


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    both = settings.host == "::" and socket.has_dualstack_ipv6()
    try:
        address = settings.host, settings.port
        listener = socket.create_server(address, family=family, backlog=2048, dualstack_ipv6=both)
    except OSError as error:
        raise _cannot_listen(settings.host, settings.port, error, "--host or --port") from None
    # Fix the send buffer's size: the kernel would grow it to megabytes, and hide a peer that is behind.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, UNSENT_BYTES)
    if sys.platform == "linux":
        # Closing a socket waits for what is unsent, which is for ever if the peer has stopped reading.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, UNREAD_MILLIS)
    return listener


def _publish_metrics(settings: Settings) -> Metrics:
    """On a port of their own, so that no proxy can make them public by mistake."""
    metrics, host, port = Metrics(), settings.metrics_host, settings.metrics_port
    try:
        if port:
            start_http_server(port, host, metrics.registry)
    except OSError as error:
        raise _cannot_listen(host, port, error, "--metrics-port") from None
    return metrics


def _cannot_listen(host: str, port: int | None, error: OSError, flags: str) -> click.ClickException:
    cause = str(error.strerror).partition(" (")[0]
    return click.ClickException(f"Cannot listen on {host}:{port}: {cause}. Try another {flags}.")


def _greet(settings: Settings, port: int) -> None:
    click.echo(f"Kozyr is at {own_url(settings.host, port)}")
    if settings.public_url:
        click.echo(f"Players open {settings.public_url}")
    elif address := network_address(settings.host, port):
        who = "Phones on the same network" if address.reach == "network" else "Players"
        click.echo(f"{who} open {address.url}")
    elif settings.host in EVERY_INTERFACE:
        click.echo("This computer's address on its network is not known. Name it in KOZYR_PUBLIC_URL.")
    else:
        click.echo("To let in phones on the same network, use --host 0.0.0.0 (or: make run HOST=0.0.0.0).")
