"""The search that every expert shares."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

from app.engine import Sight

THINKING_SECONDS = 0.25
USUAL_PLAYOUTS = 2000  # about what fits into that time


class Budget:
    """How long to think: by this process's CPU time, or by a count of playouts where one is given."""

    def __init__(self, playouts: int | None = None) -> None:
        self._playouts = playouts
        self._start = time.process_time()


@dataclass(frozen=True)
class Expert:
    covers: Callable[[Any], bool]
    choose: Callable[[Sight[Any], Random, Budget], str | None]
