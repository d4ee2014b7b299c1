"""Time runs with nobody connected, and stands still while no server does."""

import signal
import time

import pytest

from tests.faults.test_processes import sees, spread
from tests.support.clients import on_turn
from tests.support.processes import OwnRedis, eventually, free_port
from tests.support.server import Server
from tests.support.services import postgres_database


def rated_duel(server, **limit):
    """Returns the player who is waited for, and the other."""
    players = server.table("deberts", 2, players=2, public=True, **limit)
    slow = on_turn(players)
    return slow, players[1 - slow.view["seat"]]


def outcome(server, player):
    """Asked over HTTP, which loads no room."""
    path = f"/api/matches/{player.view['match']}"
    return eventually(lambda: server.http.get(path).json().get("outcome"), "the end of the match")


@pytest.mark.sweep
def test_a_rated_match_is_lost_on_time_with_nobody_connected_across_a_restart(database):
    with Server(database) as server:
        slow, other = rated_duel(server, bank={"seconds": 4})
        server.kill()
        server.start()
        assert outcome(server, other) == {"reason": "time", "winners": [other.view["seat"]]}
        by_rating = eventually(lambda: server.sql("SELECT user_id FROM ratings ORDER BY points"))
        assert by_rating == [(slow.guest.id,), (other.guest.id,)]
        eventually(lambda: not server.sql("SELECT * FROM journal WHERE due_at IS NOT NULL"), "clearing")
        assert server.log() == ""


@pytest.mark.sweep
def test_the_time_for_which_no_server_ran_is_given_back(database):
    with Server(database) as server:
        slow, _ = rated_duel(server, bank={"seconds": 10})
        server.kill()
        time.sleep(11)
        server.start()
        back = server.connect(slow.code, slow.guest)
        assert back.move()["change"] == "move"


@pytest.mark.sweep
def test_another_process_ends_a_match_whose_own_has_died(pair):
    _, other = rated_duel(pair[0], clock=2)
    pair[0].kill()
    try:
        assert outcome(pair[1], other)["reason"] == "forfeit"
    finally:
        pair[0].start()


@pytest.mark.sweep
def test_a_room_leaves_memory_once_its_people_are_known_to_be_away(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", away_seconds=1, metrics_port=free_port()) as server:
        host, other = server.table(people=2)
        server.hang_up()
        eventually(lambda: server.metric("kozyr_rooms") == 0)
        assert server.connect(host.code, host.guest).view["room"]["away"] == [other.guest.id]


@pytest.mark.sweep
def test_nobody_is_absent_while_redis_is_frozen():
    with (
        OwnRedis() as redis,
        postgres_database() as url,
        Server(url, redis=redis.url, away_seconds=1) as one,
        Server(url, redis=redis.url, away_seconds=1) as other,
    ):
        seated = one.table("deberts", 2, players=2, public=True, start=False)
        asker, leader = spread((one, other), seated)
        sees(asker, "Player 0", "Player 1").do("start")
        redis.process.send_signal(signal.SIGSTOP)
        eventually(lambda: "Redis is away" in one.log() and "Redis is away" in other.log())
        leader.close()
        assert asker.do("propose", what="abandon")["status"] == "playing"
        time.sleep(3)  # longer than it takes to forfeit
        assert asker.do("entropy", hex="00")["room"]["away"] == []
        redis.process.send_signal(signal.SIGCONT)
        result = asker.until(lambda view: view["status"] == "over").view["room"]["result"]
        assert (result["reason"], result["winners"]) == ("forfeit", [0])
        assert "Traceback" not in one.log() + other.log()
