"""A crash at any moment pairs no round twice and loses no result."""

import itertools
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.support.clients import Socket
from tests.support.clubs import Club, ok
from tests.support.processes import eventually
from tests.support.server import Server

PLAYERS, ROUNDS, PATIENCE = 24, 4, 200


def attend(event, guest, servers):
    """Go to each table in turn and play it out, as a browser does. Returns the winners of each match."""
    seen, random, servers, until = {}, Random(guest.id), itertools.cycle(servers), time.monotonic() + PATIENCE
    done = set()
    while time.monotonic() < until:
        with suppress(OSError, EOFError, WebSocketException, httpx.TransportError):
            server = next(servers)
            view = ok(server.http.get(event.path, headers=guest.headers))
            if view["status"] == "over":
                return seen
            if view["table"] and view["table"] not in done:
                socket = Socket(server, view["table"], guest)
                with socket.raw:
                    while socket.view["status"] != "over":
                        if socket.legal:
                            socket.ask("move", move=random.choice(socket.legal), seq=socket.seq)
                        else:
                            socket.receive()
                seen[socket.view["match"]] = socket.view["room"]["result"]["winners"]
                done.add(view["table"])
        time.sleep(0.5)
    raise TimeoutError


def run_through_crashes(servers):
    """The first server is killed in mid-play, as results come in, and as a round is about to be paired."""
    victim = servers[0]
    club = Club(victim, PLAYERS)
    event = club.event("swiss", rounds=ROUNDS)
    of_event = "FROM matches WHERE event_id = :id"

    def crash_when(condition, matches):
        eventually(
            lambda: victim.sql(f"SELECT count(*) {of_event} {condition}", id=event.id)[0][0] >= matches
        )
        victim.kill()
        victim.start()

    with ThreadPoolExecutor(PLAYERS) as pool:
        players = [
            pool.submit(attend, event, guest, servers[at % 2 :] + servers)
            for at, guest in enumerate(club.people)
        ]
        crash_when("", 6)
        crash_when("AND status = 'over'", 18)
        crash_when("AND status = 'over'", 36)
        shown = [player.result() for player in players]

    view, tables = event.view(), PLAYERS // 2
    assert [len(round["tables"]) for round in view["rounds"]] == [tables] * ROUNDS
    assert victim.sql("SELECT count(*) FROM rooms WHERE event_id = :id", id=event.id) == [(tables * ROUNDS,)]
    played = {table["match"]: table["seats"] for round in view["rounds"] for table in round["tables"]}
    assert len({frozenset(seats) for seats in played.values()}) == tables * ROUNDS
    assert set(victim.sql(f"SELECT id, reason {of_event}", id=event.id)) == {(id, "played") for id in played}
    winners = {id: ok(club.organiser.get(f"/api/matches/{id}"))["winners"] for id in played}
    assert all(seen.items() <= winners.items() for seen in shown)
    assert +Counter(event.points) == Counter(played[id][seat] for id, (seat,) in winners.items())
    rated = "SELECT matches FROM club_ratings JOIN events USING (club_id) WHERE id = :id"
    eventually(lambda: victim.sql(rated, id=event.id) == [(ROUNDS,)] * PLAYERS)


@pytest.mark.soak
def test_a_swiss_of_24_survives_its_only_process_being_killed(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'site.db'}") as server:
        run_through_crashes([server])
        assert "Traceback" not in server.log()


@pytest.mark.sweep
def test_a_swiss_of_24_survives_one_of_two_processes_being_killed(pair):
    run_through_crashes(list(pair))


@pytest.mark.sweep
def test_two_processes_that_are_asked_at_once_pair_one_round(pair):
    club = Club(pair[0], 4)
    event = club.event("swiss", start=False)
    with ThreadPoolExecutor() as pool:
        answers = pool.map(
            lambda server: server.http.post(f"{event.path}/start", headers=club.organiser.headers), pair * 2
        )
        assert len({str(ok(answer)["rounds"]) for answer in answers}) == 1
    assert pair[0].sql("SELECT count(*) FROM rooms WHERE event_id = :id", id=event.id) == [(2,)]
