"""A collection stops every table at once, so a server decides for itself when to run one.

Python counts allocations less releases. With many tables the two cancel out, and it would let millions of new
objects gather for one long pause.
"""

import asyncio
import gc
import time
from collections.abc import Callable

YOUNG_SECONDS = 0.2
BURST = 20_000  # so many new objects are collected at once, whatever the clock says
NEVER = 2**31 - 1
# A full collection costs by the size of the heap, so the next one waits so many times as long as it took.
REST_FACTOR = 1000
SHORTEST_REST = 10  # seconds
LONGEST_REST = 900  # or a heap that grew with garbage would put off its collection for ever
HAS_THREE_GENERATIONS = gc.get_threshold()[2] > 0  # an incremental collector is left to its own timing


async def collect_garbage(on_full_collection: Callable[[float], None]) -> None:
    """Until cancelled. What is alive at the start, such as modules and texts, is never looked at again."""
    gc.freeze()
    if not HAS_THREE_GENERATIONS:
        return
    gc.set_threshold(BURST, 1, NEVER)
    pause = 0.0
    while True:
        due = time.monotonic() + rest_after(pause)
        while time.monotonic() < due:
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        began = time.monotonic()
        gc.collect()
        on_full_collection(pause := time.monotonic() - began)


def rest_after(pause: float) -> float:
    return min(max(pause * REST_FACTOR, SHORTEST_REST), LONGEST_REST)
