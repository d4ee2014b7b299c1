"""Neither a viewer nor a bot can hold up a table."""

import json
import socket

import psutil
import pytest
from websockets.sync.client import connect

from tests.support.clients import play_on
from tests.support.processes import eventually, free_port
from tests.support.server import Server


@pytest.mark.sweep
def test_a_watcher_that_stops_reading_is_dropped_and_gets_a_fresh_state(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", metrics_port=free_port()) as server:
        players = server.table(options={"target": 1001})
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        narrow.connect(("127.0.0.1", server.port))
        url = f"ws://127.0.0.1:{server.port}/ws/rooms/{players[0].code}"
        with connect(url, sock=narrow, max_queue=1, close_timeout=0, ping_interval=None) as watcher:
            assert json.loads(watcher.recv())["type"] == "state"

            def dropped():
                play_on(players, 40)
                return server.metric('kozyr_sockets_closed_total{reason="try-again"}')

            assert eventually(dropped) == 1
        assert server.connect(players[0].code).seq == players[0].seq


@pytest.mark.sweep
def test_play_goes_on_when_a_bots_worker_dies(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", bot_workers=1) as server:
        guest = server.guest()
        player = server.connect(guest.open_room(bots="expert", pace="instant"), guest)

        def workers():
            children = psutil.Process(server.process.pid).children()
            return [child for child in children if "--multiprocessing-fork" in child.cmdline()]

        play_on([player], 1)
        [worker] = eventually(workers)
        player.move()
        worker.kill()
        play_on([player], 2)
        assert len(player.hand) == 9
        assert worker not in eventually(workers)
