"""Changing the rules of a room that has other people. On the shared servers a host is away after 1 s."""

import time

import pytest

from tests.support.room_form import Form
from tests.support.server import Server


def host_after_a_while(server, code):
    time.sleep(2.5)
    return server.connect(code).view["room"]["host"]


def test_a_host_on_the_form_stays_host_and_can_save(server):
    host, friend = server.table("deberts", 2, start=False)
    form = Form(server, "deberts", host.guest, room=host.code)
    host.close()
    assert host_after_a_while(server, host.code) == host.guest.id
    assert form.send(option_target="301").status == 303
    friend.until(lambda view: view["room"]["options"]["target"] == 301)


@pytest.mark.sweep
@pytest.mark.parametrize(("method", "path"), [("GET", "/"), ("POST", "/parts/presence")])
def test_an_owner_on_the_catalogue_is_host_again_and_stays_so(sqlite_server, method, path):
    host, friend = sqlite_server.table("deberts", 2, start=False)
    host.close()
    friend.until(lambda view: view["room"]["host"] == friend.guest.id)
    answer = sqlite_server.http.request(method, f"{path}?room={host.code}", headers=host.guest.headers)
    assert answer.is_success
    assert host_after_a_while(sqlite_server, host.code) == host.guest.id


def test_only_a_host_is_present_on_the_catalogue_though_anybody_may_read_it(sqlite_server):
    host, friend = sqlite_server.table("deberts", 2, start=False)
    assert friend.guest.get("/", room=host.code).status_code == 200
    assert friend.guest.post(f"/parts/presence?room={host.code}").status_code == 403


def test_an_acting_host_changes_the_rules_but_not_who_may_join(sqlite_server):
    owner, friend = sqlite_server.table("deberts", 2, start=False)
    owner.close()
    friend.until(lambda view: view["room"]["host"] == friend.guest.id)
    form = Form(sqlite_server, "deberts", friend.guest, room=owner.code)
    assert "Only the room’s owner can change this" in form.page.text
    assert form.send(public="true", option_target="301").status in (403, 422)
    assert "owner" in form.part("refusal")
    room = form.room()
    assert (room["public"], room["options"]["target"]) == (False, 301)


EDITS = {"option.target": "301", "room_name": "Friday", "clock": "600/5", "total.1": "40", "preset": "klabor"}


def test_edits_outlive_a_loss_of_hosting(sqlite_server):
    host, friend = sqlite_server.table("deberts", 2, start=False)
    form = Form(sqlite_server, "deberts", host.guest, room=host.code)
    host.do("host", user=friend.guest.id)
    page = form.send(**EDITS)
    assert (page.status, form.part("refusal")) == (403, "Only the host can do that.")
    assert EDITS.items() <= page.fields.items()
    friend.do("host", user=host.guest.id)
    room = form.room()
    assert (room["name"], room["options"]["target"], room["totals"]) == ("Friday", 301, [0, 40])


def test_edits_outlive_the_start_of_a_match(sqlite_server):
    host, _ = sqlite_server.table("deberts", 2, start=False)
    form = Form(sqlite_server, "deberts", host.guest, room=host.code)
    host.do("start")
    for do in ("check", "save"):
        assert EDITS.items() <= form.send(do, **EDITS).fields.items()
        assert "A match is being played" in form.part("refusal")


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["tokens", "journal"])
def test_edits_outlive_a_database_that_does_not_answer(tmp_path, table):
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}") as server:
        host, _ = server.table("deberts", 2, start=False)
        form = Form(server, "deberts", host.guest, room=host.code)
        server.sql(f"ALTER TABLE {table} RENAME TO mislaid")
        page = form.send(**EDITS)
        assert (page.status, EDITS.items() <= page.fields.items()) == (503, True)
        assert "try again" in form.part("refusal")
        server.sql(f"ALTER TABLE mislaid RENAME TO {table}")
        assert form.room()["name"] == "Friday"


def test_a_form_opened_before_the_link_was_replaced_still_saves(sqlite_server):
    host, _ = sqlite_server.table("deberts", 2, start=False)
    form = Form(sqlite_server, "deberts", host.guest, room=host.code)
    code = host.do("relink")["room"]["code"]
    room = form.room(**EDITS)
    assert (room["code"], room["name"]) == (code, "Friday")


def test_a_rooms_id_gives_nobody_else_its_new_link(sqlite_server):
    host, friend = sqlite_server.table("deberts", 2, start=False)
    forms = [Form(sqlite_server, "deberts", host.guest, room=host.code) for _ in range(3)]
    host.do("remove", user=friend.guest.id)
    code = host.do("relink")["room"]["code"]
    for form, headers in zip(forms, [friend.guest.headers, sqlite_server.guest().headers, {}], strict=True):
        form.headers = headers
        page = form.send(**EDITS)
        assert page.status in (403, 404) and form.part("refusal")
        assert EDITS.items() <= page.fields.items()
        assert code not in page.html and "Player 0" not in page.html


def test_fewer_seats_are_saved_only_after_the_host_has_seen_who_loses_theirs(server):
    host, *_ = server.table("durak", 4, start=False, players=5)
    form = Form(server, "durak", host.guest, room=host.code)
    form.send("check", players="4")
    assert form.part("seat-warning") == ""  # only the bot goes

    assert form.send(players="2").status == 409
    assert form.part("seat-warning").startswith(
        "At a table for 2, these players lose their seats: Player 2, Player 3. Nothing has been saved yet."
    )
    assert len(server.connect(host.code).view["room"]["seats"]) == 5
    assert [seat["name"] for seat in form.room()["seats"]] == ["Player 0", "Player 1"]


def test_somebody_who_sat_down_after_the_warning_is_warned_of_too(sqlite_server):
    host, _, _ = sqlite_server.table("durak", 3, start=False, players=4)
    form = Form(sqlite_server, "durak", host.guest, room=host.code, players=2)
    assert form.part("seat-warning").endswith("this player loses their seat: Player 2.")
    host.do("clear", seat=3)
    sqlite_server.connect(host.code, sqlite_server.guest("<b>Late")).do("sit", seat=3)
    assert form.send().status == 409
    assert "Player 2, <b>Late." in form.part("seat-warning")


def test_a_smaller_game_keeps_as_many_seats_as_it_can_and_warns_at_once(sqlite_server):
    host, *_ = sqlite_server.table("durak", 5, start=False, players=5)
    form = Form(sqlite_server, "deberts", host.guest, room=host.code)
    assert form.part("seat-warning") == "At a table for 4, this player loses their seat: Player 4."
    assert len(form.room()["seats"]) == 4
