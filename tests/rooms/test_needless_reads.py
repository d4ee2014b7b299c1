"""What a process knows already, it does not ask the database. A locked journal shows who does ask."""

import time
from contextlib import contextmanager

import pytest
from sqlalchemy import text

from app.rooms.live.uptime import NEWS_SECONDS
from tests.support.clients import on_turn
from tests.support.processes import eventually
from tests.support.server import Server, connection_to
from tests.support.services import new_database

ASKING_FOR_NEWS = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    " AND query LIKE '%jsonb_array_elements%'"
)


@contextmanager
def locked_journal(server):
    with connection_to(server.database) as connection:
        connection.execute(text("LOCK TABLE journal"))
        yield


def test_a_bad_move_is_refused_without_the_database(postgres_server):
    sockets = postgres_server.table()
    mover = on_turn(sockets)
    seen, move = mover.seq, mover.legal[0]
    mover.move()
    with locked_journal(postgres_server):
        assert mover.refused("move", move="play XX", seq=mover.seq)["code"] == "illegal"
        assert mover.refused("move", move=move, seq=seen)["code"] == "stale"


@pytest.mark.sweep
def test_a_process_asks_for_news_only_while_another_is_running(tmp_path):
    with new_database("postgres", tmp_path) as url, Server(url) as server:
        server.table()
        time.sleep(NEWS_SECONDS + 1)
        with locked_journal(server):
            time.sleep(1.5)
            assert not server.sql(ASKING_FOR_NEWS)
        with Server(url), locked_journal(server):
            eventually(lambda: server.sql(ASKING_FOR_NEWS), "a look for news")
