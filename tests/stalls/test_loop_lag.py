import asyncio
import json
import time

import psutil

from app.jobs.loop_lag import BEAT_SECONDS, LagWatch
from tests.support.processes import eventually, free_port
from tests.support.server import Server


def test_the_log_names_the_call_that_held_the_loop(caplog):
    lags = []
    watch = LagWatch(lags.append, 0.05)

    def hog():
        for _ in range(200):
            time.sleep(BEAT_SECONDS + 0.05)
            if watch._stack:
                return

    async def run():
        watching = asyncio.create_task(watch.run())
        await asyncio.sleep(0)
        watch._stack = []
        hog()
        await asyncio.sleep(0.01)  # the watch's own timer is overdue, so it comes first
        watching.cancel()

    asyncio.run(run())
    entry = vars(caplog.records[0])
    assert entry["in"][0].startswith(f"{__name__}.hog:")
    assert entry["seconds"] == round(lags[0], 3) >= 0.05


def test_a_stall_reaches_the_metrics_and_the_log(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", metrics_port=free_port(), stall_seconds=0.5) as server:
        process = psutil.Process(server.process.pid)
        process.suspend()
        time.sleep(1)
        process.resume()
        entry = json.loads(eventually(server.log).splitlines()[0])
        assert entry["message"] == "The tables were held up"
        assert server.metric("kozyr_loop_lag_seconds_sum") >= entry["seconds"] - 0.001 >= 0.499
