import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.accounts.passwords import login_key
from tests.accounts.visiting import (
    PASSWORD,
    Device,
    alert,
    close_code,
    figures,
    play,
    rows,
    seat,
    stored,
    unused_login,
)
from tests.support.clients import play_on
from tests.support.server import Server
from tests.support.services import redis_url


def test_a_guest_who_adds_a_password_is_the_same_person_on_another_device(server):
    guest = server.guest()
    [socket] = play(server, [guest])
    phone = Device(server, guest).register()
    laptop = Device(server).sign_in(phone.login.upper())
    assert (phone.id, laptop.id, laptop.matches()) == (guest.id, guest.id, [socket.view["match"]])
    [(hash,)] = server.sql("SELECT password_hash FROM users WHERE id = :id", id=guest.id)
    assert hash.startswith("$argon2id$")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Оля", "оЛЯ"),
        ("Straße", "STRASSE"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("Андрій", "Андріи\u0306"),
        ("Ｏｌｙａ", "olya"),
        ("Ol\u200bya  K", " olya k"),
    ],
)
def test_user_names_that_read_alike_are_one(one, other):
    assert login_key(one) == login_key(other) != login_key(f"{other}2")


def test_a_taken_user_name_is_refused_and_what_was_typed_is_kept_but_never_the_password(server):
    login = Device(server).register(f'<b>"{unused_login()}').login
    device = Device(server)
    answer = device.send("register", login=login.lower(), password="another secret")
    assert (answer.status_code, device.id) == (422, None)
    assert "taken" in alert(answer)
    assert f'value="&lt;b&gt;&#34;{login[4:].lower()}"' in answer.text
    assert "another secret" not in answer.text


def test_an_account_cannot_be_given_a_new_password_by_registering_again(server):
    device = Device(server).register()
    assert "already" in alert(device.send("register", login=unused_login(), password="taken over"))
    assert Device(server).sign_in(device.login).id == device.id


def test_a_wrong_password_and_an_unknown_name_get_the_same_answer(server):
    login, device = Device(server).register().login, Device(server)
    answers = [device.send("sign-in", login=name, password="wrong guess") for name in (login, "nobody", "")]
    assert {(answer.status_code, alert(answer)) for answer in answers} == {
        (422, "The user name or the password is wrong.")
    }
    assert device.token is None


@pytest.mark.parametrize("login", ["", " ", "a\0b", "x" * 41, "\u200b"])
def test_a_user_name_that_cannot_be_is_refused_in_words(server, login):
    for form in ("register", "sign-in"):
        answer = Device(server).send(form, login=login, password=PASSWORD)
        assert (answer.status_code, bool(alert(answer))) == (422, True)


@pytest.mark.parametrize("password", ["", "seven 7", "x" * 201])
def test_a_password_has_8_to_200_characters(sqlite_server, password):
    answer = Device(sqlite_server).send("register", login=unused_login(), password=password)
    assert alert(answer) == "A password holds 8 to 200 characters."


def test_signing_in_merges_the_guests_matches_rooms_chat_and_figures(server):
    account, guest = Device(server).register(), server.guest("Гість")
    [earlier], [later] = play(server, [account.guest]), play(server, [guest])
    later.send("chat", text="hello")
    later.expect("chat")
    phone = Device(server, guest).sign_in(account.login)

    assert close_code(later) == 4401
    assert (phone.id, Device(server, guest).id) == (account.id, None)
    assert phone.matches() == [later.view["match"], earlier.view["match"]]
    assert figures(phone.get(f"/people/{guest.id}"), "black-donka")["Matches"] == "2"
    assert [account.login in row for row in rows(phone.get(f"/r/{later.code}/standings"), "people")] == [True]
    back = server.connect(later.code, phone.guest)
    assert (back.view["seat"], back.view["room"]["host"]) == (0, account.id)
    assert [(line["user"], line["name"]) for line in back.view["chat"]] == [(account.id, account.login)]


def test_a_guest_who_signs_in_during_a_match_keeps_the_seat_and_the_match_counts_once(server):
    account, guest = Device(server).register(), server.guest()
    sockets = seat(server, [guest, *(server.guest() for _ in range(3))], public=True)
    play_on(sockets, 9)
    hand = sockets[0].hand
    phone = Device(server, guest).sign_in(account.login)
    sockets[0] = server.connect(sockets[0].code, phone.guest)
    assert (sockets[0].view["seat"], sockets[0].hand) == (0, hand)
    play_on(sockets)

    assert phone.matches() == [sockets[0].view["match"]]
    assert {holder["user"] for holder in stored(sockets[0])["seats"][0]} == {account.id}
    assert figures(phone.get(f"/people/{account.id}"), "black-donka")["Matches"] == "1"
    assert server.sql("SELECT matches FROM ratings WHERE user_id = :id", id=account.id) == [(1,)]


def test_a_match_begun_while_a_room_still_names_the_guest_is_the_accounts(server):
    account, guest = Device(server).register(), server.guest()
    host, _ = play(server, [server.guest(), guest])
    phone = Device(server, guest).sign_in(account.login)
    host.do("rematch")
    assert phone.matches()[0] == host.view["match"]


@pytest.mark.parametrize(("back", "goes_to"), [("/r/abc?x=1", "/r/abc?x=1"), ("//elsewhere.example", "/")])
def test_one_who_came_from_an_invitation_is_sent_back_to_it_but_never_off_the_site(
    sqlite_server, back, goes_to
):
    http = sqlite_server.http
    action = re.search(
        r'action="(/account/register[^"]*)"', http.get("/account", params={"back": back}).text
    )[1]
    assert action in http.post(action, data={"login": "", "password": PASSWORD}).text
    assert (
        http.post(action, data={"login": unused_login(), "password": PASSWORD}).headers["location"] == goes_to
    )


def test_signing_in_over_another_account_merges_nothing(server):
    first, second = Device(server).register(), Device(server).register()
    was, old_token = first.id, first.guest
    assert first.sign_in(second.login).id == second.id
    assert Device(server, old_token).id is None
    assert Device(server).sign_in(first.login).id == was


def test_a_link_survives_a_preview_and_then_works_for_one_device_of_several(server):
    phone = Device(server, server.guest())
    link = phone.link()
    preview = Device(server)
    assert (preview.get(link).status_code, preview.token) == (200, None)
    rivals = [Device(server) for _ in range(4)]
    with ThreadPoolExecutor() as threads:
        answers = list(threads.map(lambda device: device.request("POST", link).status_code, rivals))
    assert sorted(answers) == [200, 404, 404, 404]
    assert [device.id for device in rivals if device.token] == [phone.id]
    assert preview.get(link).status_code == 404


def test_a_link_dies_with_age_with_a_newer_link_and_with_signing_out_everywhere(server):
    phone = Device(server, server.guest())

    def is_dead(link):
        return Device(server).request("POST", link).status_code == 404

    replaced, aged = phone.link(), phone.link()
    assert is_dead(replaced)
    server.sql("UPDATE links SET expires_at = '2020-01-01 00:00:00' WHERE user_id = :id", id=phone.id)
    assert is_dead(aged)
    withdrawn = phone.link()
    phone.do("sign-out-everywhere")
    assert is_dead(withdrawn)


def test_a_guest_merged_into_a_guest_follows_that_one_into_an_account(server):
    first, second, account = server.guest(), server.guest(), Device(server).register()
    [socket] = seat(server, [first])
    device = Device(server, first)
    link = Device(server, second).link()
    assert "will move to that account" in device.get(link).text
    device.request("POST", link)
    device.sign_in(account.login)
    assert server.connect(socket.code, account.guest).view["seat"] == 0


@pytest.mark.parametrize(
    "form",
    [
        "register",
        "sign-in",
        "rename",
        "change",
        "link",
        "link/x",
        "sign-out",
        "sign-out-everywhere",
        "delete",
    ],
)
def test_a_form_sent_from_another_site_does_nothing(sqlite_server, form):
    guest = sqlite_server.guest()
    device = Device(sqlite_server, guest)
    fields = {"login": unused_login(), "password": PASSWORD, "name": "Changed", "sure": "on"}
    for headers in ({"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "cross-site"}):
        assert device.request("POST", f"/account/{form}", headers, data=fields).status_code == 403
    assert (device.token, device.id) == (guest.token, guest.id)


def test_under_https_the_cookie_is_secure_and_guesses_are_throttled(tmp_path):
    settings = {"no_rate_limits": False, "public_url": "https://cards.example"}
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", **settings) as server:
        cookie = server.http.post("/account/register", data={"login": "Оля", "password": PASSWORD})
        assert {"HttpOnly", "SameSite=lax", "Secure"} <= set(cookie.headers["set-cookie"].split("; "))

        def attempt(login, password="wrong guess"):
            return Device(server).send("sign-in", login=login, password=password)

        assert [attempt(login).status_code for login in ["оля", "ОЛЯ"] * 5] == [422] * 10
        locked = attempt("Оля", PASSWORD)
        assert (locked.status_code, "for this name" in alert(locked)) == (429, True)
        assert int(locked.headers["retry-after"]) > 0
        assert [attempt(f"name {number}").status_code for number in range(29)] == [422] * 29
        assert "from this address" in alert(attempt("one more"))


@pytest.mark.parametrize("counted_in", ["memory", pytest.param("redis", marks=pytest.mark.sweep)])
def test_only_wrong_passwords_lock_a_name(tmp_path, counted_in):
    settings = {"redis": redis_url()} if counted_in == "redis" else {}
    with Server(f"sqlite:///{tmp_path / 'kozyr.db'}", no_rate_limits=False, **settings) as server:
        owner = Device(server).register()

        def attempt(password):
            return Device(server).send("sign-in", login=owner.login, password=password).status_code

        assert [attempt("wrong guess") for _ in range(9)] == [422] * 9
        assert [attempt(PASSWORD) for _ in range(3)] == [200] * 3
        assert "8 to 200" in alert(owner.send("change", old=PASSWORD, password="short"))
        owner.do("change", old=PASSWORD, password=PASSWORD)
        assert [attempt("wrong guess"), attempt(PASSWORD)] == [422, 429]
