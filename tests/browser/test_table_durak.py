"""Durak at the table: beating, transferring, racing to throw in, and passing without giving anything away."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from app.engine.cards.views import events_view
from tests.browser.table_bench import Bench, change_settings, match, position
from tests.browser.tapping import drag, held, settle, tap
from tests.kit import dealt, play, start

pytestmark = pytest.mark.browser

DESKTOP = (1100, 900)
SPOT = '[data-target="table"]'
LONG_HAND = 25
FREE_FOR_ALL = {"first": "dealer-left", "throw_order": "free"}


def laid(card):
    return f'[data-zone="table"] [data-card="{card}"]'


def defending(page, **options):
    """Seat 0 faces 7C and 7D. Spades are trumps, and the attack may be transferred."""
    deck = dealt("7C 7D 6S 6D 8D TD", "9C 7S AS 6H 8H 9H", then="8S")
    game = start("durak", 2, deck, dealer=0, preset="transfer", **options)
    return Bench(page, play(game, "1 play 7C, 1 play 7D"))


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


def test_a_lifted_trump_may_be_shown_as_a_pass_card(bench_page):
    bench = defending(page := bench_page(), pass_card=True)
    tap(page, held("7S"))
    assert not bench.faults()
    tap(page, '[data-move="show 7S"]')
    assert bench.asked() == ["show 7S"]


def test_a_card_is_dragged_onto_the_one_that_it_beats_and_onto_no_other(bench_page):
    bench = defending(page := bench_page(DESKTOP))
    drag(page, held("9C"), laid("7D"))
    assert not bench.asked()
    drag(page, held("AS"), laid("7D"))
    assert bench.asked() == ["beat 7D AS"]


def test_a_transfer_has_a_marked_place_beside_the_attack(bench_page):
    bench = defending(page := bench_page(DESKTOP))
    expect(page.locator(SPOT)).to_have_text("Transfer")
    drag(page, held("7S"), SPOT)
    assert bench.asked() == ["transfer 7S"]


def test_a_card_that_can_only_beat_does_nothing_on_the_place_for_a_transfer(bench_page):
    bench = defending(page := bench_page(DESKTOP))
    drag(page, held("9C"), SPOT)
    assert not bench.asked()


def throwing_in(page, own, **how):
    """Seat 1 has attacked seat 2 with 7C and it is beaten by 8C. Seats 0 and 1 may throw in."""
    deck = dealt("7C 7D 6S 6D TH JH", "8C 9C TC JC QC KC", own, then="9S")
    game = start("durak", 3, deck, dealer=0, **FREE_FOR_ALL)
    return Bench(page, play(game, "1 play 7C, 2 beat 7C 8C"), **how)


def test_the_loser_of_a_race_for_the_last_place_gets_the_card_back_with_the_reason(bench_page):
    deck = dealt("6C 6D 6H 7C 7D 8D", "7H 8C 9C TC JC QC", "6S 9H TH JH QH KH", then="9S")
    game = play(start("durak", 3, deck, dealer=0, **FREE_FOR_ALL), "1 play 6C, 2 beat 6C 8C, 1 play 6D")
    play(game, "1 play 6H, 2 beat 6H 7H, 1 play 7C, 1 play 7D")
    bench = Bench(page := bench_page(DESKTOP), game)
    tap(page, held("6S"))
    expect(page.locator(laid("6S"))).to_be_visible()
    bench.apply(1, "play 8D")
    bench.judge()
    expect(page.locator(held("6S"))).to_be_visible()
    expect(page.locator(laid("6S"))).to_have_count(0)
    expect(page.locator(laid("8D"))).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text("The last place on the table is taken")


def test_a_pass_is_made_for_those_who_asked_after_a_pause_that_is_never_the_same(bench_page):
    bench = throwing_in(page := bench_page(timeless=True), "6H 9H QH KH AH AD", speed=1)
    assert bench.legal == ["pass"]
    page.clock.run_for(5000)
    assert not bench.asked()
    change_settings(page, autoPass=True)
    for chance, millis in ((0, 525), (0.5, 1600), (0.99, 5603)):
        page.evaluate("chance => { Math.random = () => chance; }", chance)
        bench = Bench(page, bench.game, speed=1)
        page.clock.run_for(millis - 10)
        assert not bench.asked()
        page.clock.run_for(20)
        assert bench.asked() == ["pass"]


def test_no_pass_is_made_for_one_who_could_throw_in(bench_page):
    change_settings(page := bench_page(timeless=True), autoPass=True)
    bench = throwing_in(page, "7H 9H QH KH AH AD", speed=1)
    page.clock.run_for(5000)
    assert bench.legal == ["play 7H", "pass"]
    assert not bench.asked()


def assert_every_card_can_be_tapped(page, count):
    boxes = page.locator('[data-zone="hand:0"] .card').evaluate_all(
        "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
    )
    width, height = page.viewport_size.values()
    assert len(boxes) == count
    assert all(box["left"] >= 0 and box["right"] <= width and box["bottom"] <= height for box in boxes)
    assert all(b["left"] - a["left"] >= 24 or b["top"] - a["top"] >= 24 for a, b in pairwise(boxes))


@pytest.mark.parametrize("size", [(360, 640), (844, 390)], ids=["upright", "sideways"])
def test_every_card_of_a_hand_of_thirty_shows_a_strip_to_tap(bench_page, size):
    game = match("durak", 2)
    game.table.draw(game.stock, game.hands[0], 24)
    bench = Bench(page := bench_page(size), game)
    assert_every_card_can_be_tapped(page, 30)
    assert not bench.inspect([position(game, 0, [])])


@pytest.mark.parametrize("players", [2, 4])
def test_a_full_bout_can_be_read_on_the_smallest_phone(bench_page, players):
    game = start("durak", players, dealer=players - 2, first="dealer-left")
    game.apply(players - 1, game.legal()[players - 1][0])
    for slot in range(1, 6):
        game.table.draw(game.stock, game.pairs, slot=slot)
    bench = Bench(page := bench_page((320, 520)), game, language="ru")
    assert "take" in bench.legal
    expect(page.locator('[data-zone="table"] .card')).to_have_count(6)
    assert page.locator('[data-zone="table"] .card').first.evaluate("card => card.offsetWidth") >= 38
    assert not bench.faults()


@pytest.mark.sweep
def test_four_seats_play_transfer_durak_to_the_end_on_a_phone(bench_page, tmp_path):
    """Seat 0 takes everything until its hand is long. Pytest's `--basetemp` keeps the screenshots."""
    game = match("durak", 4, seed=6, preset="transfer")
    bench, updates, long = Bench(page := bench_page(), game), [], False
    while not game.over:
        seat, move = bench.next_move()
        if seat != 0:
            updates.append((events_view(game.apply(seat, move), 0), game.turn_view(0)))
            continue
        bench.deliver(updates)
        updates = []
        if not long and len(game.hands[0]) >= LONG_HAND:
            long = True
            settle(page)
            assert_every_card_can_be_tapped(page, len(game.hands[0]))
            page.screenshot(path=tmp_path / "long-hand.png")
        bench.tap(move if long else next((one for one in ("take", "pass") if one in bench.legal), move))
    bench.deliver(updates)
    assert long
    expect(page.locator(".deal-score")).to_contain_text("fool")
    page.screenshot(path=tmp_path / "end.png")
