import asyncio
import itertools

import orjson
import pytest
from sqlalchemy import insert, select, text, update
from sqlalchemy.exc import DBAPIError

from app.jobs.packing import pack_ended_matches
from app.protocol.entries import Entry, encode_entry
from app.protocol.writes import DealFinished
from app.store import packs, tables
from app.store.database import Database, Unavailable
from app.store.journal.entries import Journal, pack
from app.store.journal.group_commit import GroupCommit
from app.store.matches import history
from tests.store.writing import duel, ids, open_room, read, write
from tests.support.clients import play_on
from tests.support.packing import pack_now, whole_journal
from tests.support.processes import eventually
from tests.support.server import Server
from tests.web.test_replay import recording

AWKWARD = 'Оля\n\x0e\x1f\u2028 "," \\'


def entries(seqs):
    return [(seq, Entry("move", seq, move=f"{AWKWARD} {seq}", awaited=(1,))) for seq in seqs]


async def execute(database, statement, *values):
    async with database.write() as connection:
        await connection.execute(statement, *values)


async def play(database, room, seqs, deals=(1, 2)):
    """A match that these entries play to its end. Returns its id."""
    rows = [{"room_id": room, "seq": seq, "entry": encode_entry(one).decode()} for seq, one in entries(seqs)]
    await execute(database, insert(tables.journal), rows)
    begun, *seated, ended = duel(*await ids(database, "One", "Other"))
    finished = [DealFinished.of(begun.match, [{"deal": deal, "text": AWKWARD}]) for deal in deals]
    await write(database, room, begun, *seated, *finished, ended)
    await execute(database, update(tables.rooms).filter_by(id=room).values(checkpoint=seqs[0]))
    return begun.match


async def new_room(database):
    return await open_room(database, *await ids(database, "Host"))


async def loose(database, room):
    query = select(tables.journal.c.seq).filter_by(room_id=room).order_by("seq")
    return [seq for (seq,) in await read(database, query)]


async def replay(database, match):
    async with database.read() as connection:
        return await history.events(connection, match), await history.last_finished_deal(connection, match)


def test_no_text_is_mistaken_for_a_shortened_phrase():
    lines = [orjson.dumps([chr(code), AWKWARD, {"event": "act", "seat": code}]) for code in range(256)]
    assert packs.expand(packs.compress(lines)) == lines


def test_a_journal_reads_the_same_from_any_point_once_it_is_packed(with_store):
    @with_store
    async def _(database):
        room, other, reader = await new_room(database), await new_room(database), Journal(database)
        await play(database, room, range(1, 1600))
        await play(database, room, range(1600, 1610))
        await play(database, other, range(1, 5))
        await pack_now(database)
        assert (await loose(database, room), await loose(database, other)) == ([1609], [4])
        assert await reader.read(room) == entries(range(1600, 1610))
        for after in (0, 1498, 1499, 1500, 1599, 1608, 1609):
            assert await reader.read(room, after) == entries(range(after + 1, 1610))
        assert await read(database, select(tables.pack_queue)) == []


def test_a_match_waits_before_it_is_packed_and_what_came_later_stays(with_store):
    @with_store
    async def _(database):
        room = await new_room(database)
        await play(database, room, range(1, 4))
        await pack_ended_matches(database)
        assert await GroupCommit(database).append(room, 4, Entry("leave"))
        assert await loose(database, room) == [0, 1, 2, 3, 4]
        await pack_now(database)
        assert await loose(database, room) == [3, 4]


def test_a_process_that_lags_cannot_write_over_a_pack_and_learns_that_it_is_behind(with_store):
    @with_store
    async def _(database):
        room = await new_room(database)
        await play(database, room, range(1, 6))
        await pack_now(database)
        lagging, reader = GroupCommit(database), Journal(database)
        assert [await lagging.append(room, seq, Entry("stale")) for seq in range(1, 6)] == [False] * 5
        assert [await reader.behind({room: seq}) for seq in (1, 4, 5)] == [{room: 5}, {room: 5}, {}]
        assert await reader.read(room, 1) == entries(range(2, 6))
        assert await lagging.append(room, 6, Entry("leave"))


def test_only_a_last_entry_is_due_however_far_the_next_is(with_store):
    @with_store
    async def _(database):
        room = await new_room(database)
        await play(database, room, [5])
        await execute(database, update(tables.journal).values(due_at=1))
        assert await Journal(database).due(2) == [(room, 5)]


def test_rival_packers_and_a_reader_lose_and_double_nothing(with_store):
    @with_store
    async def _(database):
        room, rival = await new_room(database), Database(database.url.render_as_string(hide_password=False))
        await play(database, room, range(1, 40))
        bounds = zip(itertools.cycle((database, rival)), (10, 10, 30, 20, 39, 25))
        packing = asyncio.gather(*(pack(by, room, before) for by, before in bounds))
        try:
            while not packing.done():
                assert await Journal(database).read(room, 0) == entries(range(1, 40))
            await packing
        finally:
            await rival.close()
        stored = await read(database, select(tables.journal_packs.c.pack))
        assert sum(len(packs.expand(each)) for (each,) in stored) == 39
        assert await loose(database, room) == [39]
        assert await Journal(database).read(room, 0) == entries(range(1, 40))


def test_rows_stay_if_their_pack_cannot_be_stored(with_store):
    @with_store
    async def _(database):
        room = await new_room(database)
        await play(database, room, range(1, 4))
        await execute(database, text("ALTER TABLE journal_packs RENAME TO mislaid"))
        with pytest.raises((DBAPIError, Unavailable)):
            await pack(database, room, 3)
        assert await loose(database, room) == [0, 1, 2, 3]


def test_a_match_that_cannot_be_packed_stays_queued_and_holds_up_no_other(with_store, caplog):
    @with_store
    async def _(database):
        damaged, _ = [await play(database, await new_room(database), range(1, 4)) for _ in range(2)]
        await execute(database, update(tables.deal_events).filter_by(match_id=damaged).values(events=b"?"))
        await pack_now(database)
        await pack_ended_matches(database)
        for table in (tables.pack_queue, tables.deal_events):
            assert set(await read(database, select(table.c.match_id))) == {(damaged,)}
        assert caplog.messages == ["A match could not be packed, and will be retried"]


def test_a_packed_replay_is_whole_and_stays_sealed(with_store):
    @with_store
    async def _(database):
        numbers = [1, 2, *range(4, 40)]
        match = await play(database, await new_room(database), [1], numbers)
        events, last = before = await replay(database, match)
        assert ([orjson.loads(deal)[0]["deal"] for deal in events], last) == (numbers, 39)
        await pack_now(database)
        assert await read(database, select(tables.deal_events)) == []
        assert await replay(database, match) == before
        async with database.read() as connection:
            found = [await history.one_deal(connection, [match], deal) for deal in (2, 3, 39)]
        assert [one and one[match].events for one in found] == [events[1], {}, events[-1]]
        await execute(database, update(tables.matches).values(sealed=True))
        assert await replay(database, match) == ([], 0)
        async with database.read() as connection:
            assert await history.one_deal(connection, [match], 2) == {}


def shown(player):
    parts = "replay", "sheet.csv", "record.json"
    page, *files = (player.guest.get(f"/matches/{player.view['match']}/{part}") for part in parts)
    return recording(page), [file.raise_for_status().text for file in files]


@pytest.mark.sweep
def test_a_server_packs_a_match_and_its_room_shows_it_and_plays_on(database):
    with Server(database) as server:
        [me] = server.table(people=1, options={"target": 30})
        play_on([me])
        pages, written = shown(me), whole_journal(server, me.code)
        table = server.connect(me.code, me.guest).view["table"]
        server.kill()
        server.sql("UPDATE pack_queue SET due_at = 0")
        server.start()
        eventually(lambda: not server.sql("SELECT * FROM pack_queue"), "packing")
        assert server.sql("SELECT seq FROM journal") == [(me.seq,)]
        assert not server.sql("SELECT deal FROM deal_events")
        assert whole_journal(server, me.code) == written
        assert shown(me) == pages
        back = server.connect(me.code, me.guest)
        assert back.view["table"] == table
        back.do("rematch")
        play_on([back])
        assert "Traceback" not in server.log()
