import asyncio
from collections import Counter

import pytest
from sqlalchemy import select

from app.protocol.entries import Entry
from app.protocol.writes import DealFinished, MatchBegun, RowScored
from app.store.database import Database
from app.store.journal.entries import Journal
from app.store.journal.group_commit import MOST_WRITES, GroupCommit
from app.store.migrate import migrate
from app.store.tables import deal_events, matches, sheet_rows
from tests.store.writing import ids, open_room, read


@pytest.fixture
def with_journals(database):
    """Runs a test with two writers on one database, as two processes would be."""

    async def run(test):
        await migrate(database)
        databases = Database(database), Database(database)
        try:
            await test(*map(GroupCommit, databases), databases[0])
        finally:
            for each in databases:
                await each.close()

    return lambda test: asyncio.run(run(test))


def entry(type="move"):
    return Entry(type=type)


def begins(match):
    return MatchBegun(match, 1, "deberts", 2, {}, False, False, 0, "", {"totals": [0, 0]})


async def two_rooms(database):
    [host] = await ids(database, "Host")
    assert [await open_room(database, host) for _ in range(2)] == [1, 2]


async def stored(database):
    return {id for (id,) in await read(database, select(matches.c.id))}


def test_of_rivals_for_one_seq_one_wins_and_only_its_writes_are_stored(with_journals):
    @with_journals
    async def _(one, other, database):
        await two_rooms(database)
        rivals = {"a": one, "b": other, "c": one}
        won = await asyncio.gather(*(rivals[by].append(1, 1, entry(by), [begins(by)]) for by in rivals))
        [winner] = [by for by, is_winner in zip(rivals, won, strict=True) if is_winner]
        assert await Journal(database).read(1, 0) == [(1, entry(winner))]
        assert await stored(database) == {winner}


def test_an_entry_loses_to_a_later_one_though_its_own_seq_is_free(with_journals):
    @with_journals
    async def _(one, other, database):
        await two_rooms(database)
        assert await one.append(1, 5, entry())
        late, elsewhere = other.append(1, 3, entry(), [begins("late")]), other.append(2, 3, entry())
        assert await asyncio.gather(late, elsewhere) == [False, True]
        assert await stored(database) == set()


def test_one_rooms_fault_fails_its_own_entry_whole_and_no_other(with_journals):
    @with_journals
    async def _(commits, __, database):
        await two_rooms(database)
        faulty = commits.append(1, 1, entry(), [begins("twice"), begins("twice")])
        sound = commits.append(2, 1, entry(), [begins("once")])
        fault, result = await asyncio.gather(faulty, sound, return_exceptions=True)
        assert (isinstance(fault, Exception), result) == (True, True)
        journal = Journal(database)
        assert (await journal.read(1, 0), await journal.read(2, 0)) == ([], [(1, entry())])
        assert await stored(database) == {"once"}


def scored(match, rows, occasion=None):
    row = {
        "deal": 1,
        "dealer": 0,
        "scores": [1, 0],
        "notes": [],
        "cells": [],
        "holders": [],
        "occasion": occasion,
    }
    return [RowScored(match, number, row | {"totals": [number, 0]}) for number in range(1, rows + 1)]


@pytest.mark.parametrize("occasion", [None, "bait", {"id": "черга", "of": [1.5, None, '"\\']}])
def test_the_end_of_a_deal_is_stored_the_same_alone_as_with_other_writes(with_journals, occasion):
    def end(match):
        rows = [
            RowScored(match, row.number, row.row | {"cells": [{"b": "♠", "a": 1}]})
            for row in scored(match, 2, occasion)
        ]
        return [*rows, DealFinished(match, 1, bytes(range(256)))]

    @with_journals
    async def _(commits, __, database):
        await two_rooms(database)
        assert await commits.append(1, 1, entry(), [begins("with"), *end("with")])
        assert await commits.append(2, 1, entry(), [begins("alone")])
        assert await commits.append(2, 2, entry(), end("alone"))
        assert await commits.append(2, 3, entry(), end("alone"))  # as corrected rules might
        for table, count in ((sheet_rows, 2), (deal_events, 1)):
            rows = await read(database, select(table).order_by(*table.primary_key))
            assert [row[0] for row in rows] == ["alone"] * count + ["with"] * count
            assert [row[1:] for row in rows[:count]] == [row[1:] for row in rows[count:]]
        assert await read(database, select(matches.c.totals)) == [([2, 0],)] * 2


def test_the_end_of_a_deal_is_not_stored_by_the_loser_of_a_race(with_journals):
    @with_journals
    async def _(one, other, database):
        await two_rooms(database)
        assert await one.append(1, 2, entry(), [begins("lost")])
        assert await one.append(2, 1, entry(), [begins("won")])
        ends = {match: [*scored(match, 1), DealFinished(match, 1, b"x")] for match in ("lost", "won")}
        racing = other.append(1, 2, entry(), ends["lost"]), other.append(2, 2, entry(), ends["won"])
        assert await asyncio.gather(*racing) == [False, True]
        for table in (sheet_rows, deal_events):
            assert await read(database, select(table.c.match_id)) == [("won",)]
        assert dict(await read(database, select(*matches.c["id", "totals"]))) == {
            "lost": [0, 0],
            "won": [1, 0],
        }


@pytest.mark.parametrize("rows", [3, MOST_WRITES + 20])
def test_the_rows_of_several_rooms_each_reach_their_own_match(with_journals, rows):
    @with_journals
    async def _(commits, __, database):
        await two_rooms(database)
        long = commits.append(1, 1, entry(), [begins("long"), *scored("long", rows)])
        short = commits.append(2, 1, entry(), [begins("short"), *scored("short", 2, occasion="bait")])
        await commits.drain()
        assert (long.result(), short.result()) == (True, True)
        totals = await read(database, select(*matches.c["id", "totals"]))
        assert dict(totals) == {"long": [rows, 0], "short": [2, 0]}
        occasions = Counter(await read(database, select(*sheet_rows.c["match_id", "occasion"])))
        assert occasions == {("long", None): rows, ("short", "bait"): 2}
