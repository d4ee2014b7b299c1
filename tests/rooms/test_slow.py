"""Slow rooms and `my_turn`, through a real server. Their rules are tested in `model/test_slow.py`."""

import asyncio

import pytest

from app.jobs.expiry import expire
from app.store.database import Database
from tests.support.processes import eventually, free_port
from tests.support.server import Server

DAY = 86_400


def duel(server, **rules):
    return sorted(server.table("deberts", 2, players=2, **rules), key=lambda socket: not socket.legal)


def my_turn(socket):
    return next(
        room["my_turn"] for room in socket.guest.get("/api/rooms").json() if room["code"] == socket.code
    )


@pytest.mark.parametrize("slow", [False, True])
def test_my_turn_follows_the_table(server, slow):
    first, second = duel(server, slow=slow)
    assert (my_turn(first), my_turn(second)) == (True, False)
    first.move("pass")
    assert (my_turn(first), my_turn(second)) == (False, True)
    second.do("resign")
    assert not my_turn(second)


def test_turns_are_listed_most_urgent_first_however_many_rooms_came_since(sqlite_server):
    guest = sqlite_server.guest()
    rules = {"slow": True, "bots": "easy", "pace": "instant"}
    codes = [guest.open_room(clock=clock, **rules) for clock in (5 * DAY, None, DAY)]
    for _ in range(20):
        guest.open_room()
    eventually(lambda: len(guest.get("/api/turns").json()) == 3)
    assert [turn["code"] for turn in guest.get("/api/turns").json()] == [codes[2], codes[0], codes[1]]
    assert {room["code"] for room in guest.get("/api/rooms").json() if room["my_turn"]} == set(codes)


def test_a_public_slow_room_stays_in_the_lobby_with_nobody_in_it(sqlite_server):
    guest = sqlite_server.guest()
    slow, live = (guest.open_room(public=True, slow=slow) for slow in (True, False))
    sqlite_server.sql(
        "UPDATE rooms SET active_at = datetime('now', '-1 day') WHERE code IN (:a, :b)", a=slow, b=live
    )
    listed = {room["code"] for room in guest.get("/api/lobby").json()}
    sqlite_server.connect(slow, guest).do("configure", public=False)
    assert slow in listed and live not in listed


def test_a_match_in_play_never_expires(tmp_path):
    async def expire_now(url):
        database = Database(url)
        await expire(database)
        await database.close()

    with Server(f"sqlite:///{tmp_path}/k.db") as server:
        first, _ = duel(server, slow=True)
        first.guest.open_room(slow=True)
        server.hang_up()
        server.sql("UPDATE rooms SET active_at = '2020-01-01', created_at = '2020-01-01'")
        server.sql("UPDATE users SET created_at = '2020-01-01'")
        asyncio.run(expire_now(server.database))
        assert server.sql("SELECT code FROM rooms") == [(first.code,)]
        server.connect(first.code, first.guest).move("pass")


def test_whoever_has_moves_made_for_them_is_not_seen_to_come_and_go(sqlite_server):
    first, second = duel(sqlite_server, slow=True)
    assert second.do("automate", moves="forced")["automatic"] == "forced"
    assert first.reach(second.seq).view["automatic"] == "off"
    assert [person["id"] for person in first.expect("presence")["people"]] == [first.guest.id]
    second.close()
    sqlite_server.connect(second.code, second.guest).do("chat", text="Back")
    assert first.receive()["type"] == "chat"


@pytest.mark.sweep
@pytest.mark.soak
def test_a_dormant_room_leaves_memory_and_the_sweep_keeps_its_clock(database):
    with Server(database, metrics_port=free_port()) as server:
        first, second = duel(server, slow=True, public=True, clock=DAY)
        server.hang_up()
        eventually(lambda: server.metric("kozyr_rooms") == 0)
        server.stop()
        # As if all but the outage had happened a day ago.
        for room, seq, entry in server.sql("SELECT room_id, seq, entry FROM journal"):
            at = entry.split('"at":')[1].split(",")[0]
            server.sql(
                "UPDATE journal SET entry = :entry, due_at = due_at - :day"
                " WHERE room_id = :room AND seq = :seq",
                entry=entry.replace(at, str(float(at) - DAY)),
                day=DAY,
                room=room,
                seq=seq,
            )
        server.start()
        match = f"/api/matches/{first.view['match']}"
        outcome = eventually(lambda: first.guest.get(match).json().get("outcome"))
        assert outcome == {"reason": "time", "winners": [second.view["seat"]]}
