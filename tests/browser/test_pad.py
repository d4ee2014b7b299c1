"""Keeping the score of a match on real cards, on a phone."""

import pytest
from playwright.sync_api import expect

from tests.accounts.visiting import play
from tests.browser.test_sheet import OUTLINE
from tests.pads.keeping import BAIT, MADE, Pad
from tests.support.clubs import ONE_DEAL
from tests.support.processes import eventually
from tests.support.server import Server

pytestmark = pytest.mark.browser


def opened(new_player, pad, guest=None, **options):
    page = new_player(guest or pad.keeper, **options).page
    page.goto(f"{pad.keeper.server.url}/p/{pad.code}")
    return page


def type_deal(form, maker, suit, *points, melds=()):
    form.locator(f"[data-field=maker] [value='{maker}']").tap()
    form.locator(f"[data-field=trump] [value={suit}]").tap()
    for meld in melds:
        form.get_by_role("button", name=meld).tap()
    for side, number in enumerate(points):
        form.locator("[data-field=points]").nth(side).tap()
        for digit in str(number):
            form.locator(f"[data-key='{digit}']").tap()


def write_deal(page, *facts, **more):
    """Waits until the form is empty again."""
    type_deal(page.locator("#entry"), *facts, **more)
    page.locator("#entry [data-key=write]").tap()
    expect(page.locator("#entry [data-field=maker] :checked")).to_have_count(0)


def expect_totals(page, *totals):
    expect(page.locator(".pad-totals b")).to_have_text([str(total) for total in totals])


@pytest.mark.sweep
def test_a_whole_match_from_the_home_page_with_a_watcher(new_page, sqlite_server):
    page, watcher = new_page(), new_page()
    page.goto(sqlite_server.url)
    page.get_by_role("link", name="Score pad").tap()
    page.get_by_role("button", name="Start keeping score").tap()
    watcher.goto(page.locator("#link").input_value())
    write = page.locator("[data-key=write]").bounding_box()
    assert write["y"] + write["height"] <= page.viewport_size["height"], "a deal needs no scrolling"

    type_deal(page.locator("#entry"), 0, "H", 150, 100, melds=["Bella: Player 2"])
    page.locator("[data-key=write]").tap()
    expect(page.locator("#entry [role=alert]")).to_contain_text("The points add up to 250")
    page.reload()
    expect(page.locator("[data-field=points]").first).to_have_value("150")
    write_deal(page, 0, "H", 100, 40)
    expect_totals(watcher, 100, 60)
    expect(watcher.locator("main").get_by_role("button", name="Write")).to_have_count(0)
    for _ in range(3):
        write_deal(page, 0, "S", 140, 0)
    expect(watcher.locator(".pad-result")).to_contain_text("wins")

    page.get_by_role("button", name="Deal 2").tap()
    page.get_by_role("button", name="Change", exact=True).tap()
    type_deal(page.locator("dialog"), 0, "S", 40, 100)
    page.get_by_role("button", name="Save").tap()
    expect_totals(watcher, 380, 200)
    expect(watcher.locator(".sheet-row th .pencil")).to_have_text("edited")
    expect(page.locator("#entry .pad-next")).to_contain_text("Deal 5")


@pytest.mark.sweep
def test_rows_typed_with_no_line_outlast_a_reload_and_are_written_once(new_player, sqlite_server):
    pad = Pad(sqlite_server.guest())
    page = opened(new_player, pad)
    arrived = []

    def lose_the_answer(route):
        if route.request.method == "POST" and not arrived:
            arrived.append(route.fetch())
        route.abort()

    page.route("**/api/pads/**", lose_the_answer)
    write_deal(page, 0, "H", 62, 40)
    write_deal(page, 0, "S", 150, 150)
    write_deal(page, 1, "D", 20, 90)
    page.reload()
    expect(page.locator(".pad-unsent li")).to_have_count(3)
    assert [answer.status for answer in arrived] == [201]

    page.unroute("**/api/pads/**")
    expect(page.locator(".pad-unsent [data-refused]")).to_contain_text("add up to 300")
    assert pad.read()["totals"] == [62, 40], "the third waits behind the impossible one"
    page.locator(".pad-unsent [data-refused] [data-do=change]").tap()
    type_deal(page.locator("dialog"), 0, "S", 70, 50)
    page.get_by_role("button", name="Save").tap()
    expect_totals(page, 152, 180)
    expect(page.locator(".pad-unsent")).to_have_count(0)
    assert pad.stored()["sheet"] == [[62, 40], [70, 50], [20, 90]]


@pytest.mark.sweep
def test_the_pad_opens_and_goes_on_while_the_server_cannot_be_reached(new_player, tmp_path):
    with Server(f"sqlite:///{tmp_path}/k.db") as server:
        pad = Pad(server.guest())
        page = opened(new_player, pad)
        write_deal(page, 0, "H", 62, 40)
        is_copied = """async () => navigator.serviceWorker.controller &&
            /"totals": ?.62/.test(await (await caches.match(location.href, { ignoreVary: true }))?.text())"""
        eventually(lambda: page.evaluate(is_copied), "the spare copy")
        server.stop()
        write_deal(page, 0, "S", 70, 50)
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        page.reload()
        expect_totals(page, 62, 40)
        write_deal(page, 1, "D", 20, 90)
        expect(page.locator(".pad-unsent li")).to_have_count(2)
        server.start()
        expect_totals(page, 152, 180)
        assert pad.stored()["sheet"] == [[62, 40], [70, 50], [20, 90]]


@pytest.mark.sweep
def test_the_fool_is_one_tap_and_two_taps_are_one_fool(new_player, sqlite_server):
    pad = Pad(sqlite_server.guest(), "durak")
    page = opened(new_player, pad)
    page.locator("#entry").get_by_role("button", name="Boris").evaluate("(key) => [key.click(), key.click()]")
    expect(page.locator("#entry .pad-next")).to_contain_text("Deal 2")
    page.get_by_role("button", name="End at this score").tap()
    page.locator("[data-confirm]").tap()
    expect(page.locator(".pad-result")).to_contain_text("Аня wins")
    assert len(pad.stored()["sheet"]) == 1


@pytest.mark.sweep
def test_black_donka_by_keyboard_with_the_last_seat_filled_in(new_player, sqlite_server):
    pad = Pad(sqlite_server.guest(), "black-donka", ["Аня", "Boris", "Вера", "Gleb"])
    page = opened(new_player, pad, size=(1440, 900))
    page.locator("[data-field=donka] input").first.focus()
    for key in ("ArrowRight", "Tab", "2", "Tab", "0", "Tab", "5"):
        page.keyboard.press(key)
    expect(page.locator("[data-field=hearts]").last).to_have_attribute("placeholder", "6")
    page.keyboard.press("Enter")
    expect_totals(page, 2, 13, 5, 6)
    expect(page.locator("[data-field=donka] input").first).to_be_focused()


@pytest.mark.sweep
def test_the_pad_and_the_matchs_page_draw_a_changed_sheet_alike(new_player, sqlite_server):
    pad = Pad(sqlite_server.guest(), totals=[10, 20])
    first, _ = pad.write(MADE), pad.write(MADE)
    pad.do("PUT", f"/entries/{first}", facts=BAIT)
    on_the_pad = opened(new_player, pad, sqlite_server.guest()).locator(".sheet").evaluate(OUTLINE)
    page = new_player(pad.keeper).page
    page.goto(f"{sqlite_server.url}/matches/{pad.match}")
    assert page.locator(".sheet").evaluate(OUTLINE) == on_the_pad


@pytest.mark.sweep
def test_a_rooms_menu_starts_a_pad_with_its_rules_and_its_players_agree_on_a_correction(
    new_player, sqlite_server
):
    guests = [sqlite_server.guest("Аня"), sqlite_server.guest("Boris")]
    host, _ = play(sqlite_server, guests, **ONE_DEAL)
    anna, boris = (new_player(guest).page for guest in guests)
    anna.goto(f"{sqlite_server.url}/matches/{host.view['match']}")
    anna.get_by_text("Correct the totals").tap()
    anna.locator("[name='total.0']").fill("999")
    anna.get_by_label("What it is for").fill("A forgotten bella")
    anna.get_by_role("button", name="Propose").tap()
    expect(anna.locator("#correction")).to_contain_text("Yet to agree: Boris")
    boris.goto(sqlite_server.url)
    boris.get_by_role("link", name="A correction awaits your answer").tap()
    boris.get_by_role("button", name="Agree").tap()
    expect(boris.get_by_text("Agreed correction: A forgotten bella")).to_be_visible()

    boris.goto(f"{sqlite_server.url}/r/{host.code}")
    boris.get_by_role("button", name="Menu").tap()
    boris.get_by_role("link", name="Keep score for real cards").tap()
    expect(boris.locator("#summary")).to_contain_text("It goes into the history of: Аня, Boris")
    expect(boris.locator("[name='option.target']")).to_have_value("1")
