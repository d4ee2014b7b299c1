"""The home page, the room form and the other front pages, as people use them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits

pytestmark = pytest.mark.browser

ROOM = re.compile(r"/r/\w{10}$")


@pytest.fixture
def visit(new_page, sqlite_server):
    def open_at(path, *size, **options):
        page = new_page(*size, **options)
        page.goto(sqlite_server.url + path)
        return page

    return open_at


def room_of(page, server):
    page.wait_for_url(ROOM)
    return server.connect(page.url[-10:]).view["room"]


def test_search_and_filters_narrow_the_catalogue_and_back_returns_to_it(visit):
    page = visit("/")
    names = page.locator(".tile h4")
    page.get_by_role("searchbox").press_sequentially("крокодил")
    expect(names).to_have_text(["Czech Fool · Crocodile"])
    expect(page.get_by_role("status")).to_have_text("1 game")
    names.get_by_role("link").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Czech Fool · Crocodile")
    page.go_back()
    expect(names).to_have_text(["Czech Fool · Crocodile"])
    page.get_by_role("searchbox").fill("")
    page.locator("[name=players]").select_option("15")
    expect(names).to_have_text(["Chukhny", "Money box", "Witch"])


def test_one_tap_on_a_tile_deals_me_a_hand(visit):
    page = visit("/")
    page.get_by_role("button", name="Play with bots: Nine").tap()
    page.wait_for_url(ROOM)
    page.locator("button[data-card]").first.wait_for()


@pytest.mark.sweep
def test_an_open_table_comes_into_the_lobby_and_leaves_it_when_full(visit, sqlite_server):
    page, host = visit("/"), sqlite_server.guest("<b>Оля</b>")
    socket = sqlite_server.connect(host.open_room("oink", public=True), host)
    row = page.locator(f"#lobby a[href='/r/{socket.code}']")
    row.wait_for()
    expect(row).to_contain_text("<b>Оля</b> · 1 free seat")
    socket.do("bot", seat=1)
    row.wait_for(state="detached")


def test_a_preset_is_found_sets_the_rules_and_a_clash_is_explained_at_once(visit, sqlite_server):
    page = visit("/games/durak/new")
    page.get_by_label("Your name").fill("Оля")
    page.get_by_text("35 more ways to play").tap()
    page.get_by_role("searchbox").fill("japanese diamonds")
    expect(page.locator("#more-presets .preset:visible")).to_have_count(1)
    page.get_by_label("Japanese Durak").tap()
    page.get_by_text("House rules").tap()
    expect(page.locator("[name='option.trump']")).to_have_value("diamonds")

    page.get_by_label("Two teams").tap()
    expect(page.locator("#refusal")).to_contain_text(re.compile("four|4"))
    page.locator("[name=players][value='4']").tap()
    expect(page.locator("#refusal")).to_be_hidden()
    deals = page.get_by_label("Deals in the match")
    deals.fill("1")
    deals.press("2")
    expect(page.locator("#summary")).to_contain_text("Deals in the match: 12")
    expect(deals).to_be_focused()

    page.get_by_role("button", name="Open the room").tap()
    room = room_of(page, sqlite_server)
    assert {"preset": "japanese", "teams": True, "deals": 12}.items() <= room["options"].items()
    assert [seat["name"] for seat in room["seats"]] == ["Оля", None, None, None]


def test_a_public_table_gets_a_limit_and_a_bank_can_be_chosen(visit, sqlite_server):
    page = visit("/games/goat/new")
    page.get_by_label("The room’s name").fill("Friday")
    page.get_by_text("Time, hints and who may join").tap()
    page.get_by_label("An open table").tap()
    expect(page.get_by_label("Time limit")).to_have_value("45")
    page.get_by_label("Time limit").select_option(label="10 min each + 5 s a move")
    page.get_by_role("button", name="Open the room").tap()
    room = room_of(page, sqlite_server)
    assert (room["name"], room["clock"], room["bank"]["increment"]) == ("Friday", None, 5)


def test_the_host_sees_who_loses_a_seat_and_then_saves_with_one_tap(visit, sqlite_server):
    host, *_ = sqlite_server.table("durak", 3, start=False, players=3)
    page = visit(f"/games/durak/new?room={host.code}", extra_http_headers=host.guest.headers)
    page.locator("[name=players][value='2']").tap()
    expect(page.locator("#seat-warning")).to_contain_text("loses their seat: Player 2")
    expect(page.locator("#seat-warning")).to_be_in_viewport()
    assert_accessible(page)
    page.get_by_role("button", name="Save the rules").tap()
    assert len(room_of(page, sqlite_server)["seats"]) == 2


def test_enter_opens_a_room_by_the_last_rules_and_does_not_reset_them(visit, sqlite_server):
    me = sqlite_server.guest()
    me.open_room("deberts", options={"target": 301})
    page = visit("/games/deberts/new", (1440, 900), extra_http_headers=me.headers)
    expect(page.get_by_role("button", name="Use the usual rules")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("The room’s name").press("Enter")
    assert room_of(page, sqlite_server)["options"]["target"] == 301


@pytest.mark.parametrize("path", ["/games/deberts/new", "/"])
def test_a_rooms_forms_renew_the_hosts_presence_every_minute(new_page, sqlite_server, path):
    host = sqlite_server.guest()
    code = host.open_room("deberts")
    page = new_page(extra_http_headers=host.headers)
    page.clock.install()
    page.goto(f"{sqlite_server.url}{path}?room={code}")
    for _ in range(2):
        with page.expect_response(lambda response: response.request.method == "POST") as renewal:
            page.clock.fast_forward(60_000)
        assert renewal.value.ok and f"room={code}" in renewal.value.url


def test_a_game_is_found_and_a_room_opened_without_script(visit, sqlite_server):
    page = visit("/", (1440, 900), java_script_enabled=False)
    page.get_by_role("searchbox").fill("червы")
    page.get_by_role("searchbox").press("Enter")
    page.wait_for_url(re.compile("q="))
    page.locator(".tile h4 a").click()
    page.get_by_role("link", name="With friends").click()
    page.get_by_text("House rules").click()
    page.get_by_label("The match ends at").fill("51")
    page.get_by_label("The match ends at").press("Enter")
    options = room_of(page, sqlite_server)["options"]
    assert (options["passing"], options["target"]) == ("rotate", 51)


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/games/mau-mau?preset=macau",
        "/games/deberts/new?players=3&option.deck=24",
        *(
            pytest.param(path, marks=pytest.mark.sweep)
            for path in ("/?room=abcdefghjk&q=дурень", "/join?code=no", "/docs", "/no-such-page")
        ),
    ],
)
def test_a_page_fits_a_small_phone_in_ukrainian_and_is_accessible(new_page, sqlite_server, path):
    me = sqlite_server.guest("Ш" * 40)
    me.open_room("mau-mau", options={"preset": "diamond-king"}, bots="easy")
    sqlite_server.connect(me.open_room("money-box", players=15, public=True, name="Ш" * 60), me)
    page = new_page(SMALLEST, locale="uk-UA", extra_http_headers=me.headers)
    page.goto(sqlite_server.url + path)
    assert_fits(page)
    assert_accessible(page)


@pytest.mark.sweep
def test_every_games_page_and_form_fit_a_small_phone(new_page, sqlite_server):
    page = new_page(SMALLEST, locale="uk-UA")
    for game in sqlite_server.http.get("/api/games").json():
        for tail in ("", "/new?clock=0"):  # a refusal unfolds the form
            page.goto(f"{sqlite_server.url}/games/{game['id']}{tail}")
            assert_fits(page)


@pytest.mark.sweep
def test_chromium_finds_nothing_against_installing_the_site(whole_browser, sqlite_server):
    page = whole_browser.new_page()
    page.goto(sqlite_server.url)
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == [] and '"standalone"' in manifest["data"]
    found = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in found} <= {"in-incognito"}  # as every test's context is
