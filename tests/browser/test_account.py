import json
import re

import pytest
from playwright.sync_api import expect

from tests.accounts.visiting import PASSWORD, Device, play, seat, unused_login
from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.browser.players import Player

pytestmark = pytest.mark.browser

LONG_NAME = "Щ" * 40


def submit(page, form, **fields):
    form = page.locator(f'form[action^="/account/{form}"]')
    for name, value in fields.items():
        form.locator(f'[name="{name}"]').fill(value)
    form.get_by_role("button").first.tap()


@pytest.mark.sweep
def test_a_guest_makes_an_account_adds_a_device_takes_their_data_and_deletes_it(sqlite_server, new_page):
    guest, login = sqlite_server.guest("Оля"), unused_login()
    own, friend = play(sqlite_server, [guest, sqlite_server.guest("Тарас")])
    own.send("chat", text="Good game")
    friend.expect("chat")
    phone, tablet = Player(new_page()).sign_in(guest).page, new_page()

    phone.goto(f"{sqlite_server.url}/account")
    submit(phone, "register", login=login, password=PASSWORD)
    expect(phone.get_by_role("status")).to_contain_text("Your account is ready")

    phone.get_by_text("Add another device").tap()
    submit(phone, "link")
    expect(phone.get_by_role("img", name="QR code")).to_be_visible()
    phone.get_by_role("button", name="Copy").tap()
    expect(phone.locator(".toast")).to_contain_text("opied")
    tablet.goto(phone.get_by_role("textbox").input_value())
    tablet.get_by_role("button", name="Sign in").tap()
    expect(tablet.locator(".nameplate")).to_contain_text(login)
    assert "kozyr" not in tablet.evaluate("() => document.cookie")

    tablet.get_by_text("Download your data").tap()
    with tablet.expect_download() as download:
        tablet.get_by_role("link", name="Download").tap()
    assert [match["id"] for match in json.loads(download.value.path().read_bytes())["matches"]] == [
        own.view["match"]
    ]

    watching = Player(new_page((1440, 900))).sign_in(friend.guest).open(f"{sqlite_server.url}/r/{own.code}")
    watching.sees("Оля")
    tablet.get_by_text("Delete your account").tap()
    tablet.get_by_role("checkbox").check()
    submit(tablet, "delete", password=PASSWORD)
    expect(tablet.get_by_role("status")).to_have_text("Your account is deleted.")
    watching.sees("Former player")
    expect(watching.page.locator("body")).not_to_contain_text("Оля", use_inner_text=True)
    for path in (f"/matches/{own.view['match']}", f"/r/{own.code}/history", f"/r/{own.code}/standings"):
        watching.page.goto(sqlite_server.url + path)
        watching.sees("Former player")
        assert "Оля" not in watching.page.content()


@pytest.mark.sweep
def test_a_guest_who_signs_in_at_a_table_comes_back_to_the_same_hand(sqlite_server, new_page):
    account, guest = Device(sqlite_server).register(), sqlite_server.guest()
    [socket] = seat(sqlite_server, [guest])
    player = Player(new_page()).sign_in(guest)
    page = player.page
    page.goto(f"{sqlite_server.url}/account?back=/r/{socket.code}")
    page.get_by_text("I already have an account").tap()
    submit(page, "sign-in", login=account.login, password="a wrong one")
    expect(page.get_by_role("alert")).to_be_focused()
    submit(page, "sign-in", password=PASSWORD)
    expect(page).to_have_url(re.compile(f"/r/{socket.code}$"))
    assert (player.reach(0).view["you"], player.hand) == (account.id, sorted(socket.hand))


@pytest.mark.sweep
def test_a_name_in_the_standings_breaks_only_between_its_words(sqlite_server, new_page):
    guests = [sqlite_server.guest(name) for name in ("Александра Константинопольская", "Вячеславович")]
    socket, _ = play(sqlite_server, guests)
    page = Player(new_page(SMALLEST, locale="ru")).sign_in(guests[0]).page
    page.goto(f"{sqlite_server.url}/r/{socket.code}/standings")
    lines = page.evaluate("""() => {
      const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
      const lines = [];
      while (texts.nextNode())
        for (const { index, 0: word } of texts.currentNode.data.matchAll(/Конст\\S+|Вячес\\S+/g)) {
          const range = new Range();
          range.setStart(texts.currentNode, index);
          range.setEnd(texts.currentNode, index + word.length);
          lines.push(new Set([...range.getClientRects()].map(({ top }) => top)).size);
        }
      return lines;
    }""")
    assert max(lines) == 1


@pytest.mark.sweep
def test_every_page_about_people_is_accessible_and_fits_a_small_phone(sqlite_server, new_page):
    guests = [sqlite_server.guest(name) for name in (LONG_NAME, "<b>Оля</b>", "مريم", "李")]
    socket, *_ = play(sqlite_server, guests, game="deberts", players=4, options={"target": 1}, public=True)
    play(sqlite_server, guests[:1])
    page = new_page(SMALLEST, locale="uk-UA")

    def check(path=None):
        if path:
            assert page.goto(sqlite_server.url + path).ok
        page.locator(".chores details").evaluate_all("rows => rows.forEach(row => { row.open = true; })")
        assert_fits(page)
        assert_accessible(page)

    check("/account")
    Player(page).sign_in(guests[0])
    check(Device(sqlite_server, guests[1]).link())
    for path in (
        f"/people/{guests[0].id}",
        "/leaderboard?game=deberts",
        f"/r/{socket.code}/standings",
        "/account",
    ):
        check(path)
    submit(page, "register", password=PASSWORD)
    expect(page.get_by_role("status")).to_be_visible()
    check()
    submit(page, "link")
    expect(page.locator("#link")).to_be_visible()
    check()
