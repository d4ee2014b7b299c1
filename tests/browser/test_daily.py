"""The daily deal, from the home page to the results."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.players import play_on as tap_on
from tests.support.clients import Guest, play_on
from tests.support.daily import forget_all, hurry
from tests.support.processes import eventually

pytestmark = pytest.mark.browser


@pytest.mark.sweep
def test_a_visitor_plays_with_one_tap_and_is_led_to_the_results(sqlite_server, new_player):
    server, player = sqlite_server, new_player()
    forget_all(server)
    page = player.page

    def without_pauses(route):
        hurry(server, (answer := route.fetch(max_redirects=0)).headers["location"].removeprefix("/r/"))
        route.fulfill(response=answer)

    page.route("**/daily", without_pauses, times=1)
    page.goto(server.url)
    player.press(page.locator("#daily").get_by_role("button", name="Deberts"))
    player.is_at("table").sees("The daily deal", "#bar").reach(0)
    tap_on([player], 2)

    page.goto(server.url)
    player.press(page.locator("#daily").get_by_role("link", name="Deberts Go on"))
    player.is_at("table")
    (token,) = (cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "kozyr")
    play_on([server.connect(page.url.rpartition("/")[2], Guest(server, "", "", token))])
    player.is_at("result")
    expect(player.control("rematch")).to_have_count(0)

    eventually(lambda: server.sql("SELECT id FROM dailies WHERE expert_due_at IS NULL"))
    server.sql("UPDATE dailies SET expert = '[]', expert_due_at = '2999-01-01 00:00:00.000000'")
    player.tap("daily").sees("Place 1 of 1", "#deberts").sees("The expert is still playing", "#deberts")
    server.sql("UPDATE dailies SET expert_due_at = '2020-01-01 00:00:00.000000'")
    expect(page.locator("[data-awaited]")).to_have_count(0)
    expect(page.locator("#deberts tfoot td").nth(1)).to_have_text(re.compile(r"^\d+$"))
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
