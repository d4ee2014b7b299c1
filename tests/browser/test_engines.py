"""What must work in every browser that a friend may bring, and what one that is too old is told."""

import re
from contextlib import nullcontext

import pytest
from playwright.sync_api import expect

from app import DATA
from tests.browser import engines
from tests.browser.players import LEVEL_WITH
from tests.browser.tapping import NoControl, make_move
from tests.browser.wires import Wire
from tests.support.clients import Guest, on_turn
from tests.support.operating import Operator
from tests.support.server import Server

pytestmark = pytest.mark.browser

CENTRE = """selector => {
    const element = [...document.querySelectorAll(selector)].find(one => one.getClientRects().length);
    element.scrollIntoView({block: "nearest"});
    const {left, top, width, height} = element.getBoundingClientRect();
    return [left + width / 2, top + height / 2];
}"""
SHOWN = "selector => [...document.querySelectorAll(selector)].some(one => one.getClientRects().length)"
# The type checker knows newer functions. These are the syntax and styles that iOS 14.5 cannot read.
TOO_NEW = {
    "js": r"\(\?<[=!]|^\s*(async |static )?#\w+\(|\bstatic \{|structuredClone|randomUUID|requestSubmit",
    "css": r"(?<![-(])aspect-ratio:"  # the property: the media feature is old
    r"|\d([dsl]v[hw]|cq[a-z]+)\b|@(container|layer|property|scope)|color-mix\("
    r"|(ok)?l(ch|ab)\(|light-dark\([^)]|overflow(-[xy])?: clip|\((width|height) [<>]|^\s+&|subgrid",
}


def click(page, selector):
    page.wait_for_function(SHOWN, arg=selector)
    page.mouse.click(*page.evaluate(CENTRE, selector))


def line_is(page, status):
    page.wait_for_function("status => document.body.dataset.line === status", arg=status)


def tap_out(page, socket):
    page.wait_for_function(LEVEL_WITH, arg=socket.seq)
    make_move(page, socket.view["table"]["layout"], socket.legal[0])


def play(page, socket, moves):
    """The socket is the same person's, and only says what is legal."""
    for _ in range(moves):
        if not on_turn([socket]):
            return
        seq = socket.seq
        try:
            tap_out(page, socket)
        except NoControl:  # on a busy machine a pong may be late, and the table takes no move meanwhile
            tap_out(page, socket)
        socket.reach(seq + 1)


@pytest.mark.sweep
@pytest.mark.parametrize("engine", ["chromium", "firefox", "webkit"])
def test_a_stranger_joins_a_closed_site_plays_a_deal_through_a_restart_and_replays_it(
    engine, tmp_path, request
):
    is_chromium = engine == "chromium"
    browser = (
        nullcontext(request.getfixturevalue("new_page")())
        if is_chromium
        else getattr(engines, engine)(tmp_path)
    )
    with Server(f"sqlite:///{tmp_path}/site.db", access="invite") as server, browser as page:
        site = server.url.replace("127.0.0.1", engines.PLAIN_HOST) if engine == "firefox" else server.url
        owner = Operator(server).guest
        code = owner.open_room("black-donka", options={"target": 1}, pace="instant")
        host = server.connect(code, owner)
        host.do("stand")
        for seat in (1, 2, 3):
            host.do("bot", seat=seat)

        page.goto(site)
        assert "A private card room" in page.evaluate("() => document.body.innerText")
        assert not page.evaluate(SHOWN, ".too-old")
        page.goto(f"{site}/r/{code}")
        click(page, ".naming input")
        page.keyboard.type("Olya")
        click(page, ".naming .primary")
        host.until(lambda view: view["room"]["seats"][0]["name"] == "Olya")
        click(page, '[data-do="start"]')
        host.until(lambda view: view["status"] == "playing")
        [token] = [
            one["value"]
            for one in (page.context if is_chromium else page).cookies()
            if one["name"] == "kozyr"
        ]
        olya = Guest(server, "", "Olya", token)
        play(page, server.connect(code, olya), 3)

        server.hang_up()
        server.stop()
        line_is(page, "down")
        server.start()
        line_is(page, "up")
        socket = server.connect(code, olya)
        play(page, socket, 100)
        page.wait_for_function(SHOWN, arg=".result-card")

        page.goto(f"{site}/matches/{socket.view['match']}/replay")
        page.wait_for_function(SHOWN, arg="[data-card]")
        click(page, "#move-on")
        page.wait_for_function("() => document.querySelector('#position').value === '1'")


@pytest.mark.sweep
def test_no_socket_is_dialled_until_the_server_answers(sqlite_server, new_player):
    guest, player, probes = sqlite_server.guest(), new_player(), []
    wire = Wire(player.page)
    player.sign_in(guest).page.goto(f"{sqlite_server.url}/r/{guest.open_room()}")
    line_is(player.page, "up")
    player.page.route("**/healthz", lambda route: (probes.append(1), route.fulfill(status=502)))
    wire.links[0].cut()
    wire.until(lambda: len(probes) >= 3)
    assert len(wire.links) == 1
    player.page.unroute("**/healthz")
    line_is(player.page, "up")


def test_a_browser_that_is_too_old_is_told_so(sqlite_server, new_page):
    page = new_page(locale="uk")
    page.add_init_script("delete Promise.any")
    for path in ("/", f"/r/{sqlite_server.guest().open_room()}"):
        page.goto(sqlite_server.url + path)
        expect(page.get_by_role("alert").first).to_contain_text("iOS 14.5 або новіша")


@pytest.mark.parametrize("kind", TOO_NEW)
def test_nothing_is_too_new_for_the_oldest_iphone(kind):
    found = [
        f"{file.name}: {line[0]}"
        for file in (DATA / "static").rglob(f"*.{kind}")
        for line in re.finditer(TOO_NEW[kind], file.read_text("utf-8"), re.MULTILINE)
    ]
    assert not found
