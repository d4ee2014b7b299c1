import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.support.operating import Operator, operator_link

pytestmark = pytest.mark.browser

LONG = "Костянтинопольський-Задунайський-Хамло"


@pytest.mark.sweep
def test_a_rude_watcher_is_reported_from_the_chat_banned_and_gone_from_the_page(sqlite_server, new_player):
    server = sqlite_server
    anna, rude, bore = server.guest("Anna"), server.guest(LONG), server.guest("Bore")
    code = anna.open_room()
    player = new_player(anna, (1440, 900)).open(f"{server.url}/r/{code}")
    for guest, text in ((rude, "<b>Idiots</b>"), (bore, "Hurry up")):
        socket = server.connect(code, guest)
        socket.do("chat", text=text)
        socket.close()
    chat = player.page.get_by_role("log", name="Chat")

    chat.get_by_role("button", name="Bore").click()
    player.tap("block").confirm()
    expect(chat).not_to_contain_text("Hurry up")
    chat.get_by_role("button", name=LONG).click()
    player.tap("report")
    player.page.get_by_label("What happened?").fill("Insults")
    player.control("send-report").dblclick()
    player.sees("Your report has gone")

    page = new_player().page
    page.goto(server.url + operator_link(server))
    page.get_by_role("button", name="I run this site").tap()
    page.get_by_role("link", name=re.compile("^Reports")).tap()
    report = page.locator(".case", has_text=LONG).filter(has_text="Reported by Anna")
    expect(report).to_contain_text("<b>Idiots</b>")
    report.get_by_role("link", name="Take action").tap()
    page.locator("#ban summary").tap()
    page.get_by_role("button", name="Ban").tap()
    expect(chat).not_to_contain_text("Idiots")


@pytest.mark.sweep
def test_the_operators_pages_fit_a_small_phone_and_are_accessible(sqlite_server, new_player):
    server, operator = sqlite_server, Operator(sqlite_server)
    rude = server.guest(LONG)
    socket = server.connect(rude.open_room(name=LONG), rude)
    socket.do("chat", text="Ф" * 200)
    operator.guest.post("/api/reports", user=rude.id, room=socket.code, text="Ш" * 200)
    operator.invite(LONG)
    page = new_player(operator.guest, SMALLEST, locale="uk").page
    for path in (
        "",
        "/people",
        f"/people/{rude.id}",
        "/tables",
        "/reports",
        "/invitations",
        "/health",
        "/log",
    ):
        page.goto(f"{server.url}/admin{path}")
        page.evaluate("() => document.querySelectorAll('main details').forEach(one => one.open = true)")
        assert_fits(page)
        if path in ("", "/reports", "/health"):
            assert_accessible(page)
