import asyncio
from types import SimpleNamespace

from app.jobs.due_rooms import AT_ONCE, DueRooms


def test_a_backlog_is_woken_no_faster_than_it_is_dealt_with():
    rooms, backlog = {}, [(room, 0) for room in range(3 * AT_ONCE)]

    async def due(_):
        return backlog

    def wake(room):
        rooms[room] = SimpleNamespace(is_busy=True)

    services = SimpleNamespace(journal=SimpleNamespace(due=due))
    sweep = DueRooms(SimpleNamespace(services=services, rooms=rooms, wake=wake)).sweep
    for _ in range(2):
        asyncio.run(sweep())
    assert list(rooms) == list(range(AT_ONCE))
    for room in range(5):
        rooms[room].is_busy = False
    asyncio.run(sweep())
    assert list(rooms) == list(range(AT_ONCE + 5))
