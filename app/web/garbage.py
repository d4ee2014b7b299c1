"""Python's full collections stop every table at once, so a server decides for itself when to run one."""

import asyncio
import gc
import time

YOUNG_THRESHOLD = 20_000
NEVER = 2**31 - 1
SHARE_OF_TIME = 1 / 500
SHORTEST_REST = 10  # seconds


async def collect_garbage() -> None:
    """Until cancelled. What is alive at the start, such as modules and texts, is never looked at again."""
    gc.freeze()
    gc.set_threshold(YOUNG_THRESHOLD, 2, NEVER)
    took = 0.0
    while True:
        await asyncio.sleep(max(took / SHARE_OF_TIME, SHORTEST_REST))
        began = time.thread_time()
        gc.collect()
        took = time.thread_time() - began
