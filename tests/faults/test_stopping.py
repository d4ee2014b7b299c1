"""Python 3.11's `wait_for`, in redis-py and SQLAlchemy, loses a cancellation that comes as its work ends."""

import asyncio
import secrets
from contextlib import suppress

from app.protocol.notes import SITE, Heartbeat
from app.rooms.live.bus import RedisBus
from app.rooms.live.services import Services
from app.rooms.metrics import Metrics
from app.settings import Settings
from tests.support.clients import PATIENCE
from tests.support.services import redis_url


class Listener:
    def __init__(self):
        self.connected = asyncio.Event()

    def hear(self, id, note):
        pass

    def bus_changed(self, *, connected):
        if connected:
            self.connected.set()


def test_the_bus_stops_at_whichever_turn_of_the_loop_it_is_told_to():
    async def stops_after(turns):
        bus, listener = RedisBus(redis_url(), secrets.token_hex()), Listener()
        running = asyncio.create_task(bus.run(listener))
        await listener.connected.wait()
        for _ in range(turns):
            bus.publish(SITE, Heartbeat())
            await asyncio.sleep(0)
        running.cancel()
        await asyncio.wait([running], timeout=PATIENCE)
        return running.cancelled()

    for turns in range(40):
        assert asyncio.run(stops_after(turns)), turns


def test_a_job_that_misses_its_cancellation_does_not_keep_a_server_from_stopping(tmp_path):
    async def job():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        await asyncio.Event().wait()

    async def stops():
        services = Services(Settings(database=f"sqlite:///{tmp_path / 'kozyr.db'}"), Metrics())
        running = services.spawn(job())
        await asyncio.sleep(0)
        closing = asyncio.create_task(services.close())
        await asyncio.wait([closing], timeout=PATIENCE)
        return closing.done() and running.cancelled()

    assert asyncio.run(stops())
