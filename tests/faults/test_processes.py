"""Any process serves any room, and any of them may die."""

import time
from random import Random

import pytest

from tests.faults.regulars import evening
from tests.support.clients import on_turn, play_on, to_a_summary
from tests.support.processes import OwnRedis, eventually
from tests.support.server import Server
from tests.support.services import postgres_database


def spread(servers, seated):
    """The same people at the same table, each on the next server."""
    for socket in seated:
        socket.close()
    return [
        servers[seat % len(servers)].connect(socket.code, socket.guest) for seat, socket in enumerate(seated)
    ]


def present(socket):
    """The names in the latest word on who is here."""
    people = next(frame["people"] for frame in reversed(socket.frames) if "people" in frame)
    return sorted(person["name"] for person in people)


def sees(socket, *names):
    return socket.until(lambda _: present(socket) == sorted(names))


@pytest.mark.sweep
def test_presence_chat_and_nudges_cross_processes(pair):
    near, far = spread(pair, pair[0].table("deberts", 2, players=2))
    second_tab = pair[0].connect(far.code, far.guest)
    for socket in (near, far, second_tab):
        sees(socket, "Player 0", "Player 1")
    near.send("chat", text="Привіт")
    assert far.expect("chat")["text"] == "Привіт"
    mover = on_turn([near, far])
    (far if mover is near else near).send("nudge", seat=mover.view["seat"])
    assert mover.expect("nudge")["seat"] == mover.view["seat"]
    far.close()
    second_tab.close()
    sees(near, "Player 0")


def test_a_summary_waits_for_a_reader_on_another_process(pair):
    near, far = players = spread(pair, pair[0].table("deberts", 2, players=2, pace="normal"))
    for socket in players:
        socket.do("summaries")
    on_turn(players)
    to_a_summary(players)
    assert far.view["summary"]["waiting"] == [0, 1]
    assert far.reach(near.do("ready", row=1)["seq"]).view["table"]["deal"] == 1
    assert near.reach(far.do("ready", row=1)["seq"]).view["table"]["deal"] == 2


def test_the_lobby_lists_a_room_that_another_process_holds(pair):
    [host] = pair[0].table(people=1, start=False, public=True)
    host.do("clear", seat=1)
    assert host.code in [room["code"] for room in pair[1].http.get("/api/lobby").json()]


def test_a_seat_asked_for_on_two_processes_at_once_goes_to_one(pair):
    code = pair[0].guest().open_room("deberts", players=2)
    rivals = [server.connect(code, server.guest()) for server in pair * 2]
    for rival in rivals:
        rival.send("sit", seat=1, ref="mine")
    answers = [rival.until(lambda _, r=rival: r.frames[-1].get("ref")).frames[-1] for rival in rivals]
    assert sorted(answer["type"] for answer in answers) == ["error", "error", "error", "update"]


@pytest.mark.sweep
def test_a_time_out_happens_once_though_both_processes_run_the_clock(pair):
    seated = pair[0].table("deberts", 2, players=2, start=False, clock=1)
    players = spread(pair, seated)
    players[0].do("start")
    for player in players:
        player.until(lambda view: view["status"] == "over")
        assert [frame.get("change") for frame in player.frames].count("time-out") == 2


@pytest.mark.sweep
def test_those_on_a_killed_process_are_soon_shown_as_gone(pair):
    near, _ = spread(pair, pair[0].table("deberts", 2, players=2))
    sees(near, "Player 0", "Player 1")
    pair[1].kill()
    pair[1].start()
    sees(near, "Player 0")


@pytest.mark.sweep
def test_kill_9_at_random_moments_under_load(pair):
    random = Random(1)
    with evening(*pair, tables=3) as tables:
        for number in range(6):
            time.sleep(random.uniform(0, 0.3))
            pair[number % 2].kill()
            pair[number % 2].start()
            tables.goes_on()


@pytest.mark.sweep
def test_a_rolling_restart(pair):
    with evening(*pair) as tables:
        for server in pair:
            server.stop()
            tables.goes_on()
            server.start()


@pytest.mark.sweep
def test_kill_9_on_a_bots_turn(pair):
    [player] = pair[0].table(people=1, pace="normal")
    player.until(lambda view: view["legal"]).move()
    while player.legal:  # the trick was the player's own
        player.move()
    pair[0].kill()
    back = pair[1].connect(player.code, player.guest)
    assert back.hand == player.hand
    back.until(lambda view: view["legal"])
    pair[0].start()
    assert len(back.hand) == len(player.hand)


@pytest.mark.parametrize("answered", [False, True], ids=["as it is sent", "as it is answered"])
def test_kill_9_right_after_a_deals_last_card(pair, answered):
    players = spread(pair, pair[0].table())
    play_on(players, 51)
    mover = on_turn(players)
    seat, last_card = mover.view["seat"], {"move": mover.legal[0], "seq": mover.seq}
    (mover.do if answered else mover.send)("move", **last_card)
    pair[seat % 2].kill()
    back = pair[1 - seat % 2].connect(mover.code, mover.guest)
    again = back.ask("move", **last_card)
    pair[seat % 2].start()
    assert again.get("code") == "stale" or (again["type"] == "update" and not answered)
    assert back.reach(last_card["seq"] + 1).seq == last_card["seq"] + 1
    [row] = back.view["table"]["sheet"]
    stored = back.guest.get(f"/api/matches/{back.view['match']}").json()
    assert (stored["sheet"], stored["totals"]) == ([row["scores"]], row["scores"])


@pytest.mark.sweep
def test_play_goes_on_without_redis_and_presence_is_put_right_when_it_is_back():
    with (
        OwnRedis() as redis,
        postgres_database() as url,
        Server(url, redis=redis.url, no_rate_limits=False) as one,
        Server(url, redis=redis.url, no_rate_limits=False) as other,
    ):
        players = spread((one, other), one.table())
        sees(players[0], "Player 0", "Player 1", "Player 2", "Player 3")
        redis.stop()
        eventually(lambda: "Redis is away" in one.log() and "Redis is away" in other.log())
        before = players[0].seq
        play_on(players, 3)
        assert [player.seq for player in players] == [before + 3] * 4
        players[1].send("chat", text="Still here?")
        players[1].expect("chat")
        players[3].close()
        one.connect(players[0].code, one.guest("Watcher"))
        redis.start()
        for player in players[:3]:
            sees(player, "Player 0", "Player 1", "Player 2", "Watcher")
            assert [frame["text"] for frame in player.frames if frame["type"] == "chat"] == ["Still here?"]
        assert "Traceback" not in one.log() + other.log()
