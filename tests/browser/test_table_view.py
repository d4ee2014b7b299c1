"""What the table shows, to the eye and to a screen reader."""

import gzip
from math import dist

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible
from tests.browser.table_bench import Bench, match
from tests.browser.tapping import settle, tap

pytestmark = pytest.mark.browser

FACES = """() => Object.fromEntries([...document.querySelectorAll("[data-zone]")].map(zone =>
    [zone.dataset.zone, [...zone.querySelectorAll("[data-card]")].map(card => card.dataset.card)]))"""
SHEET = """async ([score, names]) => {
    const {scoreLine, scoreSheet} = await import("/static/js/ui/sheet.js");
    document.querySelector("#table").replaceChildren(scoreLine(score, names, 1), scoreSheet(score, names));
}"""


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play_on(bench, until):
    while not until(bench.game):
        bench.apply(*bench.next_move())


def test_after_its_animation_the_table_is_as_a_fresh_one_would_be(bench_page):
    bench = Bench(page := bench_page(reduced_motion="no-preference"), match("durak", 3), speed=8)
    for _ in range(6):
        bench.apply(*bench.next_move())
    settle(page)
    animated = page.evaluate(FACES)
    assert animated["hand:0"] == list(bench.game.hands[0])
    Bench(page, bench.game)
    assert page.evaluate(FACES) == animated


def test_a_finished_trick_rests_before_it_is_swept_away_and_is_then_a_tap_away(bench_page):
    bench = Bench(page := bench_page(timeless=True), match("black-donka"), speed=1)
    bench.skip(lambda game: len(game.trick) == 3)
    bench.apply(*bench.next_move())
    page.clock.run_for(1000)
    trick = page.evaluate(FACES)["trick"]
    assert len(trick) == 4
    page.clock.run_for(1000)
    assert not page.evaluate(FACES)["trick"]
    tap(page, '[data-tool="review"]')
    assert [card.get_attribute("data-card") for card in page.locator("dialog .card").all()] == trick


def test_rows_that_are_only_looked_at_keep_their_lines_on_a_phone_on_its_side(bench_page):
    bench = Bench(page := bench_page((844, 390)), match("nine"))
    bench.skip(lambda game: len(game.rows) == 24)
    laid = page.locator('[data-zone="rows"] [data-card]').evaluate_all(
        "cards => cards.map(card => [card.dataset.card[1], card.getBoundingClientRect().top])"
    )
    assert len({tuple(card) for card in laid}) == len({top for _, top in laid}) == 4


def test_a_replay_shows_every_card_of_every_hand_on_a_small_phone(bench_page):
    bench = Bench(page := bench_page((360, 540)), match("black-donka"), reviewing=True)
    faces = page.evaluate(FACES)
    assert [faces[hand.id] for hand in bench.game.hands] == [list(hand) for hand in bench.game.hands]
    expect(page.locator("button.card")).to_have_count(0)


def test_a_watcher_sees_no_hand_and_has_nothing_to_tap(bench_page):
    Bench(page := bench_page(), match("black-donka"), seat=None)
    expect(page.locator("[data-seat]")).to_have_count(4)
    expect(page.locator("[data-card], [data-live], [data-move]")).to_have_count(0)


def test_names_and_chat_stay_text(bench_page):
    bench = Bench(page := bench_page(timeless=True), match("black-donka"), seat=1, names=["<img src=x>"] * 4)
    expect(page.locator(".prompt")).to_have_text("Waiting for <img src=x>")
    bench.call("remark", 2, "<img src=y>")
    assert page.locator(".bubble").text_content() == "<img src=y>"
    expect(page.locator("img:not(.portrait)")).to_have_count(0)


def test_my_turn_shows_in_the_tab_and_a_clock_rings_the_seat(bench_page):
    bench = Bench(page := bench_page(), match("black-donka"))
    bench.show(clock=30, deadlines={0: 20_000})
    expect(page).to_have_title("● Your turn · Table")
    expect(page.locator('[data-seat="0"] .seat-clock')).to_be_visible()
    expect(page.locator('[data-seat="1"] .seat-clock')).to_be_hidden()
    bench.tap(bench.legal[0])
    expect(page).to_have_title("Table")


def test_a_deals_score_stays_until_it_is_dismissed(bench_page):
    bench = Bench(page := bench_page(), match("black-donka"))
    bench.skip(lambda game: not game.hands[0] or len(game.hands[0]) == 1)
    play_on(bench, lambda game: game.sheet and game.trick)
    expect(page.locator(".deal-score")).to_contain_text("The donka13")
    tap(page, "[data-dismiss]")
    expect(page.locator(".deal-score")).to_have_count(0)


def test_the_sheet_keeps_running_totals_and_opens_into_items(bench_page):
    bench = Bench(page := bench_page(), match("black-donka"))
    bench.skip(lambda game: len(game.sheet) == 2)
    game, names = bench.game, ["Ann", "Bo", "Cy", "Di"]
    game.sheet[1]["players"] = [["Ann"], ["Bo", "Eve"], ["Cy"], ["Di"]]
    page.evaluate(
        SHEET,
        [{"sheet": game.sheet, "totals": game.totals, "layout": {"sides": [[0], [1], [2], [3]]}}, names],
    )
    expect(page.locator(".sheet tfoot td")).to_have_text([str(total) for total in game.totals])
    expect(page.locator(".score-line > span").first).to_have_text(f"You {game.totals[1]}")
    expect(page.get_by_text("Played by: Bo, Eve")).to_be_hidden()
    page.get_by_role("button", name="Deal 2").click()
    expect(page.get_by_text("Played by")).to_have_text("Played by: Bo, Eve")
    expect(page.get_by_text("Played by")).to_be_visible()


def test_the_table_has_spoken_names_and_no_accessibility_faults(bench_page):
    # Axe measures with an inline style of its own, which the page's policy would report.
    bench = Bench(page := bench_page(bypass_csp=True), match("deberts", 4), teaching=True)
    bench.skip(lambda game: game.sheet and len(game.trick) == 1)
    bench.apply(*bench.next_move())
    card = bench.game.trick.cards[-1]
    expect(page.get_by_role("log")).to_contain_text(
        f"{bench.reader(f'rank.{card[0]}')} {bench.reader(f'of-suit.{card[1]}')}"
    )
    page.wait_for_function("() => !document.getAnimations().length")
    assert_accessible(page)


def test_a_first_visit_leaves_most_of_300_kb_to_the_rest_of_the_page(new_page, bench_url):
    page, responses = new_page(), []
    page.on("response", lambda response: responses.append(response))
    page.goto(bench_url)
    Bench(page, match("black-donka"), language="ru")
    page.wait_for_load_state("networkidle")
    assert sum(len(gzip.compress(response.body())) for response in responses if response.ok) < 150_000


def test_what_belongs_to_a_pair_is_shown_once_and_a_seat_has_two_labels_at_most(bench_page):
    bench = Bench(page := bench_page(), match("deberts", 4))
    bench.skip(lambda game: len(game.takers) > 3 and all(side.points for side in game.sides))
    expect(page.locator(".seat .mark", has_text="Pair")).to_have_count(2)
    expect(page.locator('[data-seat="0"] .mark', has_text="Pair")).to_have_count(1)
    assert not bench.faults()


def test_few_seats_and_their_cards_grow_on_a_tall_phone(bench_page):
    bench = Bench(page := bench_page(), match("deberts", 4))
    bench.skip(lambda game: game.takers and len(game.trick) == 3)
    assert page.locator('[data-seat="1"] .seat-face').bounding_box()["width"] >= 56
    assert page.locator('[data-zone="trick"] .card').first.bounding_box()["width"] >= 100
    expect(page.locator(".mark.goal")).to_have_text("To 501")
    expect(page.locator(".table-marks .accent .suit")).to_be_visible()


def test_a_phrase_stands_by_its_seat(bench_page):
    bench = Bench(page := bench_page(), match("deberts", 4))
    for seat in bench.game.seats:
        Bench(page, bench.game).call("remark", seat, "Well played!")
        bubble = page.locator(".bubble").bounding_box()
        faces = [face.bounding_box() for face in page.locator(".seat-face").all()]
        assert min(faces, key=lambda face: dist(centre(face), centre(bubble))) is faces[seat]


def test_hints_teach_a_game_once(bench_page):
    bench = Bench(page := bench_page(), match("black-donka"), teaching=True)
    expect(page.locator(".tip")).to_contain_text("Tap a card to lift it")
    assert not bench.faults()
    bench.tap(bench.legal[0])
    expect(page.locator(".tip")).to_contain_text(bench.reader("tip.1"))
    tap(page, '[data-do="tip-read"]')
    Bench(page, bench.game, teaching=True)
    expect(page.locator(".tip")).to_contain_text(bench.reader("tip.2"))
    tap(page, '[data-do="tips-off"]')
    Bench(page, bench.game, teaching=True)
    expect(page.locator(".tip")).to_have_count(0)
    other = Bench(page, match("durak"), teaching=True)
    expect(page.locator(".tip")).to_contain_text(other.reader("tip.1"))


@pytest.mark.parametrize("game", ["black-donka", "money-box"])
def test_seats_never_grow_at_the_cost_of_the_cards(bench_page, game):
    bench = Bench(page := bench_page((360, 640)), match(game))
    [trick] = (zone for zone in bench.game.table.zones if zone.kind == "trick")
    bench.skip(lambda game: len(trick) == 3)
    assert page.locator('[data-kind="trick"] .card').first.evaluate("card => card.offsetWidth") >= 50
