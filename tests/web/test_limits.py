"""Each limit refuses quickly and in words. A test that uses one up comes from an address of its own."""

import itertools
import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from app.core import limits
from app.rooms.rate_limits import Rate
from tests.support.clients import play_on
from tests.support.server import Server
from tests.support.services import postgres_database, redis_url

_ADDRESSES = (f"2001:db8:{number:x}::1" for number in itertools.count())


@pytest.fixture(scope="module")
def _strict():
    with (
        postgres_database() as url,
        Server(url, redis=redis_url(), no_rate_limits=False) as one,
        Server(url, redis=redis_url(), no_rate_limits=False) as other,
    ):
        yield one, other


@pytest.fixture
def strict(_strict):
    yield _strict[0]
    for server in _strict:
        server.hang_up()
        assert "Traceback" not in server.log()


@pytest.fixture
def behind_proxy():
    """The header by which a proxy on loopback names a client."""
    return {"X-Forwarded-For": next(_ADDRESSES)}


def turned_away(server, code, headers):
    """The message that a socket gets before it is closed for a limit."""
    with connect(
        f"ws://127.0.0.1:{server.port}/ws/rooms/{code}", additional_headers=headers, proxy=None
    ) as socket:
        error = json.loads(socket.recv())
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv()
    assert (error["code"], closed.value.rcvd.code) == ("too-many", 4429)
    return error["message"]


@pytest.mark.sweep
def test_guests_are_counted_by_address_across_processes(strict, _strict, behind_proxy):
    def new_guest(server, headers):
        return server.http.post("/api/guests", json={"name": "Оля"}, headers=headers)

    for number in range(Rate.GUESTS.allowance.amount):
        assert new_guest(_strict[number % 2], behind_proxy).status_code == 201
    same_subscriber = {"X-Forwarded-For": behind_proxy["X-Forwarded-For"] + "f"}
    refusal = new_guest(strict, same_subscriber)
    assert refusal.status_code == 429
    assert refusal.json()["detail"].startswith(
        "Too many new guests have come from this address. Try again in "
    )
    assert 0 < int(refusal.headers["Retry-After"]) <= 3600
    assert new_guest(strict, {"X-Forwarded-For": next(_ADDRESSES)}).status_code == 201


def test_wrong_codes_are_counted_and_then_a_right_one_tells_nothing(strict, behind_proxy):
    code = strict.guest().open_room()
    for _ in range(Rate.CODE_GUESSES.allowance.amount):
        assert strict.http.get("/r/2222222222", headers=behind_proxy).status_code == 404
    assert strict.http.get(f"/r/{code}", headers=behind_proxy).status_code == 429
    assert turned_away(strict, code, behind_proxy).startswith("Too many wrong room codes")
    assert strict.http.get(f"/r/{code}").status_code == 200


def test_rooms_are_counted_by_user(strict):
    guest = strict.guest()
    for _ in range(Rate.ROOMS.allowance.amount):
        guest.open_room()
    assert guest.post("/api/rooms", game="durak").status_code == 429
    strict.guest().open_room()


def test_sockets_are_counted_by_user_and_given_back(strict):
    guest = strict.guest()
    code = guest.open_room()
    tabs = [strict.connect(code, guest) for _ in range(limits.SOCKETS_PER_USER)]
    assert turned_away(strict, code, guest.headers) == "Too many tables are open at once. Close a few tabs."
    for tab in tabs[:2]:
        tab.close()
    strict.connect(code, guest)


def test_a_room_full_of_watchers_still_lets_its_members_in(strict):
    host = strict.guest()
    code = host.open_room()
    for _ in range(limits.WATCHERS_PER_ROOM):
        strict.connect(code)
    assert turned_away(strict, code, {}) == "This room has all the watchers that it can hold."
    assert strict.connect(code, host).view["seat"] == 0


def test_a_flood_of_frames_is_refused_and_then_cut_off(strict):
    flooder = strict.connect(strict.guest().open_room())
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(20):
            for _ in range(100):
                flooder.send("ping")
            for _ in range(100):
                flooder.receive()
    assert closed.value.rcvd.code == 4429
    answers = [frame.get("code", frame["type"]) for frame in flooder.frames[1:]]
    assert answers[: limits.FRAMES_AT_ONCE] == ["pong"] * limits.FRAMES_AT_ONCE
    assert "too-many" in answers


@pytest.mark.sweep
def test_moves_that_count_are_never_limited(strict):
    [player] = strict.table("drunkard", 1, players=2)
    for _ in range(100):
        play_on([player], 50)
        if sum("ref" in frame for frame in player.frames) > 2 * limits.FRAMES_AT_ONCE:
            break
        if player.view["status"] == "over":
            player.do("rematch")
    assert not [frame for frame in player.frames if frame.get("code") == "too-many"]


def test_chat_is_limited_by_user(strict):
    [player] = strict.table(people=1, start=False)
    for _ in range(Rate.CHAT.allowance.amount):
        player.send("chat", phrase="hello")
    assert player.refused("chat", text="Hello?")["code"] == "too-many"


def test_an_oversized_frame_closes_the_socket(sqlite_server):
    watcher = sqlite_server.connect(sqlite_server.guest().open_room())
    watcher.send("chat", text="x" * limits.FRAME_BYTES)
    with pytest.raises(ConnectionClosed) as closed:
        watcher.receive()
    assert closed.value.rcvd.code == 1009


@pytest.mark.parametrize(("path", "most"), [("/api/guests", 64), ("/replay", 1024)])
@pytest.mark.parametrize("declared", [True, False], ids=["with a length", "in chunks"])
def test_an_oversized_body(sqlite_server, path, most, declared):
    body = b" " * (most * 1024 + 1)
    answer = sqlite_server.http.post(path, content=body if declared else iter([body]))
    assert answer.status_code == 413
    assert f"at most {most} kB" in answer.text


@pytest.mark.parametrize("path", ["/", "/api/games"])
def test_an_oversized_query(sqlite_server, path):
    assert sqlite_server.http.get(f"{path}?q=".ljust(len(path) + 1 + 8192, "a")).status_code == 200
    answer = sqlite_server.http.get(f"{path}?q=".ljust(len(path) + 1 + 8193, "a"))
    assert answer.status_code == 414
    assert "at most 8 kB" in answer.text and "aaaa" not in answer.text


def test_deep_nesting_is_refused_but_brackets_in_text_are_not(sqlite_server):
    deep, refusal = "[" * 5000 + "]" * 5000, "The JSON is nested more than 32 levels deep."
    answer = sqlite_server.http.post(
        "/api/guests", content=deep, headers={"Content-Type": "application/json"}
    )
    assert (answer.status_code, answer.json()["detail"]) == (422, refusal)
    [player] = sqlite_server.table(people=1, start=False)
    player.raw.send(deep)
    assert player.expect("error")["message"] == refusal
    player.send("chat", text='\\"' + "[" * 100)
    assert player.expect("chat")["text"] == '\\"' + "[" * 100
