"""When the database fails, players are told, and nothing is lost or doubled."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from app.rooms.live.viewers import Close
from tests.faults.regulars import evening
from tests.faults.wire import Wire
from tests.support.clients import on_turn, play_on
from tests.support.processes import eventually
from tests.support.server import Server


@pytest.fixture(scope="module")
def wired(own_postgres):
    with (
        Wire(own_postgres.port) as wire,
        Server(own_postgres.url.replace(str(own_postgres.port), str(wire.port))) as server,
    ):
        yield wire, server
        assert "Traceback" not in server.log()


@pytest.mark.parametrize("delivered", [True, False], ids=["committed", "not committed"])
@pytest.mark.parametrize(
    ("moves", "ends_match"),
    [(5, False), (51, False), (51, True)],
    ids=["a card", "a deal's last card", "a match's last card"],
)
def test_a_connection_cut_while_a_commit_is_in_doubt(wired, moves, ends_match, delivered):
    wire, server = wired
    players = server.table(options={"target": 1} if ends_match else {})
    play_on(players, moves)
    mover = on_turn(players)
    move = {"move": mover.legal[0], "seq": mover.seq}
    # Any other move is one statement, which commits by itself.
    wire.cut_at(b"COMMIT" if ends_match else move["move"].encode(), delivered=delivered)
    answer = mover.refused("move", **move)
    assert (answer["code"], answer["message"]) == (
        "unsure",
        "The server could not save that just now. Please try again.",
    )
    again = mover.ask("move", **move)
    assert again.get("code", "made") == ("stale" if delivered else "made")
    for player in players:
        player.reach(move["seq"] + 1)
    stored = mover.guest.get(f"/api/matches/{mover.view['match']}").json()
    assert stored["sheet"] == [row["scores"] for row in mover.view["table"]["sheet"]]
    assert len(stored["sheet"]) == (moves == 51)
    players[0].do("rematch") if ends_match else play_on(players, 1)
    assert [player.reach(move["seq"] + 2).seq for player in players] == [move["seq"] + 2] * 4
    server.hang_up()


@pytest.mark.sweep
def test_postgres_crashes_and_comes_back(own_postgres, wired):
    _, server = wired
    with evening(server, people=4) as tables:
        own_postgres.crash()
        tables.until(lambda: "unsure" in tables.errors())
        assert server.http.get("/healthz").status_code == 503
        own_postgres.start()


@pytest.mark.sweep
@pytest.mark.skipif(not psutil.LINUX, reason="NOT LINUX: a running process's files cannot be limited")
def test_a_full_disk_on_sqlite(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}") as server, evening(server, people=4) as tables:
        process = psutil.Process(server.process.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        # The system refuses writes past this point of any file, as it does on a disk with no room.
        process.rlimit(psutil.RLIMIT_FSIZE, ((tmp_path / "kozyr.db-wal").stat().st_size, roomy[1]))
        tables.until(lambda: "unsure" in tables.errors())
        assert "disk" in server.log()
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)


@contextmanager
def frozen(postgres):
    main = psutil.Process(postgres.pid)
    main.suspend()
    stopped = [one for one in main.children() if "127.0.0.1" in " ".join(one.cmdline())]
    try:
        for process in stopped:
            process.suspend()
        yield
    finally:
        for process in (*stopped, main):
            process.resume()


@pytest.mark.sweep
def test_everybody_is_answered_while_postgres_is_frozen(own_postgres):
    """The client's own time-outs are the limit here: without the watchdog, no answer would ever come."""
    with Server(own_postgres.url) as server, ThreadPoolExecutor() as others:
        players = server.table()
        mover = on_turn(players)
        move = {"move": mover.legal[0], "seq": mover.seq}
        with frozen(own_postgres):
            health, rooms = (
                others.submit(server.http.get, "/healthz"),
                others.submit(mover.guest.get, "/api/rooms"),
            )
            newcomer = others.submit(server.connect, mover.code, mover.guest)
            mover.send("move", **move)
            mover.send("ping")
            assert mover.expect("pong")["busy"]
            assert mover.expect("error")["code"] == "unsure"
            assert (health.result().status_code, rooms.result().status_code) == (503, 503)
            assert newcomer.exception().rcvd.code == Close.TRY_AGAIN.code
            assert mover.refused("move", **move)["code"] == "unsure"
        eventually(lambda: server.http.get("/healthz").is_success)
        assert mover.ask("move", **move).get("code") in (None, "stale")
        play_on([player.reach(move["seq"] + 1) for player in players], 3)
        assert {player.seq for player in players} == {move["seq"] + 4}
        assert "Traceback" not in server.log()
