import hashlib
import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.browser.players import Player
from tests.engine.samples import DONKA, VECTOR, fair_record
from tests.support.clients import play_on

pytestmark = pytest.mark.browser

DESKTOP = (1440, 900)
LONG_NAME = "Щ" * 40


def finished(server, game="black-donka", **options):
    (player,) = server.table(game, people=1, options=options)
    play_on([player])
    return player, f"{server.url}/matches/{player.view['match']}"


def backdate(server, match, started_at):
    for table, id in [("matches", "id"), ("match_seats", "match_id")]:
        server.sql(f"UPDATE {table} SET started_at = '{started_at}' WHERE {id} = :id", id=match)


def page_of(guest, new_page, *size, **options):
    return Player(new_page(*size, reduced_motion="reduce", **options)).sign_in(guest).page


def hands(page):
    expect(page.locator(".felt[data-settled]")).to_be_visible()
    return page.evaluate("""() => [...document.querySelectorAll('[data-zone^="hand:"]')].map(
        (zone) => [...zone.querySelectorAll("[data-card]")].map((card) => card.dataset.card).sort())""")


def findings(page):
    page.get_by_role("button", name="Check the deals").click()
    shown = page.locator("[data-finding]:visible")
    expect(shown.first).to_be_visible()
    return shown.evaluate_all("lines => lines.map((line) => line.dataset.finding)")


@pytest.mark.sweep
def test_a_match_is_found_in_the_readers_own_day_and_its_rows_open(new_page, postgres_server):
    player, url = finished(postgres_server, target=30)
    backdate(postgres_server, player.view["match"], "2026-03-01 23:30+00")
    page = page_of(player.guest, new_page, timezone_id="Europe/Kyiv")
    page.goto(f"{postgres_server.url}/history")
    expect(page.locator("time")).to_have_text("2 Mar 2026, 01:30")
    page.get_by_text("Find by game").tap()
    page.get_by_label("From").fill("2026-03-02")
    page.get_by_role("button", name="Show").tap()
    expect(page).to_have_url(re.compile("from=2026-03-02"))
    page.locator(".matches a").tap()
    expect(page).to_have_url(url)

    opened = page.locator(".sheet-items:visible")
    expect(opened).to_have_count(0)
    page.get_by_role("button", name="Deal 2").tap()
    expect(opened).to_contain_text("Replay deal 2")
    page.get_by_role("button", name="Every point").tap()
    expect(opened).to_have_count(len(player.view["table"]["sheet"]))

    page.emulate_media(media="print", color_scheme="dark")
    expect(page.locator(".masthead:visible, .button:visible")).to_have_count(0)
    expect(page.locator(".sheet")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".chart")).to_be_visible()


def test_a_first_visit_by_a_link_with_days_finds_that_evenings_match(new_page, sqlite_server):
    player, _ = finished(sqlite_server, target=1)
    backdate(sqlite_server, player.view["match"], "2026-03-02 02:30:00.000000")
    page = page_of(player.guest, new_page, timezone_id="America/Toronto")
    page.goto(f"{sqlite_server.url}/history?from=2026-03-01&to=2026-03-01")
    expect(page.locator("time")).to_have_text("1 Mar 2026, 21:30")


@pytest.mark.sweep
def test_a_link_to_a_move_that_ends_a_trick_shows_the_trick_and_the_card(new_page, sqlite_server):
    player, url = finished(sqlite_server, target=1)
    sqlite_server.sql("UPDATE users SET name = :name WHERE id = :id", name=LONG_NAME, id=player.guest.id)
    moves = player.guest.get(f"{url}/record.json").json()["moves"]
    page = page_of(player.guest, new_page)

    def on_the_table():
        hands(page)
        cards = page.locator('[data-zone="trick"] [data-card]')
        return set(cards.evaluate_all("cards => cards.map((card) => card.dataset.card)"))

    def played(start, end):
        return {move.split()[1] for _, move in moves[start:end]}

    page.goto(f"{url}/replay?move=4")
    assert on_the_table() == played(0, 4)
    for key, start, end in [
        ("ArrowRight", 4, 5),
        ("ArrowLeft", 0, 4),
        ("ArrowLeft", 0, 3),
        ("ArrowRight", 0, 4),
    ]:
        page.keyboard.press(key)
        assert on_the_table() == played(start, end)
    page.goto(f"{url}/replay?end=1")
    assert on_the_table() == played(48, 52)

    page.goto(f"{url}/replay?move={[seat for seat, _ in moves].index(0) + 1}")
    expect(page.locator("#made bdi")).to_have_text(LONG_NAME)
    caption, card = (page.locator(part).bounding_box() for part in ("#made", "#made > :last-child"))
    assert 0 < card["width"] <= caption["x"] + caption["width"] - card["x"] + 1


def test_a_link_is_shared_copied_and_withdrawn(new_page, sqlite_server):
    player, url = finished(sqlite_server, target=1)
    page = page_of(player.guest, new_page, permissions=["clipboard-read", "clipboard-write"])
    page.goto(url)
    page.get_by_role("button", name="Share by link").tap()
    page.wait_for_url("**#share")
    page.get_by_role("button", name="Copy").tap()
    expect(page.locator(".toast")).to_have_text("The link is copied.")
    stranger = new_page(java_script_enabled=False)
    stranger.goto(page.evaluate("() => navigator.clipboard.readText()"))
    expect(stranger.locator(".account:visible")).to_have_count(4)
    page.get_by_role("button", name="Withdraw the link").tap()
    expect(page.get_by_role("button", name="Share by link")).to_be_visible()
    assert stranger.reload().status == 404


@pytest.mark.sweep
def test_the_replay_steps_both_ways_and_links_to_any_moment(new_page, postgres_server):
    player, url = finished(postgres_server, target=30)
    record = player.guest.get(f"{url}/record.json").json()
    page = page_of(player.guest, new_page, DESKTOP)
    page.goto(f"{url}/replay")
    dealt = hands(page)
    assert [len(hand) for hand in dealt] == [13] * 4

    seat, move = record["moves"][0]
    page.keyboard.press("ArrowRight")
    after = hands(page)
    assert set(dealt[seat]) - set(after[seat]) == {move.split()[1]}
    page.keyboard.press("ArrowLeft")
    assert hands(page) == dealt

    page.get_by_role("button", name="Next deal").click()
    second = hands(page)
    assert [card for hand in second for card in hand] != [card for hand in dealt for card in hand]
    expect(page).to_have_url(f"{url}/replay?move=52&seat=0")
    page.get_by_role("button", name="Previous move").click()
    expect(page.locator(".deal-score")).to_contain_text("Deal 1")
    expect(page.locator("#link")).to_have_value(f"{url}/replay?end=1&seat=0")
    page.keyboard.press("ArrowUp")
    assert hands(page) == dealt
    expect(page.locator(".deal-score")).to_have_count(0)
    page.keyboard.press("End")
    expect(page.locator("#sheet tfoot td")).to_have_text(
        [str(total).replace("-", "−") for total in player.view["totals"]]
    )

    for query, expected in [("move=1&seat=2", after), ("deal=2", second), ("move=x&seat=9", dealt)]:
        page.goto(f"{url}/replay?{query}")
        assert hands(page) == expected
    page.get_by_role("button", name="Play by itself").click()
    expect(page.locator("#moves li:nth-child(n+2) [aria-current]")).to_be_visible()
    page.get_by_role("button", name="Pause").click()
    expect(page.get_by_role("button", name="Play by itself")).to_be_visible()


@pytest.mark.sweep
def test_a_deal_is_played_again_from_the_seat_at_the_bottom(new_page, sqlite_server):
    player, url = finished(sqlite_server, target=30)
    again = Player(page_of(player.guest, new_page))
    page = again.page
    page.goto(f"{url}/replay?deal=2")
    dealt = hands(page)
    page.get_by_role("button", name="Score sheet and moves").tap()
    page.get_by_label("At the bottom").select_option("2")
    page.get_by_role("button", name="Play this deal again").tap()
    page.wait_for_url("**/r/*")
    assert again.reach(0).hand == dealt[2]


def test_a_saved_record_opens_in_the_replay(new_page, sqlite_server):
    page = new_page(reduced_motion="reduce")
    page.goto(f"{sqlite_server.url}/replay")
    saved = json.dumps(DONKA | {"names": ["Оля"]}, indent=2).replace("QS", "q♠").encode("utf-16")
    page.get_by_label("file").set_input_files(
        {"name": "партія.txt", "mimeType": "text/plain", "buffer": saved}
    )
    page.get_by_role("button", name="Open the replay").tap()
    assert {"2C", "TH", "QS"} <= set(hands(page)[0])
    page.get_by_role("button", name="Next move").tap()
    expect(page.locator("#made")).to_have_text("Оля: 2")
    assert "2C" not in hands(page)[0]


@pytest.mark.soak
def test_every_game_replays_from_its_start_to_its_end(new_page, sqlite_server):
    page = new_page(DESKTOP, reduced_motion="reduce")
    for game in sqlite_server.http.get("/api/games").json():
        page.goto(f"{sqlite_server.url}/replay")
        page.locator("textarea").fill(json.dumps(fair_record(game["id"], moves=40)))
        page.get_by_role("button", name="Open the replay").click()
        expect(page.locator(".felt[data-settled]")).to_be_visible()
        for key in ("ArrowRight", "End", "ArrowLeft"):
            page.keyboard.press(key)
        assert not re.search(r"undefined|NaN|[{}]|verb\.", page.locator("#moves").inner_text()), game["id"]


@pytest.mark.sweep
def test_the_browser_checks_the_deals_against_what_it_saw_at_the_table(new_page, sqlite_server):
    guest = sqlite_server.guest()
    code = guest.open_room("durak", players=2, pace="instant")
    player = Player(page_of(guest, new_page))
    page = player.page
    # On a home network's plain http, a page has no `crypto.subtle`.
    page.add_init_script("delete Crypto.prototype.subtle")
    player.open(f"{sqlite_server.url}/r/{code}")
    host = sqlite_server.connect(code, guest).until(lambda view: view["room"]["fairness"]["added"])
    host.do("bot", seat=1)
    host.do("start")
    play_on([host])
    player.reach(host.seq)
    match = host.view["match"]
    url = f"{sqlite_server.url}/matches/{match}"
    page.goto(url)
    assert findings(page) == ["decks-follow", "seed-fits", "hash-seen", "bytes-used"]

    elsewhere = page_of(guest, new_page)
    elsewhere.goto(url)
    assert findings(elsewhere) == ["decks-follow", "seed-fits", "hash-unseen"]

    # The operator rewrites the match, with a seed and a hash that agree with each other and with its decks.
    forged = fair_record("black-donka", target=30)
    rewrite = "UPDATE matches SET record = :record, commitment = :hash WHERE id = :id"
    sqlite_server.sql(rewrite, record=json.dumps(forged), hash=forged["fairness"]["commitment"], id=match)
    page.reload()
    assert findings(page) == ["decks-follow", "seed-fits", "hash-differs", "bytes-unused"]

    forged["decks"][1] = forged["decks"][0]
    sqlite_server.sql(rewrite, record=json.dumps(forged), hash="0" * 64, id=match)
    page.reload()
    assert findings(page)[:2] == ["deck-differs", "seed-differs"]
    expect(page.locator("[data-finding=deck-differs]")).to_contain_text("in deal 2 is")


def test_the_browser_shuffles_and_hashes_as_the_server_does(new_page, sqlite_server):
    page = new_page()
    page.goto(f"{sqlite_server.url}/replay")
    module = (
        page.locator("script[src$='header.js']")
        .get_attribute("src")
        .replace("site/header", "history/shuffle")
    )
    # The guide's vector; cards of a game's own; two decks; shuffles in mid-deal.
    records = [
        VECTOR,
        fair_record("karuta", moves=0),
        fair_record("durak", packs=2, moves=0),
        fair_record("witch"),
    ]
    seeds = [bytes(range(length)) for length in range(130)]  # either side of the edges of two blocks
    decks, hashes = page.evaluate(
        """async ([module, records, seeds]) => {
            const { shuffle, commitment } = await import(module);
            const again = ({ decks, fairness }) =>
                decks.map((deck, number) => shuffle(deck.split(" ").reverse(), fairness, number).join(" "));
            return [records.map(again), seeds.map(commitment)];
        }""",
        [module, records, [seed.hex() for seed in seeds]],
    )
    assert decks == [record["decks"] for record in records]
    assert hashes == [hashlib.sha256(seed).hexdigest() for seed in seeds]


@pytest.mark.sweep
def test_every_page_is_accessible_and_fits_a_small_phone(new_page, sqlite_server):
    player, url = finished(sqlite_server, "deberts", target=301)
    sqlite_server.sql("UPDATE users SET name = :name WHERE id = :id", name=LONG_NAME, id=player.guest.id)
    sqlite_server.sql("UPDATE matches SET shared = true WHERE id = :id", id=player.view["match"])
    page = page_of(player.guest, new_page, SMALLEST, locale="uk")
    for address, taps, shown in [
        (f"{sqlite_server.url}/r/{player.code}/history?game=deberts", [], ".matches"),
        (url, [".sheet-row >> nth=0", "#verify", "#decks summary"], "#decks dl"),
        (f"{url}/replay?move=9", [], ".felt[data-settled]"),
        (f"{url}/replay?end=1", ["#more"], "#moves"),
        (f"{sqlite_server.url}/replay", [".upload button"], "[role=alert]"),
    ]:
        page.goto(address, wait_until="networkidle")
        for selector in taps:
            page.locator(selector).tap()
        expect(page.locator(shown)).to_be_visible()
        assert_fits(page)
        assert_accessible(page)
