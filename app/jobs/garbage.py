"""A collection stops every table at once, so a server decides for itself when to run one.

Python counts allocations less releases. With many tables the two cancel out, and it would let millions of new
objects gather for one long pause.
"""

import asyncio
import gc
import sys
import time

YOUNG_SECONDS = 0.2
BURST = 20_000  # so many new objects are collected at once, whatever the clock says
NEVER = 2**31 - 1
# A full collection costs by the size of the heap, so a larger heap waits longer for one.
BLOCKS_PER_SECOND = 2000
SHORTEST_REST = 10  # seconds
LONGEST_REST = 900


async def collect_garbage() -> None:
    """Until cancelled. What is alive at the start, such as modules and texts, is never looked at again."""
    gc.freeze()
    gc.set_threshold(BURST, 1, NEVER)
    frozen, collected_at = sys.getallocatedblocks(), time.monotonic()
    while True:
        for _ in range(round(SHORTEST_REST / YOUNG_SECONDS)):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        # Capped, or a heap that grew with garbage would put off its collection for ever.
        rest = min((sys.getallocatedblocks() - frozen) / BLOCKS_PER_SECOND, LONGEST_REST)
        if time.monotonic() - collected_at >= rest:
            gc.collect()
            collected_at = time.monotonic()
