import json
import os
import socket
import subprocess
import sys

import psutil
import pytest

from app import DATA
from tests.support.clients import play_on
from tests.support.processes import eventually, free_port
from tests.support.server import Server


def kozyr(*words):
    command = [sys.executable, "-m", "app", *map(str, words)]
    return subprocess.run(command, cwd=DATA, capture_output=True, text=True, timeout=60)


def refusal(*flags):
    ended = kozyr("serve", *flags)
    assert ended.returncode == 1
    [line] = ended.stderr.splitlines()
    return line


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--database", "mysql://kozyr"], "must look like sqlite:///file or postgresql://"),
        (["--redis", "localhost"], "The setting redis is wrong"),
    ],
)
def test_a_wrong_url_is_explained_in_one_line(flags, words):
    assert words in refusal("--port", 0, *flags)


def test_a_database_that_does_not_answer_is_named_without_its_password():
    line = refusal("--port", 0, "--database", f"postgres://olya:secret@127.0.0.1:{free_port()}/cards")
    assert "postgresql://olya:***@127.0.0.1" in line
    assert "secret" not in line


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}: Address already in use." in refusal("--port", port)


@pytest.mark.sweep
def test_a_second_server_on_one_sqlite_file_is_refused_by_any_path(tmp_path):
    file = tmp_path / "data" / "kozyr.db"
    with Server(f"sqlite:///{file}") as server:
        (tmp_path / "link.db").symlink_to(file)
        paths = [os.path.relpath(file, DATA), tmp_path / "link.db"]
        if sys.platform == "linux":
            (tmp_path / "hard.db").hardlink_to(file)
            paths.append(tmp_path / "hard.db")
        for path in paths:
            line = refusal("--port", 0, "--database", f"sqlite:///{path}")
            assert f"Another Kozyr process is using {tmp_path}" in line
            assert "Several servers need Postgres and Redis" in line
        assert server.guest().open_room()


@pytest.mark.sweep
def test_a_killed_server_leaves_no_lock_though_its_bot_workers_outlive_it(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}") as server:
        guest = server.guest()
        code = guest.open_room("deberts", bots="expert", pace="instant")
        play_on([server.connect(code, guest)], 3)
        workers = psutil.Process(server.process.pid).children(recursive=True)
        assert workers
        for worker in workers:
            worker.suspend()
        try:
            server.kill()
            server.start()
        finally:
            for worker in workers:
                worker.kill()
        assert server.connect(code, guest).view["status"] == "playing"


@pytest.mark.sweep
def test_an_operator_can_back_up_and_ban_beside_a_server_but_not_restore_under_it(tmp_path):
    url, backup = f"sqlite:///{tmp_path / 'kozyr.db'}", tmp_path / "site.backup"
    with Server(url) as server:
        guest = server.guest()
        assert kozyr("backup", backup, "--database", url).returncode == 0
        assert "is banned" in kozyr("ban", guest.id, "--database", url).stdout
        restored = kozyr("restore", backup, "--database", url)
        assert (restored.returncode, "Stop it first" in restored.stderr) == (1, True)
        assert "Another Kozyr process" in refusal("--port", 0, "--database", url)


def test_a_sqlite_path_that_cannot_be_a_file_is_explained(tmp_path):
    (tmp_path / "folder").mkdir()
    assert "cannot be opened: Is a directory" in refusal(
        "--port", 0, "--database", f"sqlite:///{tmp_path}/folder"
    )


def test_metrics_count_play_and_the_log_is_json_with_no_secret(tmp_path):
    url = f"sqlite:///{tmp_path / 'kozyr.db'}"
    with Server(url, metrics_port=free_port(), log_level="info") as server:
        players = server.table()
        play_on(players, 5)
        players[0].refused("move", move="play XR", seq=players[0].seq)
        assert server.metric("kozyr_changes_total") == players[0].seq
        assert (server.metric("kozyr_rooms"), server.metric("kozyr_sockets")) == (1, 4)
        assert server.metric('kozyr_refusals_total{code="illegal"}') == 1
        assert server.http.get("/metrics").status_code == 404
        server.sql("ALTER TABLE journal RENAME TO mislaid")
        mover = next(player for player in players if player.legal)
        assert mover.refused("move", move=mover.legal[0], seq=mover.seq)["code"] == "unsure"
        log = server.log()
    assert all({"time", "level", "message"} <= json.loads(line).keys() for line in log.splitlines())
    assert "no such table: journal" in log
    for secret in (mover.guest.token, mover.code, mover.legal[0]):
        assert secret not in log


@pytest.mark.sweep
def test_what_was_never_used_expires_and_history_does_not(database):
    with Server(database) as server:
        [player] = server.table(people=1)
        player.send("chat", text="Long ago")
        player.expect("chat")
        idler, newcomer = server.guest("Idler"), server.guest("Newcomer")
        idler.open_room()
        new_room = newcomer.open_room()
        server.stop()
        old = "'2001-01-01 00:00:00.000000'"
        server.sql(f"UPDATE users SET created_at = {old}")
        server.sql(f"UPDATE chat SET said_at = {old}")
        server.sql(f"UPDATE rooms SET active_at = {old} WHERE code <> :code", code=new_room)
        server.start()
        eventually(lambda: idler.get("/api/rooms").status_code == 401)
        assert {code for [code] in server.sql("SELECT code FROM rooms")} == {player.code, new_room}
        assert server.sql("SELECT count(DISTINCT room_id) FROM journal") == [(2,)]
        assert server.sql("SELECT * FROM chat") == []
        assert [room["code"] for room in newcomer.get("/api/rooms").json()] == [new_room]
        assert len(player.guest.get("/api/matches").json()["items"]) == 1
