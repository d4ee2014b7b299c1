"""The site's routes, as pairs of a method and a path."""

from app.rooms.metrics import Metrics
from app.settings import Settings
from app.web.application import create_app


def routes():
    def walk(routes):
        for route in routes:
            if included := getattr(route, "original_router", None):
                yield from walk(included.routes)
            else:
                yield from ((method, route.path) for method in getattr(route, "methods", None) or ())

    return list(walk(create_app(Settings(), Metrics()).routes))
