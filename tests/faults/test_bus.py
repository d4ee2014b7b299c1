"""A process hears of its own rooms and of the site, and misses nothing by it."""

import asyncio
from contextlib import ExitStack, asynccontextmanager

import pytest
from redis import Redis
from sqlalchemy import make_url

from app.protocol import notes
from app.rooms.live.listener import BusListener
from app.rooms.live.registry import RoomRegistry
from app.rooms.live.services import Services
from app.rooms.metrics import Metrics
from app.settings import Settings
from tests.faults.test_processes import sees, spread
from tests.faults.wire import Wire
from tests.support.clients import PATIENCE, play_on
from tests.support.processes import OwnRedis, eventually
from tests.support.server import Server
from tests.support.services import postgres_database


class Site:
    """Two processes on a Redis of their own. The second reaches it through a wire."""

    def __init__(self, stack):
        self.database = stack.enter_context(postgres_database())
        redis = stack.enter_context(OwnRedis())
        self.redis_url = redis.url
        self.redis = stack.enter_context(Redis.from_url(redis.url))
        self.wire = stack.enter_context(Wire(redis.port))
        self.near = stack.enter_context(Server(self.database, redis=redis.url))
        self.far = stack.enter_context(Server(self.database, redis=f"redis://127.0.0.1:{self.wire.port}"))
        eventually(lambda: self.listeners(notes.SITE) == 2)

    def channel(self, room):
        return f"kozyr:{make_url(self.database).database}:{room}"

    def listeners(self, room):
        return self.redis.pubsub_numsub(self.channel(room))[0][1]

    def id_of(self, socket):
        return self.near.sql("SELECT id FROM rooms WHERE code = :code", code=socket.code)[0].id

    @asynccontextmanager
    async def process(self):
        """A third, with no periodic jobs: what it learns, it learns from the bus."""
        registry = RoomRegistry(Services(Settings(database=self.database, redis=self.redis_url), Metrics()))
        try:
            yield registry
        finally:
            await registry.close()


@pytest.fixture(scope="module")
def _site():
    with ExitStack() as stack:
        yield Site(stack)


@pytest.fixture
def site(_site):
    yield _site
    for server in (_site.near, _site.far):
        server.hang_up()
        assert "Traceback" not in server.log(), server.log()


async def until(condition):
    async with asyncio.timeout(PATIENCE):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def test_a_process_reads_nothing_of_a_room_that_it_does_not_have(site):
    own, _ = spread((site.far, site.near), site.near.table("deberts", 2, players=2))
    busy = site.near.table()
    channel = site.channel(site.id_of(busy[0]))

    async def play_while_a_third_listens():
        async with site.process() as third:
            BusListener(third).start()
            with third._using(site.id_of(busy[0])) as room:
                await until(lambda: room.viewers.elsewhere)
                await room.refresh()
                await asyncio.to_thread(play_on, busy, 8)
                await until(lambda: room.sent_seq == busy[0].seq)

    asyncio.run(play_while_a_third_listens())
    site.near.connect(own.code, site.near.guest("Last"))  # Redis keeps the order, so the rest has come
    sees(own, "Player 0", "Player 1", "Last")
    assert f"{site.channel(site.id_of(own))}\r\n".encode() in site.wire.answers
    assert f"{channel}\r\n".encode() not in site.wire.answers


def test_moves_in_a_room_that_one_process_has_do_not_go_to_redis(site):
    players = site.far.table()
    play_on(players, 4)
    site.wire.answers.clear()
    play_on(players, 8)
    eventually(lambda: b"Heartbeat" in site.wire.answers)
    assert b"NewEntry" not in site.wire.answers


def test_a_subscription_lasts_as_long_as_the_room_is_in_memory(site):
    [host] = site.near.table(people=1, start=False)
    id = site.id_of(host)
    watcher = site.far.connect(host.code)
    eventually(lambda: site.listeners(id) == 2)
    watcher.close()
    eventually(lambda: site.listeners(id) == 1)


def test_rooms_that_come_and_go_leave_no_subscription_and_lose_none(site):
    ids = range(10_000, 10_020)

    async def come_and_go():
        async with site.process() as third:
            BusListener(third).start()
            await until(lambda: third.services.bus.connected)
            for turn in range(200):
                with third._using(ids[turn % len(ids)]):
                    if turn % 3 == 0:
                        await asyncio.sleep(0)
            with third._using(ids[-1]), third._using(20_000):
                await until(lambda: site.listeners(20_000))
                assert [id for id in ids if site.listeners(id)] == [ids[-1]]

    asyncio.run(come_and_go())


def test_an_entry_made_between_a_rooms_load_and_its_subscription_is_heard_of(site):
    players = site.near.table()

    async def load_then_listen():
        async with site.process() as third:
            with third._using(site.id_of(players[0])) as room:
                await room.refresh()
                play_on(players, 1)
                assert room.sent_seq == players[0].seq - 1
                BusListener(third).start()
                await until(lambda: room.sent_seq == players[0].seq)

    asyncio.run(load_then_listen())


def test_asking_who_is_looking_does_not_load_the_room(site):
    [host] = site.near.table(people=1, start=False)

    async def ask():
        async with site.process() as third:
            BusListener(third).start()
            with third._using(id := site.id_of(host)) as room:
                await until(lambda: room.viewers.elsewhere)
                assert await third.looking_at(id) == {host.guest.id}
                await asyncio.sleep(0.1)
                assert not room.is_busy
                assert room.needs_reload

    asyncio.run(ask())


@pytest.mark.sweep
def test_those_who_left_while_one_process_was_cut_off_are_gone_for_both(site):
    """In each room the process that was left has dropped the room, so it has nothing to say there."""
    tables = [
        spread(servers, site.near.table("deberts", 2, players=2, start=False))
        for servers in ((site.near, site.far), (site.far, site.near), (site.near, site.far))
    ]
    for stays, _ in tables:
        sees(stays, "Player 0", "Player 1")
    *halved, whole = tables
    already = len(whole[0].frames)
    site.wire.cut_at(b"Heartbeat", delivered=False)
    eventually(lambda: "Redis is away" in site.far.log())
    for _, leaves in halved:
        leaves.close()
    for stays, _ in halved:
        sees(stays, "Player 0")
    whole[1].send("chat", text="Still here")
    whole[0].expect("chat")
    assert all(len(frame["people"]) == 2 for frame in whole[0].frames[already:] if "people" in frame)


@pytest.mark.sweep
def test_thousands_of_rooms_are_listened_to_again_when_redis_is_back(site):
    ids = range(100_000, 103_000)

    def listened_to():
        return len(site.redis.pubsub_channels(site.channel("10????")))

    async def lose_redis():
        async with site.process() as third:
            BusListener(third).start()
            with ExitStack() as rooms:
                for id in ids:
                    rooms.enter_context(third._using(id))
                await until(lambda: listened_to() == len(ids))
                site.redis.client_kill_filter(_type="pubsub")
                assert listened_to() == 0
                await until(lambda: listened_to() == len(ids))
            await until(lambda: listened_to() == 0)

    asyncio.run(lose_redis())
    eventually(lambda: site.listeners(notes.SITE) == 2)
