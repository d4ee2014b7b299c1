"""Many sockets close at once. This counts turns of the loop; `benchmarks/stalls/` has the times."""

import asyncio
import json

from app.accounts.people import create_guest
from app.protocol.commands import HouseRules
from app.rooms.live.registry import RoomRegistry
from app.rooms.live.services import Services
from app.rooms.live.viewers import Viewer
from app.rooms.metrics import Metrics
from app.settings import Settings
from app.store import rooms
from app.store.migrate import migrate

CROWD = 12


class Frames(list):
    def write(self, text):
        self.append(json.loads(text))
        return True


def test_a_crowd_is_seen_out_one_at_a_time_and_missed_in_one_frame(tmp_path):
    url, shown, gone_by_turn = f"sqlite:///{tmp_path}/kozyr.db", Frames(), [0]

    async def run(registry):
        database = registry.services.database
        host, *crowd = [(await create_guest(database, f"Guest {number}"))[0] for number in range(CROWD + 1)]
        code = await registry.create(host.id, HouseRules(game="durak"))
        async with database.read() as connection:
            room = (await rooms.by_code(connection, code)).id
        all_here = asyncio.Barrier(CROWD + 1)

        async def watch(person):
            async with registry.connect(room, Viewer(person, "en", code, Frames())):
                await all_here.wait()

        async with registry.connect(room, Viewer(host, "en", code, shown)):
            watching = [asyncio.create_task(watch(person)) for person in crowd]
            await all_here.wait()
            while gone_by_turn[-1] < CROWD:
                await asyncio.sleep(0)
                gone_by_turn.append(sum(task.done() for task in watching))
            await asyncio.gather(*watching)

    async def serve():
        await migrate(url)
        registry = RoomRegistry(Services(Settings(database=url), Metrics()))
        try:
            await run(registry)
        finally:
            await registry.close()

    asyncio.run(serve())
    assert set(gone_by_turn) == set(range(CROWD + 1))
    present = [len(frame["people"]) for frame in shown if frame["type"] == "presence"]
    assert present == [*range(2, CROWD + 2), 1]
