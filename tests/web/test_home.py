import pytest

from app.games import all_games
from app.texts import LANGUAGES
from tests.support.clients import Guest
from tests.support.pages import Page
from tests.support.server import Server


def tiles(server, **filters):
    return Page(server.http.get("/", params=filters)).values("data-game")


def new_guests_socket(server, answer):
    """The socket of a new guest, in the room to which they were sent."""
    assert answer.status_code == 303, answer.text
    guest = Guest(server, "", "", answer.cookies["kozyr"])
    return server.connect(answer.headers["location"].removeprefix("/r/"), guest)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_catalogue_has_every_game_with_the_flagships_first(sqlite_server, language):
    page = Page(sqlite_server.http.get(f"/?lang={language}"))
    assert page.unread() == []
    assert page.values("data-game")[:3] == ["deberts", "black-donka", "durak"]
    assert sorted(page.values("data-game")) == sorted(all_games())


def test_every_game_has_cards_of_its_own_on_its_tile():
    emblems = [game.emblem for game in all_games().values()]
    assert len(set(emblems)) == len(emblems)


def test_filters_narrow_the_catalogue_together(sqlite_server):
    assert set(tiles(sqlite_server, players=15)) == {"chukhny", "money-box", "witch"}
    assert set(tiles(sqlite_server, players=15, length="medium", q="old")) == {"witch"}
    assert not tiles(sqlite_server, players=15, length="short", q="old")
    assert "black-donka" in tiles(sqlite_server, length="long")
    assert "black-donka" not in tiles(sqlite_server, length="medium")
    assert set(tiles(sqlite_server, children="on")) == {
        id for id, game in all_games().items() if game.children
    }
    assert len(tiles(sqlite_server, players="9" * 5000, length="\0")) == len(all_games())


def test_a_preset_is_filtered_by_its_own_seats(sqlite_server):
    assert tiles(sqlite_server, q="partnership", players=4) == ["durak"]
    assert tiles(sqlite_server, q="partnership", players=3) == []


def test_a_search_that_finds_nothing_is_kept_as_typed(sqlite_server):
    page = Page(sqlite_server.http.get("/", params={"q": '"><b>chess'}))
    assert page.fields["q"] == '"><b>chess' and "No game fits" in page.text


def test_choosing_for_a_room_leads_to_that_rooms_form(sqlite_server):
    page = Page(sqlite_server.http.get("/?room=abcdefghjk&q=crocodile"))
    assert "/games/mau-mau/new?room=abcdefghjk&preset=crocodile" in page.links
    assert page.fields["room"] == "abcdefghjk"


def test_one_tap_makes_a_named_guest_and_starts_a_match_against_bots(server):
    view = new_guests_socket(
        server, server.http.post("/games/durak/play?lang=uk", data={"preset": "teams"})
    ).view
    me, *others = view["room"]["seats"]
    assert (view["status"], view["seat"], me["name"].split()[0]) == ("playing", 0, "Гість")
    assert [seat["bot"] for seat in others] == ["normal"] * 3


def test_somebody_known_plays_as_themselves(sqlite_server):
    guest = sqlite_server.guest()
    answer = sqlite_server.http.post("/games/nine/play", headers=guest.headers)
    assert "set-cookie" not in answer.headers
    assert [f"/r/{room['code']}" for room in guest.get("/api/rooms").json()] == [answer.headers["location"]]


def test_a_refused_tap_leaves_no_guest_behind(sqlite_server):
    before = sqlite_server.sql("SELECT count(*) FROM users")
    assert sqlite_server.http.post("/games/durak/play", data={"preset": "x"}).status_code == 422
    assert sqlite_server.http.post("/quick", data={"game": "chess"}).status_code == 404
    assert sqlite_server.sql("SELECT count(*) FROM users") == before


def test_quick_play_ends_in_a_match(sqlite_server):
    socket = new_guests_socket(sqlite_server, sqlite_server.http.post("/quick", data={"game": "goat"}))
    assert socket.until(lambda view: view["status"] == "playing").view["room"]["game"] == "goat"


def test_a_code_is_taken_as_it_was_heard_or_as_a_whole_link(sqlite_server):
    code = sqlite_server.guest().open_room()
    for typed in (f" {code[:5].upper()} - {code[5:]} ", f"https://cards.example/r/{code}/?lang=uk"):
        assert sqlite_server.http.get("/join", params={"code": typed}).headers["location"] == f"/r/{code}"


@pytest.mark.parametrize("typed", ["abcde-fghjk", "<b>код</b>", "\0"])
def test_a_wrong_code_is_shown_back_to_be_mended(sqlite_server, typed):
    page = Page(sqlite_server.http.get("/join", params={"code": typed}))
    assert (page.status, page.fields["code"]) == (404, typed)


def test_my_rooms_say_with_whom_and_a_match_in_play_comes_first(server):
    me, mover = sorted(server.table("deberts", 2, players=2), key=lambda socket: bool(socket.legal))
    later = me.guest.open_room("goat")
    page = Page(me.guest.get("/"))
    assert [link for link in page.links if link in (f"/r/{me.code}", f"/r/{later}")] == [
        f"/r/{me.code}",
        f"/r/{later}",
    ]
    assert f"Deberts · Moscow {mover.guest.name} ·" in page.text and "Nobody else yet" in page.text
    assert "Their turn" in page.text and "Your turn" not in page.text
    assert f"Your turn 1 Deberts · Moscow {me.guest.name} Move" in Page(mover.guest.get("/")).text
    assert me.code not in server.guest().get("/").text


def test_no_number_of_matches_against_bots_buries_a_match_with_friends(server):
    me, _ = server.table("deberts", 2)
    for _ in range(21):
        me.guest.open_room("janken", bots="easy")
    assert next(link for link in Page(me.guest.get("/")).links if link.startswith("/r/")) == f"/r/{me.code}"


def test_a_stored_name_that_draws_nothing_is_shown_as_a_placeholder(server):
    old = server.guest()
    server.sql("UPDATE users SET name = :name WHERE id = :id", name="\u3164", id=old.id)
    socket = server.connect(old.open_room("kings", public=True), old)
    assert socket.view["room"]["seats"][0]["name"] == "?"
    assert [room["host"] for room in old.get("/api/lobby").json() if room["code"] == socket.code] == ["?"]
    assert "You play as ?." in Page(old.get("/")).text


def test_the_lobby_lists_public_rooms_only(server):
    host = server.guest("<b>Оля</b>")
    public, private = host.open_room("kings", public=True), host.open_room("kings")
    server.connect(public, host)
    for path in ("/", "/parts/lobby"):
        page = Page(server.http.get(path))
        assert f"/r/{public}" in page.links and private not in page.html
        assert "<b>Оля</b> · 3 free seats" in page.text


def test_a_rooms_name_is_in_every_list_as_text(server):
    host, name = server.guest("Оля"), "<b>П’ятниця</b>"
    code, unnamed = host.open_room("kings", public=True, name=name), host.open_room("goat")
    server.connect(code, host)
    assert f"{name} Kings · Classic Оля · 3 free seats" in Page(server.http.get("/parts/lobby")).text
    assert f"{name} Kings · Classic Nobody else yet" in Page(host.get("/")).text
    assert {room["code"]: room["name"] for room in host.get("/api/rooms").json()} == {
        code: name,
        unnamed: None,
    }
    assert [room["name"] for room in host.get("/api/lobby").json() if room["code"] == code] == [name]


def test_a_removed_member_does_not_find_the_room_in_the_lobby(server):
    host, pest = server.table("deberts", 2, start=False, public=True)
    host.do("remove", user=pest.guest.id)
    code = host.do("relink")["room"]["code"]
    for path in ("/", "/parts/lobby", "/api/lobby"):
        assert code in server.guest().get(path).text
        assert code not in pest.guest.get(path).text


def test_quick_play_does_not_seat_somebody_where_they_were_removed(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", quick_play_seconds=600) as server:
        host, pest, other = (server.guest() for _ in range(3))

        def quick(guest):
            return server.connect(guest.post("/api/rooms/quick", game="kings").json()["code"], guest)

        table = quick(host)
        assert quick(pest).code == table.code
        table.do("remove", user=pest.id)
        assert quick(pest).code != table.code
        assert quick(other).code == table.code
