import re
import secrets

import pytest
from websockets.exceptions import ConnectionClosed

from tests.accounts.visiting import PASSWORD, Device, alert, close_code, level, play, seat, stored
from tests.forms.cases import with_its_own_fields
from tests.support.operating import CLAIM, Operator, kozyr, operator_link
from tests.support.server import Server

PAGES = [
    "/admin",
    *(f"/admin/{page}" for page in ("people", "tables", "reports", "invitations", "health", "log")),
]
RUDE = "<b>Хам</b>"


def unused(name):
    return f"{name} {secrets.token_hex(3)}"


def test_only_the_first_start_prints_a_link_and_it_works_once(tmp_path):
    def printed(server):
        server.process.terminate()
        return server.process.stdout.read()

    with Server(f"sqlite:///{tmp_path}/site.db") as server:
        link = re.search(CLAIM, printed(server))[0]
        server.stop()
        server.start()
        first, second = Device(server), Device(server)
        # Looking does not use it up.
        forms = [with_its_own_fields(device, link).fields for device in (first, second)]

        assert alert(first.request("POST", link, data=forms[0] | {"name": " "}))
        first.request("POST", link, data=forms[0])
        lost, first.token = first.id, None  # a second tap drops the first answer
        assert first.request("POST", link, data=forms[0]).url.path == "/admin"
        assert first.id == lost

        for form in (forms[1], {"name": "Eve"}):
            assert second.request("POST", link, data=form).status_code == 404
        assert second.get("/admin").status_code == 403
        assert "/admin" not in printed(server)


def test_a_link_is_at_the_servers_own_address_and_expires(sqlite_server):
    assert f"{sqlite_server.url}/admin/claim/" in kozyr(sqlite_server, "admin").stdout
    link = operator_link(sqlite_server)
    sqlite_server.sql("UPDATE operator_links SET expires_at = '2020-01-01 00:00:00'")
    assert Device(sqlite_server).request("POST", link, data={"name": "Eve"}).status_code == 404


def test_every_page_and_act_is_for_operators_alone(sqlite_server):
    server, victim = sqlite_server, sqlite_server.guest()
    pages = [*PAGES, f"/admin/people/{victim.id}"]
    forms = [
        "/admin/settings",
        "/admin/invitations",
        "/admin/tables/1/close",
        "/admin/reports/1/close",
        pages[-1],
    ]
    for device in (Device(server), Device(server, server.guest())):
        assert {device.get(page).status_code for page in pages} == {403}
        assert {device.request("POST", form, data={"do": "ban"}).status_code for form in forms} == {403}

    operator = Operator(server)
    for language in ("en", "ru", "uk"):
        for page in pages:
            operator.read(f"{page}?lang={language}")


def test_a_ban_takes_the_name_and_the_chat_off_an_open_table_until_it_is_lifted(server):
    operator, name = Operator(server), unused(RUDE)
    anna, rude = seat(server, [server.guest("Anna"), server.guest(name)])
    anna.do("chat", text="Good evening")
    rude.do("chat", text="Something rude")

    operator.act(rude.guest.id, "ban")
    operator.act(rude.guest.id, "ban")
    assert close_code(rude) == 4401
    assert anna.expect("chat-removed")["user"] == rude.guest.id
    anna.until(lambda view: not view["room"]["seats"][1]["name"])
    newcomer = server.connect(anna.code).frames[0]
    assert [line["text"] for line in newcomer["chat"]] == ["Good evening"]
    assert name not in str(newcomer)

    operator.act(rude.guest.id, "lift")
    anna.until(lambda view: view["room"]["seats"][1]["name"] == name)
    assert len(server.connect(anna.code, rude.guest).frames[0]["chat"]) == 2
    page = operator.read(f"/admin/people/{rude.guest.id}")
    assert (page.text.count(f"Ban: {name}"), page.text.count(f"Ban lifted: {name}")) == (1, 1)


def test_a_rename_and_removed_chat_reach_an_open_table_and_the_log(server):
    operator = Operator(server)
    anna, rude = seat(server, [server.guest("Anna"), server.guest(RUDE)])
    rude.do("chat", text="Something rude")

    assert alert(operator.post(f"/admin/people/{rude.guest.id}", do="rename", name="\u2800"))
    operator.act(rude.guest.id, "rename", name="Boris")
    anna.until(lambda view: view["room"]["seats"][1]["name"] == "Boris")
    operator.act(rude.guest.id, "remove-chat")
    assert anna.expect("chat-removed")["user"] == rude.guest.id
    assert server.connect(anna.code).frames[0]["chat"] == []
    log = operator.read("/admin/log").text
    assert f"{RUDE} → Boris" in log
    assert "Messages removed: Boris" in log


def test_a_reset_password_is_shown_once_and_never_to_an_opponent(sqlite_server):
    server = sqlite_server
    operator, person = Operator(server), Device(server, server.guest()).register()
    id = person.id
    table = seat(server, [operator.guest, person.guest])
    assert "cards" in alert(operator.post(f"/admin/people/{id}", do="reset-password"))
    assert "guest" in alert(operator.post(f"/admin/people/{server.guest().id}", do="reset-password"))

    table[0].do("resign")
    table[1].do("resign")
    password = re.search(r'id="password">(.+?)<', operator.act(id, "reset-password").text)[1]
    assert person.id is None
    assert person.send("sign-in", login=person.login, password=PASSWORD).status_code == 422
    assert person.sign_in(person.login, password).id == id
    assert password not in operator.read("/admin/log").html + operator.read(f"/admin/people/{id}").html


def test_operators_name_each_other_and_the_last_one_stays(sqlite_server):
    server = sqlite_server
    server.sql("UPDATE users SET operator_since = NULL")
    first, second = Operator(server), Device(server, server.guest())
    assert "only operator" in alert(first.post(f"/admin/people/{first.id}", do="dismiss"))
    first.act(second.id, "appoint")
    assert "cannot be banned" in alert(first.post(f"/admin/people/{second.id}", do="ban"))
    first.act(first.id, "dismiss")
    assert (first.get("/admin").status_code, second.get("/admin").status_code) == (403, 200)

    account = Device(server).register()
    second.sign_in(account.login)
    assert account.get("/admin").status_code == 200


def test_a_closed_table_ends_its_match_keeps_its_sheet_and_lets_nobody_in(server):
    operator = Operator(server)
    anna, boris = level(*seat(server, [server.guest("Anna"), server.guest("Boris")]))
    page = operator.read("/admin/tables")
    assert "Anna, Boris" in page.text
    assert anna.code not in page.html

    operator.close_table_of(anna.code)
    assert [close_code(socket) for socket in (anna, boris)] == [4404, 4404]
    assert stored(anna)["outcome"] == {"reason": "abandoned", "winners": []}
    assert anna.guest.get(f"/r/{anna.code}").status_code == 410
    assert anna.guest.get("/api/rooms").json() == []
    with pytest.raises(ConnectionClosed, match="closed"):
        server.connect(anna.code, anna.guest)


def test_a_report_shows_operators_the_chat_and_the_match_but_no_card_in_play(server):
    operator, name = Operator(server), unused("Boris")
    anna, boris = level(*seat(server, [server.guest("Anna"), server.guest(name)]))
    match = f"/matches/{anna.view['match']}"
    boris.do("chat", text=RUDE)
    assert operator.get(match).status_code == 404

    watcher = server.guest("Watcher")
    assert watcher.post("/api/reports", user=boris.guest.id, room=anna.code).status_code == 204
    assert operator.get(match).status_code == 404
    for _ in range(2):
        sent = anna.guest.post("/api/reports", user=boris.guest.id, room=anna.code, text="<i>Insults</i>")
        assert sent.status_code == 204
    operator.act(boris.guest.id, "remove-chat")
    page = operator.read("/admin/reports")
    assert page.text.count("<i>Insults</i>") == 1
    assert RUDE in page.text
    assert match in page.links

    assert operator.get(f"/api{match}/record").status_code == 409
    seen = "".join(operator.get(path).text for path in (match, f"{match}/replay", f"/api{match}"))
    assert name in seen
    assert not [card for card in (*anna.hand, *boris.hand) if f'"{card}"' in seen]
    assert anna.code not in seen

    for form in page.values("action"):
        operator.post(form)
    assert "open report" not in operator.read(f"/admin/people/{boris.guest.id}").text


def test_a_deleted_account_leaves_nothing_in_reports_or_the_log(server):
    operator, name = Operator(server), unused("Vera")
    anna, boris, vera = play(server, [server.guest("Anna"), server.guest("Boris"), server.guest(name)])
    vera.do("chat", text=f"I am {name}")
    anna.guest.post("/api/reports", user=boris.guest.id, room=anna.code)
    anna.guest.post("/api/reports", user=vera.guest.id, text=f"About {name}")
    operator.act(vera.guest.id, "rename", name=f"{name}!")
    Device(server, vera.guest).do("delete", sure="on")
    assert name not in operator.read("/admin/reports").text + operator.read("/admin/log").text


def test_people_are_found_by_name_in_any_case_on_the_page_and_the_command_line(server):
    surname = f"Шевченко-{secrets.token_hex(3)}"
    olya, twin, ivan = (server.guest(f"{name} {surname}") for name in ("Оля", "Оля", "Іван"))
    found = Operator(server).read(f"/admin/people?q=ОЛЯ {surname.lower()}").links
    assert {link for link in found if link.startswith("/admin/people/")} == {
        f"/admin/people/{guest.id}" for guest in (olya, twin)
    }
    listed = kozyr(server, "users", surname.upper()).stdout.splitlines()[1:]
    assert [line.split()[0] for line in listed] == [ivan.id, twin.id, olya.id]
    assert kozyr(server, "users", "%").stdout == "Nobody.\n"

    refused = kozyr(server, "ban", olya.name)
    assert refused.exit_code == 1
    assert olya.id in refused.output and twin.id in refused.output
    assert kozyr(server, "ban", surname).exit_code == 1
    assert olya.get("/api/rooms").status_code == 200

    watcher = server.connect(ivan.open_room())
    assert "is banned" in kozyr(server, "ban", ivan.name.lower()).stdout
    assert ivan.get("/api/rooms").status_code == 401
    watcher.until(lambda view: not view["room"]["seats"][0]["name"])
    assert " banned " in kozyr(server, "users", ivan.id).stdout
