"""Long work lets the loop run. These count turns of the loop; `benchmarks/stalls/` has the times."""

import asyncio

from app.core import slices
from app.core.slices import in_slices


def test_however_many_long_jobs_run_the_loop_waits_for_one_slice(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)
    done, between_turns = [], []

    async def job(name):
        async for item in in_slices(range(10)):
            done.append((name, item))

    async def run():
        jobs = asyncio.gather(*map(job, range(30)))
        await asyncio.sleep(0)  # each has a first slice without waiting
        while not jobs.done():
            before = len(done)
            await asyncio.sleep(0)
            between_turns.append(len(done) - before)

    asyncio.run(run())
    assert done == [(name, item) for item in range(10) for name in range(30)]
    assert max(between_turns) == 1


def test_a_job_that_is_cancelled_while_it_waits_holds_up_no_other():
    async def run():
        first, second, third = (asyncio.create_task(slices.give_way()) for _ in range(3))
        await asyncio.sleep(0)
        first.cancel()
        second.cancel()
        await asyncio.wait_for(third, 30)
        return first.cancelled(), second.cancelled(), third.cancelled()

    assert asyncio.run(run()) == (True, True, False)
