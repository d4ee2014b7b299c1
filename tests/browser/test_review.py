import pytest
from playwright.sync_api import expect

from tests.browser.checks import SMALLEST, assert_accessible, assert_fits
from tests.web.reviewed import PATIENCE, RECORD, blundered, rewrite

pytestmark = pytest.mark.browser


def opened(new_page, server, *size, **options):
    guest, match = blundered(server)
    page = new_page(*size, **options)
    page.context.add_cookies([{"name": "kozyr", "value": guest.token, "url": server.url}])
    page.goto(f"{server.url}/matches/{match}/review")
    return page, match


@pytest.mark.sweep
def test_a_review_is_asked_for_watched_and_read_on_a_small_phone(new_page, sqlite_server):
    page, match = opened(new_page, sqlite_server, SMALLEST, locale="uk")
    assert_fits(page)
    assert_accessible(page)

    # Held by another process, so that it stands still to be looked at.
    sqlite_server.sql(
        "INSERT INTO reviews VALUES (:id, 0, 0, 9, '[]', '2999-01-01 00:00:00', '[]')", id=match
    )
    page.get_by_role("button", name="Розібрати партію").click()
    expect(page.get_by_text("0 із 9")).to_be_visible(timeout=PATIENCE * 1000)
    assert_fits(page)
    assert_accessible(page)
    sqlite_server.sql("UPDATE reviews SET total = 8 WHERE match_id = :id", id=match)
    page.get_by_text("0 із 8").wait_for()

    sqlite_server.sql("UPDATE reviews SET touched_at = '2000-01-01 00:00:00' WHERE match_id = :id", id=match)
    page.locator(".lesson").wait_for(timeout=PATIENCE * 1000)
    expect(page.locator(".hand .card")).to_have_count(6)
    expect(page.locator(".moves .made .card")).to_have_attribute("data-card", "AH")
    assert_fits(page)
    assert_accessible(page)

    expect(page.locator(".reason")).to_contain_text("козир, і поки в колоді ще 8 карт")
    out = page.locator(".still-out [data-cards]").evaluate_all(
        "suits => suits.map(suit => suit.dataset.cards)"
    )
    assert len(" ".join(out).split()) == 20 - 6 - 1

    page.get_by_role("button", name="Переграти роздачу").click()
    page.wait_for_url("**/r/*")


@pytest.mark.sweep
def test_the_result_leads_to_the_review_and_the_review_back_to_the_very_position(new_player, sqlite_server):
    [socket] = sqlite_server.table("durak", 1, players=2, options=RECORD["options"])
    me = new_player(socket.guest).open(f"{sqlite_server.url}/r/{socket.code}")
    socket.do("resign")
    moves = [[0, "play TC"], [1, "beat TC JC"], [0, "pass"]]  # with a ten to throw in
    rewrite(sqlite_server, socket.view["match"], RECORD | {"moves": moves})
    me.tap("coach")
    me.page.get_by_role("button", name="Review the match").click()
    me.page.locator("#move-2").get_by_role("button", name="Try again from here").click(
        timeout=PATIENCE * 1000
    )
    me.is_at("table").reach(0)
    assert me.view["table"]["zones"]["table"]["cards"] == ["TC", "JC"]
    assert sorted(me.view["legal"]) == ["pass", "play TD"] and me.view["room"]["seats"][1]["bot"]


def test_a_review_arrives_without_any_script(new_page, sqlite_server):
    page, _ = opened(new_page, sqlite_server, java_script_enabled=False)
    page.get_by_role("button", name="Review the match").click()
    page.get_by_role("link", name="See it in the replay").wait_for(timeout=PATIENCE * 1000)
