"""Touching the table: what makes a move, and what must not."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_bench import Bench, change_settings, match
from tests.browser.tapping import NoControl, held, point_of, settle, tap

pytestmark = pytest.mark.browser

DESKTOP = (1100, 900)


def leading(page, **how):
    bench = Bench(page, match("black-donka"), **how)
    return bench, bench.legal[0].split()[1]


def test_one_touch_lifts_a_card_and_a_second_plays_it(bench_page):
    bench, card = leading(page := bench_page())
    tap(page, held(card))
    expect(page.locator(held(card))).to_have_attribute("aria-pressed", "true")
    assert not bench.asked()
    tap(page, held(card))
    assert bench.asked() == [f"play {card}"]


def test_with_one_tap_play_a_double_tap_is_still_one_move(bench_page):
    change_settings(page := bench_page(), oneTap=True)
    bench = Bench(page, match("black-donka", passing="left"), speed=0.01)
    point = point_of(page, held(bench.legal[5].split()[1]))
    page.touchscreen.tap(*point)
    page.touchscreen.tap(*point)
    bench.judge()
    assert not bench.asked()
    assert len(bench.game.hands[0]) == 12


def test_quick_taps_are_sent_one_after_another(bench_page):
    bench = Bench(page := bench_page(DESKTOP), match("black-donka", passing="left"))
    moves = bench.legal[:3]
    for move in moves:
        tap(page, held(move.split()[1]))
    for move in moves:
        assert bench.asked() == [move]
        bench.judge()


def test_a_card_leaves_the_hand_at_once_and_returns_with_the_reason(bench_page):
    bench, card = leading(page := bench_page(DESKTOP))
    tap(page, held(card))
    expect(page.locator(f'[data-zone="trick"] [data-card="{card}"]')).to_be_visible()
    expect(page.locator(held(card))).to_have_count(0)
    bench.reply("Too late.")
    expect(page.locator(held(card))).to_be_visible()
    expect(page.get_by_role("alert")).to_have_text("Too late.")
    expect(page.locator('[data-zone="trick"] [data-card]')).to_have_count(0)


def test_a_card_that_cannot_be_played_says_why(bench_page):
    bench, _ = leading(page := bench_page())
    heart = next(card for card in bench.game.hands[0] if card[1] == "H")
    tap(page, held(heart))
    assert bench.asked() == [heart]
    bench.reply(bench.reader.read(bench.game.why_not(0, heart)))
    expect(page.get_by_role("alert")).to_contain_text("neither a spade nor a heart")


def test_no_move_is_taken_while_the_line_is_down(bench_page):
    bench, card = leading(page := bench_page())
    bench.call("setEnabled", False)
    with pytest.raises(NoControl):
        bench.tap(f"play {card}")
    tap(page, held(card))
    tap(page, held(card))
    assert not bench.asked()
    bench.call("setEnabled", True)
    bench.tap(f"play {card}")


def test_a_child_may_have_cards_flipped_for_them(bench_page):
    bench = Bench(page := bench_page(timeless=True), match("drunkard"), speed=1)
    bench.skip(lambda game: 0 in game.legal())
    page.clock.run_for(5000)
    assert not bench.asked()
    page.get_by_label("Auto").tap()
    page.clock.run_for(1000)
    assert bench.asked() == ["flip"]


def test_a_hint_points_out_each_tap_of_its_move_and_makes_none(bench_page):
    bench = Bench(page := bench_page(), match("quartet"))
    _, seat, card = (move := bench.legal[-1]).split()
    bench.call("suggest", move)
    expect(page.locator(".chooser [data-suggested]")).to_have_attribute("data-value", seat)
    tap(page, ".chooser [data-suggested]")
    expect(page.locator("[data-suggested]")).to_have_attribute("data-value", card)
    assert not bench.asked()
    tap(page, "[data-suggested]")
    assert bench.asked() == [move]
    expect(page.locator("[data-suggested]")).to_have_count(0)


def test_a_deal_is_played_by_keyboard_alone(bench_page):
    bench, _ = leading(page := bench_page(DESKTOP))
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    while not bench.game.sheet:
        if bench.legal:
            while not page.locator(".card[data-live]:focus").count():
                page.keyboard.press("ArrowRight")
                expect(page.locator(".card:focus")).to_have_count(1)
            page.keyboard.press("Enter")
            bench.judge()
        else:
            bench.apply(*bench.next_move())
    settle(page)
    expect(page.locator("[data-dismiss]")).to_be_focused()
