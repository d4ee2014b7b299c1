import subprocess
import sys

import pytest

from app.jobs.garbage import HAS_THREE_GENERATIONS, LONGEST_REST, SHORTEST_REST, rest_after

# In a process of its own, since it changes the collector for good.
CYCLES = """
import asyncio, weakref
from app.jobs import garbage

garbage.YOUNG_SECONDS, garbage.SHORTEST_REST = 0.01, 0.5

class Cycle:
    def __init__(self):
        self.itself = self

async def main():
    pauses = asyncio.Queue()
    collector = asyncio.create_task(garbage.collect_garbage(pauses.put_nowait))
    await asyncio.sleep(0)
    kept = Cycle()
    young, old = weakref.ref(Cycle()), weakref.ref(kept)
    while young():
        await asyncio.sleep(0.01)
    del kept
    await asyncio.sleep(0.03)
    print(pauses.empty(), bool(old()), await pauses.get() > 0, bool(old()))

asyncio.run(main())
"""


@pytest.mark.skipif(not HAS_THREE_GENERATIONS, reason="this Python times its own collections")
def test_a_young_cycle_goes_soon_and_an_old_one_with_the_next_full_collection():
    said = subprocess.run([sys.executable, "-c", CYCLES], capture_output=True, text=True, timeout=30)
    assert said.stdout.split() == ["True", "True", "True", "False"], said.stderr


def test_full_collections_take_a_thousandth_of_the_time_within_bounds():
    assert [rest_after(pause) for pause in (0, 0.25, 60)] == [SHORTEST_REST, 250, LONGEST_REST]
