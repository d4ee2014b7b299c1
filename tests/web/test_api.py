import pytest
from websockets.exceptions import InvalidStatus

from app.games import all_games
from tests.support.clients import play_on


def test_a_token_is_stored_only_as_its_hash(server):
    guest = server.guest()
    [(stored,)] = server.sql("SELECT hash FROM tokens WHERE user_id = :id", id=guest.id)
    assert guest.token not in stored
    assert guest.get("/api/matches").json() == {"items": [], "next": None}
    assert server.http.get("/api/matches", headers={"Authorization": f"Bearer {stored}"}).status_code == 401


def test_a_browser_gets_a_cookie_that_a_second_guest_does_not_replace(sqlite_server):
    first = sqlite_server.http.post("/api/guests", json={"name": "Оля"})
    cookie = first.headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie
    jar = {"Cookie": cookie.partition(";")[0]}
    assert sqlite_server.http.get("/api/matches", headers=jar).status_code == 200
    assert "set-cookie" not in sqlite_server.http.post("/api/guests", json={"name": "B"}, headers=jar).headers


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        (b'{"name": ""}', "1 to 40"),
        (b'{"name": "\\u200b"}', "1 to 40"),
        (b'{"name": "\\u3164"}', "must be visible"),
        (b'{"name": " \\u2800 "}', "must be visible"),
        (b'{"name": "%s"}' % (b"x" * 41), "1 to 40"),
        (b'{"name": "a\\u0000"}', "control character"),
        (b'{"name": "\\ud800"}', "name|control character"),
        (b'{"name": 5}', "name"),
        (b"{}", "“name” is missing"),
        (b"[", "JSON"),
        (b"\xff", "JSON"),
    ],
)
def test_a_bad_name_is_refused_in_words(sqlite_server, body, detail):
    answer = sqlite_server.http.post(
        "/api/guests", content=body, headers={"Content-Type": "application/json"}
    )
    assert answer.is_client_error
    assert any(words in answer.json()["detail"] for words in detail.split("|"))


@pytest.mark.parametrize(
    ("rules", "detail"),
    [
        ({"game": "chess"}, "no game called “chess”"),
        ({"game": ""}, "no game called"),
        ({"game": "black-donka", "players": 3}, "can be 4"),
        ({"game": "black-donka", "options": {"goal": 5}}, "no option “goal”"),
        ({"game": "black-donka", "options": {"target": True}}, "from 1 to 1001"),
        ({"game": "black-donka", "options": {"preset": "x"}}, '"classic", "hearts"'),
        ({"game": "black-donka", "totals": [1]}, "each of the 4 seats"),
        ({"game": "black-donka", "clock": 0}, "“clock”"),
        ({"game": "goat", "bank": 60}, "“bank” is not right"),
        ({"game": "goat", "bank": {"increment": 5}}, "“bank.seconds” is missing"),
        ({"game": "goat", "bank": {"seconds": 60, "increment": -1}}, "“bank.increment” is not right"),
        ({"game": "goat", "bank": {"seconds": 60}, "clock": 30}, "bank"),
        ({"game": "goat", "name": 5}, "“name” is not right"),
        ({"game": "goat", "name": "x" * 61}, "A room’s name holds 1 to 60"),
        ({"game": "goat", "name": "\u2800"}, "must be visible"),
        ({"game": "deberts", "players": 3, "options": {"deck": 24}}, "two"),
    ],
)
def test_a_bad_room_is_refused_in_words_and_not_made(sqlite_server, rules, detail):
    guest = sqlite_server.guest()
    for path in ("/api/rooms", "/api/rooms/check"):
        answer = guest.post(path, **rules)
        assert (answer.status_code, detail in answer.json()["detail"]) == (422, True), answer.text
    assert guest.get("/api/rooms").json() == []


def test_a_preset_that_needs_two_seats_gets_them(sqlite_server):
    answer = sqlite_server.guest().post("/api/rooms/check", game="deberts", options={"preset": "with-fifty"})
    assert answer.json()["players"] == 2


def test_games_are_listed_with_presets_and_a_schema(sqlite_server):
    games = {game["id"]: game for game in sqlite_server.http.get("/api/games").json()}
    assert games.keys() == all_games().keys()
    deberts = games["deberts"]
    assert deberts["players"] == [2, 3, 4]
    assert {preset["id"]: preset["players"] for preset in deberts["presets"]}["with-fifty"] == [2]
    assert deberts["options"]["properties"]["target"]["maximum"] == 2001


def test_a_private_match_is_only_for_those_who_had_a_seat(server):
    players = server.table(people=1, options={"target": 1})
    watcher = server.connect(players[0].code, server.guest("Watcher"))
    play_on(players)
    for path in (f"/api/matches/{players[0].view['match']}{tail}" for tail in ("", "/record")):
        assert players[0].guest.get(path).status_code == 200
        assert watcher.guest.get(path).status_code == server.http.get(path).status_code == 404


def test_history_is_paged_newest_first(server):
    guest = server.guest()
    for target in range(1, 24):
        guest.open_room(options={"target": target}, bots="easy")
    first = guest.get("/api/matches").json()
    second = guest.get("/api/matches", after=first["next"]).json()
    assert [item["options"]["target"] for item in first["items"] + second["items"]] == list(range(23, 0, -1))
    assert second["next"] is None
    assert guest.get("/api/matches", after="nonsense").status_code == 422


@pytest.mark.parametrize("origin", ["https://evil.example", "http://127.0.0.1:1", "null"])
def test_another_site_can_neither_post_nor_connect(sqlite_server, origin):
    guest = sqlite_server.guest()
    code = guest.open_room()
    assert (
        sqlite_server.http.post("/api/guests", json={"name": "x"}, headers={"Origin": origin}).status_code
        == 403
    )
    with pytest.raises(InvalidStatus):
        sqlite_server.connect(code, guest, origin=origin)
    assert sqlite_server.connect(code, guest, origin=sqlite_server.url).view["seat"] == 0


def test_every_answer_carries_the_content_security_policy(sqlite_server):
    for path in ("/healthz", "/no-such-page", "/texts/uk.json"):
        assert "default-src 'self'" in sqlite_server.http.get(path).headers["content-security-policy"]


@pytest.mark.parametrize(
    ("host", "sockets"),
    [
        ("Cards.example.org", "ws://cards.example.org wss://cards.example.org"),
        ("192.168.1.5:8000", "ws://192.168.1.5:8000 wss://192.168.1.5:8000"),
        ("[::1]:8000", "ws: wss:"),
        ("a; script-src *", "ws: wss:"),
    ],
)
def test_the_policy_names_the_sites_own_websocket_for_old_safari(sqlite_server, host, sockets):
    policy = sqlite_server.http.get("/healthz", headers={"Host": host}).headers["content-security-policy"]
    assert policy.endswith(f"; connect-src 'self' {sockets}")
