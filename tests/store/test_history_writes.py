import asyncio
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from app.accounts import upkeep
from app.accounts.counting import count_finished
from app.jobs.expiry import expire
from app.protocol.writes import RulesChosen, SamePerson
from app.store import history_writes, last_rules, names, rooms, tables, user_data
from tests.store.writing import duel, guests, ids, joined, merge, open_room, read, removed, write


def chose(user, target, game="deberts"):
    return RulesChosen(user, game, 2, {"target": target})


async def last_target(database, user, game="deberts"):
    async with database.read() as connection:
        found = await last_rules.find(connection, user, game)
    return found and found.options["target"]


async def labels(database, room, *people):
    async with database.read() as connection:
        found = await names.in_room(connection, room, people)
    return [found[id] for id in people]


def test_last_rules_are_by_person_and_game_and_follow_a_merge_and_a_deletion(with_store):
    async def scenario(database):
        (guest, token), (heir, _) = await guests(database, "Guest", "Heir")
        await write(database, 1, chose(heir.id, 1), chose(heir.id, 2, "goat"), chose(guest.id, 3))
        assert [await last_target(database, id) for id in (heir.id, guest.id)] == [1, 3]
        await merge(database, token, heir.id)
        await expire(database)
        async with database.read() as connection:
            kept = (await user_data.about(connection, heir.id))["last_rules"]
        assert [(row["game"], row["options"]["target"]) for row in kept] == [("goat", 2), ("deberts", 3)]
        await write(database, 1, chose(guest.id, 4))  # from a room that has not heard of the merge
        assert await last_target(database, heir.id) == 4
        await upkeep.delete(database, heir)
        await write(database, 1, chose(heir.id, 5))
        assert await read(database, select(tables.last_rules)) == []

    with_store(scenario)


def test_last_rules_do_not_keep_a_guest_from_expiring(with_store):
    async def scenario(database):
        [guest] = await ids(database, "Guest")
        await write(database, 1, chose(guest, 1))
        async with database.write() as connection:
            await connection.execute(update(tables.users), {"created_at": tables.now() - timedelta(days=31)})
        await expire(database)
        assert (
            await read(database, select(tables.users))
            == await read(database, select(tables.last_rules))
            == []
        )

    with_store(scenario)


def test_a_persons_rooms_are_those_that_they_belong_to_own_or_host(with_store):
    async def scenario(database):
        (guest, token), (heir, _), (other, _) = await guests(database, "Guest", "Heir", "Other")
        member, left, owned, hosted, _ = [await open_room(database, other.id) for _ in range(5)]
        await write(database, member, joined(guest.id))
        await write(database, left, joined(heir.id), removed(heir.id))
        await merge(database, token, heir.id)
        async with database.write() as connection:
            await rooms.change(connection, owned, owner_id=guest.id)
            await rooms.change(connection, hosted, host_id=heir.id)
            assert await rooms.ids_of_user(connection, heir.id) == [member, owned, hosted]

    with_store(scenario)


def test_a_members_label_depends_on_nobody_who_came_later(with_store):
    async def scenario(database):
        first, second, third, watcher = await ids(database, "Оля", "оля", "Оля", "Оля")
        room = await open_room(database, first, second)
        assert await labels(database, room, second) == ["оля (2)"]
        assert await labels(database, room, watcher, second, first) == ["Оля (3)", "оля (2)", "Оля"]
        await write(database, room, removed(first), joined(third))
        assert await labels(database, room, third, second, first) == ["Оля (3)", "оля (2)", "Оля"]
        assert await labels(database, await open_room(database, second), second) == ["оля"]

    with_store(scenario)


def test_nobody_is_numbered_against_their_own_earlier_id(with_store):
    async def scenario(database):
        (old, _), (other, _), (new, token), (account, _) = await guests(database, *["Оля"] * 4)
        room = await open_room(database, old.id, other.id)
        await write(database, room, joined(new.id, 0), removed(old.id), SamePerson(old.id, new.id))
        assert await labels(database, room, other.id, new.id, old.id) == ["Оля (2)", "Оля", "Оля"]
        await merge(database, token, account.id)
        everybody = other.id, account.id, new.id, old.id
        assert await labels(database, room, *everybody) == ["Оля (2)", "Оля", "Оля", "Оля"]
        await write(database, room, SamePerson(account.id, old.id), joined(old.id, 0), joined(account.id))
        assert await labels(database, room, *everybody) == ["Оля (2)", "Оля", "Оля", "Оля"]

    with_store(scenario)


def test_a_reclaim_takes_no_rating_even_from_a_match_not_yet_counted(with_store):
    async def scenario(database):
        old, rival, new = await ids(database, "Old", "Rival", "New")
        await write(database, await open_room(database, old, rival), *duel(old, rival), SamePerson(old, new))
        await count_finished(database)
        for table in (tables.ratings, tables.tallies):
            assert {user for (user,) in await read(database, select(table.c.user_id))} == {old, rival}

    with_store(scenario)


def test_a_match_whose_starters_turn_out_to_be_one_person_is_not_rated(with_store):
    async def scenario(database):
        (guest, token), (heir, _) = await guests(database, "Guest", "Heir")
        await write(database, await open_room(database, guest.id, heir.id), *duel(guest.id, heir.id))
        await merge(database, token, heir.id)
        await count_finished(database)
        assert await read(database, select(tables.ratings)) == []
        assert await read(database, select(tables.matches.c.rated)) == [(False,)]
        assert await read(database, select(tables.tallies.c.total).filter_by(figure="matches")) == [(1,)]

    with_store(scenario)


@pytest.mark.sweep
def test_group_commits_merges_and_counting_do_not_deadlock(with_store):
    async def scenario(database):
        players = await guests(database, *"ABCDEF")
        everybody = [person.id for person, _ in players]
        all_rooms = [await open_room(database, *everybody) for _ in range(4)]

        async def commit_again_and_again(own_rooms, people):
            for _ in range(6):
                async with database.write() as connection:
                    for room, (one, other) in zip(own_rooms, (people[:2], people[-2:]), strict=True):
                        changes = [
                            chose(one, 1),
                            *map(joined, people),
                            SamePerson(one, other),
                            *duel(one, other),
                        ]
                        for change in changes:
                            await history_writes.apply(connection, room, change)

        async def merge_and_count():
            for _, token in players[1:]:
                await merge(database, token, everybody[0])
                await count_finished(database)

        await asyncio.gather(
            commit_again_and_again(all_rooms[::2], everybody),
            commit_again_and_again(all_rooms[1::2], everybody[::-1]),
            merge_and_count(),
        )
        await count_finished(database)
        played = select(tables.tallies.c.user_id, tables.tallies.c.total).filter_by(figure="matches")
        assert await read(database, played) == [(everybody[0], 24)]

    with_store(scenario)
