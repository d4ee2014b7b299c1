import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import play_on


def names(socket):
    return [seat["name"] or seat["bot"] for seat in socket.view["room"]["seats"]]


@pytest.fixture
def host(sqlite_server):
    guest = sqlite_server.guest("Host")
    return sqlite_server.connect(guest.open_room(pace="instant", options={"target": 1}), guest)


def arrive(host, name, seat=None):
    server = host.guest.server
    socket = server.connect(host.view["room"]["code"], server.guest(name))
    if seat is not None:
        host.reach(socket.do("sit", seat=seat)["seq"])
    return socket


def test_of_five_who_ask_for_one_seat_one_gets_it(host):
    askers = [arrive(host, f"Guest {n}") for n in range(5)]
    for asker in askers:
        asker.send("sit", seat=3, ref="mine")
    answers = []
    for asker in askers:
        while (frame := asker.receive()).get("ref") != "mine":
            pass
        answers.append(frame.get("message"))
    assert sorted(answers, key=str) == [None, *["That seat is taken."] * 4]


def test_a_person_holds_one_seat_and_may_change_it(host):
    ivan = arrive(host, "Ivan", 1)
    ivan.do("sit", seat=2)
    assert names(ivan) == ["Host", None, "Ivan", None]
    assert ivan.do("stand")["seat"] is None
    assert ivan.refused("sit", seat=4)["message"] == "Choose a seat from 0 to 3."


@pytest.mark.parametrize(
    "command",
    [
        {"type": "bot", "seat": 2},
        {"type": "start"},
        {"type": "swap", "seats": [0, 1]},
        {"type": "clear", "seat": 0},
        {"type": "relink"},
        {"type": "configure", "clock": 5},
        {"type": "host", "user": "x"},
        {"type": "remove", "user": "x"},
        {"type": "place", "user": "x", "seat": 2},
    ],
    ids=lambda command: command["type"],
)
def test_some_commands_are_the_hosts_alone(host, command):
    assert arrive(host, "Ivan", 1).refused(**command)["code"] == "forbidden"


def test_a_socket_with_no_token_can_only_watch(host):
    stranger = host.guest.server.connect(host.code)
    assert stranger.refused("sit", seat=1)["message"] == "Give your name first."


def test_the_host_arranges_the_table(host):
    ivan, olya = arrive(host, "Ivan", 1), arrive(host, "Olya")
    host.do("place", user=olya.guest.id, seat=3)
    host.do("bot", seat=2, level="easy")
    host.do("swap", seats=[1, 2])
    assert names(host) == ["Host", "easy", "Ivan", "Olya"]
    assert ivan.reach(host.seq).view["seat"] == 2
    host.do("clear", seat=2)
    assert host.refused("start")["message"] == "Every seat must be filled first."


def test_a_smaller_game_drops_free_seats_and_bots_before_people(host):
    arrive(host, "Ivan", 3)
    host.do("bot", seat=1)
    host.do("configure", game="deberts", players=2, options={"preset": "301"})
    assert (names(host), host.view["room"]["options"]["target"]) == (["Host", "Ivan"], 301)
    host.do("configure", clock=30)
    assert (host.view["room"]["clock"], host.view["room"]["options"]["target"]) == (30, 301)
    assert "from 1 to 2001" in host.refused("configure", options={"target": 0})["message"]


def test_rules_and_seats_freeze_at_the_first_deal(sqlite_server):
    host, other = sqlite_server.table(people=2)
    for socket, command in [(host, {"type": "configure", "clock": 9}), (other, {"type": "stand"})]:
        assert "A match is being played" in socket.refused(**command)["message"]


def test_a_new_link_reaches_members_only(host):
    server, old = host.guest.server, host.code
    ivan, pest, watcher = arrive(host, "Ivan", 1), arrive(host, "Pest", 2), arrive(host, "Watcher")
    host.do("remove", user=pest.guest.id)
    new = host.do("relink")["room"]["code"]
    assert ivan.reach(host.seq).view["room"]["code"] == new != old
    for outsider in (pest, watcher):
        with pytest.raises(ConnectionClosed) as closed:
            outsider.reach(host.seq)
        assert closed.value.rcvd.code == 4404
        assert new not in str(outsider.frames) + outsider.guest.get("/api/rooms").text
    with pytest.raises(ConnectionClosed):
        server.connect(old, ivan.guest)
    assert [room["code"] for room in ivan.guest.get("/api/rooms").json()] == [new]
    assert server.connect(f"{new[:5].upper()}-{new[5:]}", ivan.guest).view["seat"] == 1


def test_hosting_is_handed_over_or_passes_by_itself(host):
    ivan = arrive(host, "Ivan", 1)
    assert host.do("host", user=ivan.guest.id)["room"]["host"] == ivan.guest.id
    ivan.close()
    host.until(lambda view: view["room"]["host"] == host.guest.id)


def test_a_room_outlasts_its_match_its_game_and_its_visitors(server):
    players = server.table(people=2, options={"target": 1})
    play_on(players)
    players[0].do("configure", game="deberts", players=2)
    server.hang_up()
    again = server.connect(players[0].code, players[1].guest).view
    assert (again["status"], again["seat"], again["room"]["game"]) == ("waiting", 1, "deberts")
    assert again["room"]["evening"]["matches"] == 1


def test_the_lobby_lists_public_rooms_with_a_free_seat(server):
    guest = server.guest()
    private, public = guest.open_room(), guest.open_room(public=True)
    full = guest.open_room(public=True, bots="easy")
    assert {private, public, full} & {room["code"] for room in guest.get("/api/lobby").json()} == {public}


def test_quick_play_seats_strangers_together_and_fills_up_with_bots(sqlite_server):
    first, second = sqlite_server.guest("A"), sqlite_server.guest("B")
    [code] = {
        guest.post("/api/rooms/quick", game="black-donka").json()["code"] for guest in (first, second, first)
    }
    socket, _ = (sqlite_server.connect(code, guest) for guest in (first, second))
    socket.until(lambda view: view["status"] == "playing")
    assert names(socket) == ["A", "B", "normal", "normal"]
