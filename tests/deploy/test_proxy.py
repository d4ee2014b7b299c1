"""deploy/Caddyfile, in the real Caddy."""

import httpx
import pytest

from app import DATA
from tests.support.clients import play_on
from tests.support.processes import Service, eventually, free_port, program
from tests.support.server import Server
from tests.support.services import postgres_database, redis_url


@pytest.fixture
def site(tmp_path):
    """Not shared, since Caddy remembers a process that has stopped, and the tests count sockets."""
    caddy, port, home = program("caddy"), free_port(), str(tmp_path)
    with (
        postgres_database() as url,
        Server(url, redis=redis_url(), metrics_port=free_port()) as one,
        Server(url, redis=redis_url(), metrics_port=free_port()) as other,
    ):
        env = {
            "KOZYR_SITE": f"http://:{port}",
            "KOZYR_BIND": "127.0.0.1",
            "KOZYR_SERVERS": f"127.0.0.1:{one.port} 127.0.0.1:{other.port}",
            "XDG_DATA_HOME": home,
            "XDG_CONFIG_HOME": home,
        }
        with Service(caddy, "run", "--config", DATA / "deploy/Caddyfile", port=port, env=env):
            yield port, one, other


def test_links_name_the_proxy_and_the_metrics_are_not_behind_it(site):
    port, server, _ = site
    address = f"http://127.0.0.1:{port}"
    with httpx.Client(base_url=address, headers={"Origin": address}, trust_env=False) as browser:
        browser.post("/api/guests", json={"name": "Оля"}).raise_for_status()
        room = browser.post("/api/rooms", json={"game": "durak"}).json()
        assert room["url"] == f"{address}/r/{room['code']}"
        assert browser.get(room["url"]).status_code == 200
        assert browser.get("/metrics").status_code == 404
    assert server.metric("kozyr_changes_total") is not None


def test_a_rooms_sockets_meet_on_one_process_and_rooms_are_shared_out(site):
    port, *servers = site
    guest, homes = servers[0].guest(), set()
    for _ in range(40):
        code = guest.open_room()
        for _ in range(4):
            servers[0].connect(code, guest, port=port)
        sockets = tuple(server.metric("kozyr_sockets") for server in servers)
        assert sorted(sockets) == [0, 4]
        servers[0].hang_up()
        eventually(lambda: not any(server.metric("kozyr_sockets") for server in servers))
        homes.add(sockets)
        if len(homes) == 2:
            return
    pytest.fail("one process got every room")


def test_a_table_moves_to_the_other_process_when_its_own_stops(site):
    port, one, other = site
    seated = one.table()
    one.hang_up()
    eventually(lambda: not one.metric("kozyr_sockets"))
    players = [one.connect(socket.code, socket.guest, port=port) for socket in seated]
    play_on(players, 3)
    home, refuge = (one, other) if one.metric("kozyr_sockets") else (other, one)
    home.stop()
    back = [one.connect(player.code, player.guest, port=port) for player in players]
    assert [player.hand for player in back] == [player.hand for player in players]
    play_on(back, 3)
    assert refuge.metric("kozyr_sockets") == 4
    home.start()
