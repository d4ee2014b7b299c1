"""Touching the table: what makes a move, and what must not."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_bench import Bench, match
from tests.browser.tapping import NoControl, point_of, settle, tap
from tests.kit import dealt, play, start

pytestmark = pytest.mark.browser

DESKTOP = (1280, 800)


def held(card):
    return f'[data-zone="hand:0"] [data-card="{card}"]'


def laid(card):
    return f'[data-zone="table"] [data-card="{card}"]'


def change_settings(page, **changes):
    page.evaluate("async c => (await import('/static/js/settings.js')).changeSettings(c)", changes)


def leading(page, **how):
    bench = Bench(page, match("black-donka"), **how)
    return bench, bench.legal[0].split()[1]


def defending(page):
    """Seat 0 faces 7C and 7D. Spades are trumps, and the attack may be transferred."""
    deck = dealt("7C 7D 6S 6D 8D TD", "9C 7S AS 6H 8H 9H", then="8S")
    game = start("durak", 2, deck, dealer=0, preset="transfer")
    return Bench(page, play(game, "1 play 7C, 1 play 7D"))


def drag(page, source, target):
    page.mouse.move(*point_of(page, source))
    page.mouse.down()
    page.mouse.move(*point_of(page, target), steps=3)
    page.mouse.up()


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


def test_a_card_that_fits_one_target_needs_no_second_tap(bench_page):
    bench = defending(page := bench_page(DESKTOP))
    tap(page, held("9C"))
    assert bench.asked() == ["beat 7C 9C"]


def test_a_card_that_may_beat_or_transfer_offers_both(bench_page):
    bench = defending(page := bench_page(DESKTOP))
    tap(page, held("7S"))
    assert not bench.asked()
    expect(page.locator(".card[data-next]")).to_have_count(2)
    expect(page.locator('[data-move="transfer 7S"]')).to_be_visible()
    tap(page, laid("7D"))
    assert bench.asked() == ["beat 7D 7S"]


def test_a_card_is_dragged_onto_the_one_that_it_beats_and_onto_no_other(bench_page):
    bench = defending(page := bench_page(DESKTOP))
    drag(page, held("9C"), laid("7D"))
    assert not bench.asked()
    drag(page, held("AS"), laid("7D"))
    assert bench.asked() == ["beat 7D AS"]


def test_a_routine_move_is_sent_only_for_those_who_asked_and_after_a_pause(bench_page):
    page = bench_page()
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    bench = Bench(page, match("nine"), speed=1)
    bench.skip(lambda game: game.legal().get(0) == ["pass"])
    page.clock.run_for(5000)
    assert not bench.asked()
    change_settings(page, routine=True)
    bench.show()
    page.clock.run_for(800)
    assert not bench.asked()
    page.clock.run_for(2100)
    assert bench.asked() == ["pass"]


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
