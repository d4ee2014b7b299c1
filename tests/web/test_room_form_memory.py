"""The form offers the rules that a room or a person last had for a game."""

import json

import pytest

from tests.support.room_form import Form


def target(form):
    return form.page.fields["option.target"]


def test_a_room_switched_back_to_a_game_is_offered_its_rules(server):
    host = server.guest()
    code = host.open_room("deberts", players=3, options={"preset": "klabor", "target": 301})
    Form(server, "durak", host, room=code).room(players="5")
    Form(server, "deberts", host).room(option_target="777")  # in another room
    form = Form(server, "deberts", host, room=code)
    assert "this room last had" in form.part("earlier-rules")
    room = form.room()
    assert (room["options"]["preset"], room["options"]["target"], len(room["seats"])) == ("klabor", 301, 3)


def test_a_rooms_earlier_size_is_not_offered_if_it_would_unseat_somebody(sqlite_server):
    host = sqlite_server.guest()
    code = host.open_room("deberts", players=2, options={"target": 301})
    Form(sqlite_server, "durak", host, room=code).room(players="3")
    for seat in (1, 2):
        sqlite_server.connect(code, sqlite_server.guest()).do("sit", seat=seat)
    form = Form(sqlite_server, "deberts", host, room=code)
    assert (target(form), form.page.fields["players"]) == ("301", "3")


def test_a_person_is_offered_their_last_rules_and_can_go_back_to_the_usual(server):
    me = server.guest()
    usual = Form(server, "deberts", me)
    assert usual.part("earlier-rules") == ""
    Form(server, "deberts", me).room(preset="klabor", players="3", option_target="301")
    form = Form(server, "deberts", me)
    assert "you chose last time" in form.part("earlier-rules")
    assert (form.page.fields["preset"], form.page.fields["players"], target(form)) == ("klabor", "3", "301")
    assert Form(server, "deberts", server.guest()).page.fields == usual.page.fields

    assert form.send("usual", room_name="Kept").fields == usual.page.fields | {"room_name": "Kept"}
    form.room()
    assert Form(server, "deberts", me).part("earlier-rules") == ""


def test_a_game_new_to_a_room_is_offered_the_hosts_last_rules_at_the_rooms_size(sqlite_server):
    me = sqlite_server.guest()
    Form(sqlite_server, "deberts", me).room(players="2", option_target="301")
    room = Form(sqlite_server, "deberts", me, room=me.open_room("durak", players=3)).room()
    assert (room["options"]["target"], len(room["seats"])) == (301, 3)


def test_the_address_wins_over_the_last_rules(sqlite_server):
    me = sqlite_server.guest()
    usual = Form(sqlite_server, "deberts", me)
    Form(sqlite_server, "deberts", me).room(players="2", option_deck="24", option_target="301")
    for query in ({"preset": usual.page.fields["preset"]}, {"option.obliged": "true"}, {"players": 3}):
        form = Form(sqlite_server, "deberts", me, **query)
        assert (target(form), form.part("earlier-rules"), form.part("refusal")) == (target(usual), "", "")
    assert target(Form(sqlite_server, "deberts", me, players=2)) == "301"


def test_one_tap_play_neither_uses_nor_replaces_the_last_rules(sqlite_server):
    me = sqlite_server.guest()
    usual = int(target(Form(sqlite_server, "deberts", me)))
    Form(sqlite_server, "deberts", me).room(option_target="301")
    taps = [("/games/deberts/play", {}), ("/games/deberts/play", {"preset": "kharkov"})]
    for path, data in (*taps, ("/quick", {"game": "deberts"})):
        code = sqlite_server.http.post(path, data=data, headers=me.headers).headers["location"][3:]
        assert sqlite_server.connect(code, me).view["room"]["options"]["target"] == usual
        assert target(Form(sqlite_server, "deberts", me)) == "301"


@pytest.mark.parametrize(
    ("players", "stale"),
    [(2, {"gone": True}), (2, {"preset": "gone"}), (2, {"deck": 99}), (17, {}), (3, {"deck": 24})],
)
def test_last_rules_that_are_no_longer_valid_are_offered_as_far_as_they_go(sqlite_server, players, stale):
    me = sqlite_server.guest()
    Form(sqlite_server, "deberts", me).room(option_target="301")
    sqlite_server.sql(
        "UPDATE last_rules SET players = :players, options = :options WHERE user_id = :id",
        players=players,
        options=json.dumps({"target": 302, **stale}),
        id=me.id,
    )
    assert Form(sqlite_server, "deberts", me).room()["options"]["target"] == 302
