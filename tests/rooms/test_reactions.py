"""A race goes to the quicker hand, not to the shorter wire."""

import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.rooms.model.delays import LAG_CAP
from app.web.socket.lag import SAMPLES
from tests.rooms.distance import far_from

FAR = 0.9 * LAG_CAP
# Half of the far player's round trip, so that with no hold the near player would win even when slower.
SLOWER = FAR / 2
# A busy machine can spoil any one race, so the first to win this many counts as the winner.
WINS = 4


def measure(socket):
    for _ in range(SAMPLES):
        socket.send("ping")
        socket.send("pong", id=socket.expect("pong")["id"])


def react(socket, seconds):
    """Oink so long after seeing the cards, and return the answer."""
    socket.send("move", move="flip", seq=socket.seq)
    socket.until(lambda view: view["moment"])
    time.sleep(seconds)
    return socket.ask("move", move="oink", seq=socket.seq)


def race(players, reactions):
    """The seat whose oink counted. Right or wrong, the first one closes the window."""
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(react, players, reactions))
    (winner,) = (seat for seat, answer in enumerate(answers) if answer["type"] == "update")
    assert answers[1 - winner]["code"] == "stale"
    for player in players:
        player.reach(answers[winner]["seq"])
    return winner


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("round_trip", "near_reacts", "far_reacts", "winner"),
    [
        pytest.param(FAR, SLOWER, 0, "far", id="a quicker far player beats a near one"),
        pytest.param(FAR, 0, SLOWER, "near", id="a quicker near player beats a far one"),
        pytest.param(2 * LAG_CAP, SLOWER, 0, "near", id="lag beyond the cap is not made up for"),
    ],
)
def test_who_wins_a_race(sqlite_server, round_trip, near_reacts, far_reacts, winner):
    near, seated = sqlite_server.table("oink", 2, pace="normal", options={"window": 30_000})
    with far_from(sqlite_server, round_trip) as port:
        far = sqlite_server.connect(near.code, seated.guest, port=port)
        measure(near)
        measure(far)
        wins = Counter()
        while max(wins.values(), default=0) < WINS:
            wins[("near", "far")[race([near, far], [near_reacts, far_reacts])]] += 1
    assert wins[winner] == WINS, wins
