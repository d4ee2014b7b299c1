"""What counts as the same form, and what becomes of a cookie that never arrived."""

import copy

import pytest

from tests.accounts.visiting import PASSWORD, Device, alert, play
from tests.forms.cases import Site, filled, on_account_page, sign_out_everywhere
from tests.support.pages import Page


@pytest.fixture
def site(server):
    return Site(server)


def tap(form):
    return form.device.request("POST", form.action, data=form.fields)


def tap_and_lose_the_answer(form):
    return form.device.server.http.post(form.action, data=form.fields, headers=form.device.cookies)


def test_a_guest_who_never_sees_the_answer_to_signing_out_the_others_is_still_themselves(site):
    form = sign_out_everywhere(site)
    phone, id = form.device, form.device.id
    with_the_token = Device(site.server, phone.guest)
    with_both_cookies = copy.copy(phone)
    phone.get("/")
    phone.get("/account")
    at_the_last_moment = copy.copy(phone)

    tap_and_lose_the_answer(form)
    assert (with_the_token.id, with_both_cookies.id) == (None, None)
    site.server.http.get("/history", headers=phone.cookies)  # and that answer is lost as well
    assert phone.id == id
    assert phone.get("/api/matches").status_code == 200
    phone.get("/history")
    assert at_the_last_moment.id is None


def test_a_device_link_whose_answer_is_lost_signs_in_with_the_guests_matches(site):
    account, guest = site.account(), site.server.guest()
    [player] = play(site.server, [guest])
    form = filled(Device(site.server, guest), account.link())
    tap_and_lose_the_answer(form)
    assert f"/matches/{player.view['match']}" in Page(form.device.get("/history")).links
    assert form.device.id == account.id


def test_a_newcomer_who_taps_two_games_is_one_guest(site):
    form = filled(site.stranger(), "/", "/games/durak/play")
    first = tap_and_lose_the_answer(form)
    tap(form._replace(action="/games/deberts/play"))
    assert form.device.token == first.cookies["kozyr"]


@pytest.mark.parametrize("key", ["kept", "unknown"])
def test_a_form_from_a_page_shown_again_is_meant_again(site, key):
    device, rooms = site.guest(), set()
    for _ in range(2):
        form = filled(device, "/", "/games/durak/play")
        rooms.add(tap(form if key == "kept" else form._replace(fields={})).url.path)
    assert len(rooms) == 2


def test_only_the_last_form_from_a_page_is_a_repeat(site):
    form = on_account_page(site.guest(), "rename")
    for name in ("Таня", "Маня", "Таня"):
        assert name in tap(form._replace(fields=form.fields | {"name": name})).text


def test_a_refused_form_is_judged_again(site):
    holder = site.account()
    form = on_account_page(site.guest(), "register", login=holder.login, password=PASSWORD)
    assert "taken" in alert(tap(form))
    holder.do("delete", sure="on", password=PASSWORD)
    assert tap(form).status_code == 200


def test_an_old_answer_is_not_given_to_whoever_has_the_browser_next(site):
    account = site.account()
    form = on_account_page(site.stranger(), "sign-in", login=account.login, password=PASSWORD)
    for _ in range(2):
        tap(form)
        assert form.device.id == account.id
        form.device.do("sign-out")

    form = filled(form.device, account.link())
    tap(form)
    form.device.token = site.server.guest().token
    next_person = form.device.id
    assert (tap(form).status_code, form.device.id) == (404, next_person)


def test_a_form_whose_process_died_is_taken_over(site):
    form = filled(site.guest(), "/", "/games/durak/play")
    lost = tap_and_lose_the_answer(form)
    site.server.sql("UPDATE receipts SET answer = NULL, expires_at = '2020-01-01 00:00:00'")
    assert tap(form).url.path not in ("/", lost.headers["location"])


def test_a_form_with_a_file_field_is_known_whatever_its_boundary(site):
    form = filled(site.guest(), "/", "/games/durak/play")
    options = {"data": form.fields, "files": {"file": b""}, "headers": form.device.cookies}
    first, second = (site.server.http.post(form.action, **options) for _ in range(2))
    assert first.request.headers["content-type"] != second.request.headers["content-type"]
    assert first.headers["location"] == second.headers["location"]


def test_the_database_holds_no_token_in_the_clear(site):
    token = tap_and_lose_the_answer(sign_out_everywhere(site)).cookies["kozyr"].encode()
    for kept in ("answer FROM receipts WHERE answer IS NOT NULL", "token FROM handovers"):
        stored = [bytes(value) for (value,) in site.server.sql(f"SELECT {kept}")]
        assert stored and not any(token in value for value in stored)


def test_a_program_that_repeats_its_key_is_served_once_and_shares_it_with_nobody(site):
    def post(path, key, headers, **body):
        return site.server.http.post(path, json=body, headers=headers | {"Idempotency-Key": key}).json()

    ann, bob = site.server.guest(), site.server.guest()
    senders = [(ann, "1"), (ann, "1"), (ann, "2"), (bob, "1")]
    codes = [post("/api/rooms", key, guest.headers, game="durak")["code"] for guest, key in senders]
    assert codes[0] == codes[1] and len(set(codes)) == 3
    assert len({post("/api/guests", "1", {}, name="Ann")["token"] for _ in range(2)}) == 2
