"""Puts the server together."""

import asyncio
import importlib
import pkgutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from starlette.types import Receive, Scope, Send

from app.clubs.director import Director
from app.core.limits import LONG_PAGES_AT_ONCE
from app.games import all_games
from app.jobs.garbage import collect_garbage
from app.jobs.loop_lag import LagWatch
from app.jobs.periodic import PeriodicJobs
from app.notifications.sender import Sender
from app.rooms.live.listener import BusListener
from app.rooms.live.registry import RoomRegistry
from app.rooms.live.services import Services
from app.rooms.metrics import Metrics
from app.settings import Settings
from app.web import api, pages
from app.web.http import assets
from app.web.http.cookies import CookieRenewal
from app.web.http.errors import handle_errors
from app.web.http.gate import Gate
from app.web.http.guards import Guards
from app.web.http.leniency import Leniency
from app.web.http.limits import SocketQuota
from app.web.http.openapi import describe_api
from app.web.http.repeats.handovers import Handovers
from app.web.http.repeats.receipts import Receipts
from app.web.http.warming import warm_pages
from app.web.socket import endpoint as socket

DESCRIPTION = "Rooms and matches over JSON. Play itself goes over the websocket at `/ws/rooms/{code}`."


class Application(FastAPI):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """A socket goes round the middleware and the routing, which would hold 10 kB while it is open."""
        if scope["type"] == "websocket":
            scope["app"] = self
            await socket.serve_socket(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def create_app(settings: Settings, metrics: Metrics) -> FastAPI:
    """The database must already be migrated."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        registry = app.state.registry = RoomRegistry(Services(settings, metrics))
        director = app.state.director = Director(registry)
        app.state.socket_quota = SocketQuota(enabled=not settings.no_rate_limits)
        app.state.long_pages = asyncio.Semaphore(LONG_PAGES_AT_ONCE)
        metrics.sockets.set_function(lambda: app.state.socket_quota.sockets)
        all_games()  # now, rather than in the middle of somebody's move
        BusListener(registry).start()
        sender = app.state.sender = Sender(registry)
        await PeriodicJobs(registry, director, sender).start()
        registry.services.spawn(collect_garbage(metrics.full_collection_seconds.observe))
        registry.services.spawn(warm_pages(app))
        registry.services.spawn(LagWatch(metrics.loop_lag_seconds.observe, settings.stall_seconds).run())
        try:
            yield
        finally:
            await registry.close()
            await sender.close()
            director.close()

    # The stock documentation pages load their scripts from a CDN.
    app = Application(
        title="Kozyr", version="1", description=DESCRIPTION, docs_url=None, redoc_url=None, lifespan=lifespan
    )
    app.include_router(assets.router)
    for package in (api, pages):
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            if router := getattr(importlib.import_module(module.name), "router", None):
                app.include_router(router, include_in_schema=package is api)
    app.mount("/static/{version}", assets.Assets())
    handle_errors(app)
    describe_api(app)
    app.add_middleware(Gate)
    app.add_middleware(Receipts)
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.add_middleware(CookieRenewal)
    app.add_middleware(Handovers)
    app.add_middleware(Leniency)
    app.add_middleware(Guards)
    return app
