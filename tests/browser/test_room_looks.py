"""Every face of the room's page is accessible, fits the smallest phone in Ukrainian, and is light."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.browser.decks import PACK, lay_out
from tests.support.clients import play_on
from tests.support.processes import eventually

pytestmark = pytest.mark.browser

LONG_NAME = "Володимира Костянтинівна Ґудзь-Щаслива"
MOST_BYTES = 300_000


def assert_well_made(player):
    assert_fits(player.page)
    assert_accessible(player.page)


def opened(server, game="deberts", **rules):
    guest = server.guest(LONG_NAME)
    return server.connect(guest.open_room(game, pace="instant", **rules), guest)


def test_from_the_invitation_to_the_result(sqlite_server, new_player):
    host = opened(sqlite_server, players=4, totals=[490, 480, 490, 480], hints=True)
    me = new_player(size=SMALLEST, locale="uk").open(f"{sqlite_server.url}/r/{host.code}")
    assert_well_made(me)
    me.give_name("Ш" * 40)
    host.until(lambda view: view["room"]["seats"][1]["user"])
    for seat in (2, 3):
        host.do("bot", seat=seat)
    assert_fits(me.reach(host.seq).page)
    host.do("start")
    host.do("propose", what="adjourn")
    expect(me.control("agree")).to_be_visible()
    assert_well_made(me)
    me.tap("decline")
    cookie = me.page.context.cookies()[0]["value"]
    mine = sqlite_server.connect(host.code, additional_headers={"Authorization": f"Bearer {cookie}"})
    play_on([host.until(lambda view: not view["room"]["proposal"]), mine])
    assert_well_made(me.is_at("result"))


@pytest.mark.sweep
@pytest.mark.parametrize("size", [SMALLEST, (1440, 900)], ids=["phone", "desktop"])
def test_every_dialog(sqlite_server, new_player, size):
    host = opened(sqlite_server, "black-donka")
    host.send("chat", text="Щ" * 500)
    me = new_player(size=size, locale="uk").take_over(host)
    assert_well_made(me)
    assert_well_made(me.tap("seat-1"))
    me.close_dialog()
    assert_well_made(me.tap("start-with-bots").is_at("table"))
    ways = [["menu"], ["sheet"], *(["menu", item] for item in ("rules", "people", "invite", "settings"))]
    for way in [*ways, ["chat"]] if size == SMALLEST else ways[:2]:
        expect(me.tap(*way).page.locator("dialog")).to_have_count(1)
        assert_well_made(me)
        me.close_dialog()


def test_a_dialog_has_left_the_page_when_it_opens_the_next(sqlite_server, new_player):
    me = new_player().take_over(opened(sqlite_server)).tap("start-with-bots").is_at("table").tap("menu")
    dialogs_after_a_tap = "button => (button.click(), document.querySelectorAll('dialog').length)"
    assert me.control("rules").evaluate(dialogs_after_a_tap) == 1
    me.page.keyboard.press("Escape")
    expect(me.page.locator("dialog")).to_have_count(0)


def test_a_seat_cuts_a_long_name_short_rather_than_break_it(sqlite_server, new_player):
    guest = sqlite_server.guest("Вячеславович")
    me = new_player().take_over(sqlite_server.connect(guest.open_room("deberts"), guest))
    label = me.page.locator(".chair bdi").filter(has_text="Вячеславович")
    assert label.evaluate("name => name.clientHeight / parseFloat(getComputedStyle(name).lineHeight)") < 1.5


@pytest.mark.sweep
def test_fifteen_seats_leave_each_other_room(sqlite_server, new_player):
    host = opened(sqlite_server, "chukhny", players=15, options={"deck": 52})
    me = new_player(size=SMALLEST, locale="uk").take_over(host)
    assert_fits(me.page)
    boxes = me.page.locator(".chair").evaluate_all("all => all.map(one => one.getBoundingClientRect())")
    assert len(boxes) == 15
    for number, one in enumerate(boxes):
        assert one["left"] >= 0 and one["right"] <= SMALLEST[0]
        for other in boxes[:number]:
            apart = one["left"] >= other["right"] or other["left"] >= one["right"]
            assert apart or one["top"] >= other["bottom"] or other["top"] >= one["bottom"]


@pytest.mark.parametrize(
    ("game", "deck"),
    [
        ("deberts", "classic"),
        pytest.param("deberts", "large", marks=pytest.mark.sweep),
        pytest.param("durak", "classic", marks=pytest.mark.sweep),
    ],
)
def test_a_first_visit_to_a_table_is_light_and_asks_no_other_site(sqlite_server, new_player, game, deck):
    [host] = sqlite_server.table(game, people=1, players=2, start=False)
    host.do("clear", seat=1)
    me = new_player(locale="uk")
    me.page.add_init_script(f"""localStorage.setItem("kozyr.settings", '{{"deck": "{deck}"}}')""")
    network, asked, sizes, frames = me.page.context.new_cdp_session(me.page), {}, {}, []
    listeners = {
        "requestWillBeSent": lambda event: asked.update({event["requestId"]: event["request"]["url"]}),
        "loadingFinished": lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
        "webSocketFrameReceived": lambda event: frames.append(event["response"]["payloadData"].encode()),
    }
    network.send("Network.enable")
    for name, listener in listeners.items():
        network.on(f"Network.{name}", listener)
    me.join(f"{sqlite_server.url}/r/{host.code}", "Ніна")
    host.until(lambda view: view["room"]["seats"][1]["user"]).do("start")
    lay_out(me.reach(host.seq).page, PACK)  # whichever cards were dealt, count the drawings of all
    me.page.screenshot()  # painting asks for the last pictures
    eventually(lambda: me.page.title() and asked.keys() <= sizes.keys(), "the last response")
    total = sum(sizes.values()) + sum(map(len, frames))
    print(f"{game}, {deck} deck: {total / 1000:.0f} kB in {len(asked)} requests")
    assert all(address.startswith((sqlite_server.url, "data:")) for address in asked.values())
    drawn = {address for address in asked.values() if re.search("/classic/(king|queen|jack)", address)}
    assert len(drawn) == (12 if deck == "classic" else 0)
    assert MOST_BYTES / 10 < total <= MOST_BYTES
