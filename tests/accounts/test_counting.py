"""A match is counted exactly once, however processes die or overlap."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from app import DATA
from app.store.tables import outbox
from tests.accounts.visiting import RATED_DUEL, seat
from tests.support.clients import play_on
from tests.support.processes import eventually
from tests.support.server import Server, connection_to

MATCHES = 6
COUNTED = ("tallies", "ratings", "rating_steps")

# Forks counters that die at their first statement, at their second and so on, three at a time.
DYING_COUNTERS = """
import asyncio, itertools, os, sys
from sqlalchemy import event
from app.accounts import counting
from app.store.database import Database

def count(dies_at):
    database, steps = Database(sys.argv[1]), itertools.count()
    for moment in ("after_cursor_execute", "commit"):
        event.listen(database.engine.sync_engine, moment, lambda *_: next(steps) == dies_at and os._exit(9))
    asyncio.run(counting.count_finished(database))
    os._exit(0)

counting.BATCH, ends = 1, []
while 0 not in ends:
    children = [os.fork() or count(len(ends) + number) for number in range(3)]
    ends += [os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) for child in children]
print(*ends)
"""


def counted(server):
    return {table: sorted(server.sql(f"SELECT * FROM {table}")) for table in COUNTED}


@pytest.mark.sweep
def test_matches_that_end_together_on_two_servers_are_rated_once_and_crashes_change_nothing(database):
    with ExitStack() as stack:
        one = stack.enter_context(Server(database))
        other = one if database.startswith("sqlite") else stack.enter_context(Server(database))
        guests = [one.guest(), one.guest()]
        tables = [seat((one, other)[n % 2], guests[:: (-1) ** n], **RATED_DUEL) for n in range(MATCHES)]
        with ThreadPoolExecutor(MATCHES) as threads:
            list(threads.map(play_on, tables))
        eventually(lambda: not one.sql("SELECT * FROM outbox"), "counting")
        assert one.sql("SELECT matches FROM ratings") == [(MATCHES,)] * 2
        assert "deadlock" not in one.log() + other.log()
    once, order = counted(one), one.sql("SELECT DISTINCT number, match_id FROM rating_steps")
    assert len(order) == MATCHES

    for table in COUNTED:
        one.sql(f"DELETE FROM {table}")
    with connection_to(database) as connection:
        items = [
            {"kind": "match-over", "payload": {"match": match}, "attempts": 0} for _, match in sorted(order)
        ]
        connection.execute(outbox.insert(), items)
    ends = subprocess.check_output(
        [sys.executable, "-c", DYING_COUNTERS, database], cwd=DATA, timeout=240
    ).split()
    assert set(ends) == {b"0", b"9"}
    assert ends.count(b"9") > 10
    assert (counted(one), one.sql("SELECT * FROM outbox")) == (once, [])
