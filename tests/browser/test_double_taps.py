"""On a slow line, a second tap makes the browser drop the first answer, with its cookie."""

import pytest
from playwright.sync_api import expect

from tests.accounts.visiting import PASSWORD, Device, play, unused_login
from tests.browser.players import Player
from tests.faults.wire import Wire

pytestmark = [pytest.mark.browser, pytest.mark.sweep]

DELAY = 0.6
# Playwright would wait for the first tap's answer, so the page taps.
TWO_TAPS = "button => { button.click(); setTimeout(() => button.click(), 250); }"


class Phone:
    def __init__(self, page, wire, server):
        self.page, self.wire = page, wire
        [player] = play(server, [server.guest()])
        self.guest, self.match = player.guest, player.view["match"]
        Player(page).sign_in(self.guest)

    def open(self, path):
        self.page.goto(f"http://127.0.0.1:{self.wire.port}{path}")
        self.page.locator(".chores details").evaluate_all("rows => rows.forEach(row => { row.open = true; })")

    def tap_twice(self, label, form="form", **typed):
        for name, value in typed.items():
            self.page.locator(f'{form} [name="{name}"]').fill(value)
        button = self.page.locator(form).get_by_role("button", name=label, exact=True)
        before = self.wire.delayed
        with self.page.expect_event("load"):
            button.evaluate(TWO_TAPS)
        assert self.wire.delayed == before + 2

    def is_told(self, words):
        expect(self.page.get_by_role("status")).to_contain_text(words)
        self.open("/history")
        expect(self.page.locator(f'a[href="/matches/{self.match}"]')).to_be_visible()


@pytest.fixture
def phone(sqlite_server, new_page):
    with Wire(sqlite_server.port) as wire:
        wire.delay_at(b"POST /", DELAY)
        yield Phone(new_page(), wire, sqlite_server)


def test_the_account_page_keeps_a_persons_history(phone):
    phone.open("/account")
    phone.tap_twice("On all other devices")
    phone.is_told("Your other devices are signed out")
    phone.open("/account")
    phone.tap_twice("Create an account", "[action$=register]", login=unused_login(), password=PASSWORD)
    phone.is_told("Your account is ready")
    phone.open("/account")
    phone.tap_twice("Save", "[action$=change]", old=PASSWORD, password="another horse")
    phone.is_told("Your password is changed")


def test_a_device_link_signs_in(phone, sqlite_server):
    account = Device(sqlite_server).register()
    phone.open(account.link())
    phone.tap_twice("Sign in")
    phone.is_told("has come with you")
    assert account.matches() == [phone.match]


def test_a_deal_is_played_again_once(phone):
    phone.open(f"/matches/{phone.match}/replay")
    expect(phone.page.locator(".felt[data-settled]")).to_be_visible()
    phone.page.get_by_role("button", name="Score sheet and moves").tap()
    phone.tap_twice("Play this deal again")
    Player(phone.page).reach(0)
    assert len(phone.guest.get("/api/matches").json()["items"]) == 2
