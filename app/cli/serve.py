import asyncio
import logging
import socket
import sys
from typing import Any

import click
import uvicorn
from pydantic import ValidationError

from app.settings import Settings
from app.store.database import CannotOpen
from app.store.migrate import migrate
from app.web.application import create_app

FRAME_BYTES = 65536


@click.command("serve")
@click.option("--host", help="The address to listen on: 127.0.0.1 by default, 0.0.0.0 to let others in.")
@click.option("--port", type=int, help="8000 by default.")
@click.option("--database", metavar="URL", help="sqlite:///file or postgresql://…; a file by default.")
@click.option("--redis", metavar="URL", help="Needed only by several processes that share a database.")
@click.option("--no-rate-limits", is_flag=True, default=None, help="Lift the rate limits and quotas.")
def command(**flags: Any) -> None:
    """Migrate the database and serve. Each flag is also a KOZYR_* variable."""
    logging.basicConfig(level=logging.WARNING)
    try:
        settings = Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as invalid:
        error = invalid.errors()[0]
        raise click.ClickException(f"The setting {error['loc'][0]} is wrong: {error['msg']}.") from None
    listener = _listen(settings)
    # Async psycopg cannot use Windows' default event loop.
    with asyncio.Runner(
        loop_factory=asyncio.SelectorEventLoop if sys.platform == "win32" else _uvloop
    ) as runner:
        try:
            runner.run(migrate(settings.database))
        except CannotOpen as error:
            raise click.ClickException(str(error)) from None
        config = uvicorn.Config(
            create_app(settings),
            ws="websockets-sansio",
            ws_max_size=FRAME_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=5,
            log_config=None,
            access_log=False,
        )
        _greet(settings.host, listener.getsockname()[1])
        runner.run(uvicorn.Server(config).serve([listener]))


def _uvloop() -> asyncio.AbstractEventLoop:
    import uvloop

    return uvloop.new_event_loop()


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise click.ClickException(
            f"Cannot listen on {settings.host}:{settings.port}: {cause}. Try another --host or --port."
        ) from None


def _greet(host: str, port: int) -> None:
    everywhere = host in ("0.0.0.0", "::")
    shown = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    click.echo(f"Kozyr is at http://{shown}:{port}")
    if everywhere:
        click.echo(f"Phones on the same network open http://<this computer's address>:{port}")
    elif host in ("127.0.0.1", "localhost", "::1"):
        click.echo("To let in phones on the same network, use --host 0.0.0.0 (or: make run HOST=0.0.0.0).")
