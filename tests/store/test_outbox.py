import asyncio

from sqlalchemy import select, update

from app.accounts import upkeep
from app.jobs import outbox as jobs
from app.store.tables import matches, now, outbox, ratings, tallies
from tests.store.writing import duel, guests, ids, merge, open_room, read, removed, write


async def consume(database, rooms):
    await jobs.consume(database, jobs.Receivers(rooms, events=None))


class Rooms:
    """Notes what it is told. It fails for the rooms in `broken`, and never answers for those in `stuck`."""

    def __init__(self, *, broken=(), stuck=()):
        self.told, self.broken, self.stuck = [], broken, stuck
        self.forgotten = set()

    async def user_merged(self, room, old, new):
        await self._note(room, "merged", old, new)

    async def user_deleted(self, room, user):
        await self._note(room, "deleted", user)

    def renamed(self, user):
        self.forgotten.add(user)

    chat_removed = renamed

    async def _note(self, room, *news):
        if room in self.broken:
            raise RuntimeError("a planted fault")
        await asyncio.sleep(60 if room in self.stuck else 0)
        self.told.append((room, *news))


async def make_all_due(database):
    async with database.write() as connection:
        await connection.execute(update(outbox), {"retry_at": now()})


def test_rooms_are_told_of_a_merge_and_a_deletion_once_however_many_consume(with_store):
    async def scenario(database):
        (guest, token), (heir, _), (other, _) = await guests(database, "Guest", "Heir", "Other")
        own, left, unrelated = [await open_room(database, id) for id in (guest.id, other.id, other.id)]
        await write(database, left, removed(guest.id))
        await merge(database, token, heir.id)
        await upkeep.delete(database, heir)
        rooms = Rooms()
        await asyncio.gather(*(consume(database, rooms) for _ in range(3)))
        assert sorted(rooms.told) == sorted(
            [(room, "merged", guest.id, heir.id) for room in (own, left)]
            + [(own, "deleted", id) for id in (guest.id, heir.id)]
        )
        assert rooms.forgotten == {guest.id, heir.id}
        assert unrelated not in [room for room, *_ in rooms.told]
        assert await read(database, select(outbox)) == []

    with_store(scenario)


def test_a_job_that_fails_or_hangs_holds_up_no_other_and_is_retried_later(with_store, monkeypatch):
    monkeypatch.setattr(jobs, "JOB_SECONDS", 0.2)

    async def scenario(database):
        [(person, _)] = await guests(database, "Leaver")
        broken, stuck, sound = [await open_room(database, person.id) for _ in range(3)]
        await upkeep.delete(database, person)
        await consume(database, rooms := Rooms(broken=[broken], stuck=[stuck]))
        assert rooms.told == [(sound, "deleted", person.id)]
        await consume(database, mended := Rooms())
        assert mended.told == []
        await make_all_due(database)
        await consume(database, mended)
        assert [room for room, *_ in mended.told] == [broken, stuck]

    with_store(scenario)


def test_a_match_that_cannot_be_counted_holds_up_no_other_and_is_not_half_counted(with_store):
    async def scenario(database):
        one, other = await ids(database, "One", "Other")
        room, bad = await open_room(database, one, other), duel(one, other)
        await write(database, room, *bad, *duel(one, other))

        async def count_with(ranks):
            async with database.write() as connection:
                await connection.execute(update(matches).filter_by(id=bad[0].match), {"ranks": ranks})
            await make_all_due(database)
            await consume(database, Rooms())
            played = select(tallies.c.total).filter_by(figure="matches")
            return await read(database, played) + await read(database, select(ratings.c.matches))

        assert await count_with([]) == [(1,)] * 4
        assert await count_with([0, 1]) == [(2,)] * 4

    with_store(scenario)


def test_a_kind_that_only_a_newer_release_knows_is_left_for_it(with_store):
    async def scenario(database):
        async with database.write() as connection:
            await connection.execute(outbox.insert(), {"kind": "later", "payload": {}, "attempts": 0})
        await consume(database, Rooms())
        assert await read(database, select(outbox.c.kind, outbox.c.attempts)) == [("later", 0)]

    with_store(scenario)
