"""Every route of the application is measured, or is listed here with the reason why not."""

from collections.abc import Iterable

from tests.support.routes import routes

LEFT_OUT = {"HEAD /openapi.json": "every HEAD is answered by its GET"}


def forgotten(measured: Iterable[str | None]) -> list[str]:
    return sorted({f"{method} {path}" for method, path in routes()} - {*measured, *LEFT_OUT})
