"""Every route, command and job is measured, or is listed here with the reason why not."""

import ast
import inspect
import re
from collections.abc import Iterable, Iterator
from typing import get_args

from app.jobs import periodic
from app.protocol.commands import AnyFrame
from app.store.outbox import Item
from tests.support.routes import routes

LEFT_OUT = {"HEAD /openapi.json": "every HEAD is answered by its GET"}


def frames() -> dict[str, list[str]]:
    """By type, the fields of each frame that a client may send."""
    return {
        kind: [name for name in frame.model_fields if name != "type"]
        for frame in get_args(AnyFrame)
        for kind in get_args(frame.model_fields["type"].annotation)
    }


def periodic_jobs() -> Iterator[str]:
    """Each pair of seconds and a job in the source, by the job's name, as in "DueRooms.sweep"."""
    for node in ast.walk(ast.parse(inspect.getsource(periodic))):
        match node:
            case ast.Tuple(elts=[ast.Constant(value=int() | float()), job]):
                yield re.sub(r"lambda: |\(.*\)|self\._", "", ast.unparse(job))


def everything() -> set[str]:
    return {
        *(f"{method} {path}" for method, path in routes()),
        *(f"command {kind}" for kind in frames()),
        *(f"job {name}" for name in periodic_jobs()),
        *(f"outbox {item.kind()}" for item in Item.__subclasses__()),
    }


def faults_in(covered: Iterable[str]) -> list[str]:
    """A name that is gone is a fault too, so that a list which has come out empty cannot pass."""
    known, named = everything(), {*covered, *LEFT_OUT}
    forgotten = [f"Not measured: {name}" for name in sorted(known - named)]
    return forgotten + [f"No such route, command or job: {name}" for name in sorted(named - known)]
