"""Mahjong in a real room: whole matches by tapping, and the pages that follow one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, assert_fits
from tests.browser.tapping import tap
from tests.browser.test_room_looks import MOST_BYTES
from tests.browser.test_sheet import assert_drawn_alike
from tests.support.clients import on_turn, play_on
from tests.support.processes import eventually

pytestmark = pytest.mark.browser

PHONE, SIDEWAYS = (390, 844), (844, 390)
WANTED = """() => document.body.dataset.scene === "result" ||
    !!document.querySelector(".felt[data-settled] :is([data-dismiss], .call, [data-live])")"""


def tap_to_the_end(me, adviser):
    """Make the hint's move whenever the page asks for one, and read each summary. Returns how many."""
    summaries = 0
    while True:
        me.page.wait_for_function(WANTED)
        if me.page.locator('body[data-scene="result"]').count():
            return summaries
        if me.page.locator("[data-dismiss]").count():
            tap(me.page, "[data-dismiss]")
            summaries += 1
        else:
            me.move(adviser.ask("hint")["move"])


@pytest.mark.soak
@pytest.mark.parametrize("size", [PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_an_east_round_is_played_to_its_end_by_tapping(sqlite_server, new_player, size):
    [mine] = sqlite_server.table("mahjong", people=1, pace="fast")
    me = new_player(mine.guest, size).open(f"{sqlite_server.url}/r/{mine.code}")
    summaries = tap_to_the_end(me, mine)
    assert mine.reach(me.view["seq"]).view["room"]["result"]["reason"] == "played"
    assert summaries == len(mine.view["table"]["sheet"])
    assert_fits(me.page)


@pytest.mark.sweep
def test_a_call_is_still_offered_after_a_reload_and_a_watcher_is_not_shown_it(sqlite_server, new_player):
    sockets = sqlite_server.table("mahjong", people=4, options={"length": "half"})
    while True:
        mover = on_turn(sockets)
        is_last_to_answer = sum(bool(socket.legal) for socket in sockets) == 1  # that call shows at once
        if "pass" in mover.legal and mover.legal[-1][:3] in ("chi", "pon") and not is_last_to_answer:
            break
        mover.move()
    call, url = mover.legal[-1], f"{sqlite_server.url}/r/{mover.code}"
    me, watcher = new_player(mover.guest).open(url), new_player().open(url)
    me.page.reload()
    me.reach(mover.seq).move(call)
    mover.until(lambda view: not view["legal"])
    assert_accessible(watcher.reach(mover.seq).page)
    expect(watcher.page.locator('.call, :is([data-zone^="hand"], .waits) [data-card]')).to_have_count(0)
    while "pass" in (other := on_turn(sockets)).legal:
        other.move("pass")
    expect(watcher.page.locator(f'[data-zone="sets:{mover.view["seat"]}"] [data-card]')).to_have_count(3)


@pytest.mark.sweep
def test_a_hand_opens_on_the_sheet_and_is_replayed_with_every_tile_shown(sqlite_server, new_player):
    pictured = []
    while not pictured:  # a hand can end with none to show
        [mine] = sqlite_server.table("mahjong", people=1, options={"length": "hand"})
        play_on([mine])
        pictured = [note for note in mine.view["table"]["sheet"][0]["notes"] if "pictures" in note]
    assert f'data-card="{pictured[0]["pictures"][0][0]}"' in assert_drawn_alike(new_player, mine, "ru")

    page = new_player(mine.guest).page
    page.goto(f"{sqlite_server.url}/matches/{mine.view['match']}/replay?lang=en")
    expect(page.locator(".zones [data-card]")).to_have_count(53)
    page.locator("#move-on").tap()
    expect(page.locator("#made")).to_contain_text(re.compile("Discard|Riichi|Kan"))
    page.locator("#move-on").tap()
    expect(page.locator("#made")).to_contain_text(re.compile("draws|!"))
    page.keyboard.press("End")
    expect(page.locator(".hand-score .laid-out").first).to_be_visible()


def test_a_first_visit_is_light(sqlite_server, new_player):
    [mine] = sqlite_server.table("mahjong", people=1)
    me = new_player(mine.guest, locale="uk")
    network, asked, sizes = me.page.context.new_cdp_session(me.page), set(), {}
    network.send("Network.enable")
    network.on("Network.requestWillBeSent", lambda event: asked.add(event["requestId"]))
    network.on(
        "Network.loadingFinished",
        lambda event: sizes.update({event["requestId"]: event["encodedDataLength"]}),
    )
    me.open(f"{sqlite_server.url}/r/{mine.code}").page.screenshot()  # painting asks for the last pictures
    eventually(lambda: me.page.title() and asked <= sizes.keys(), "the last response")
    print(f"mahjong: {sum(sizes.values()) / 1000:.0f} kB in {len(asked)} requests")
    assert MOST_BYTES / 10 < sum(sizes.values()) <= MOST_BYTES
