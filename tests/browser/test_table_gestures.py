"""The obvious gesture makes its move, and a tap that was meant for something else makes none."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_bench import Bench, match
from tests.browser.tapping import drag, held, point_of, tap
from tests.games.fishing.test_casino import two
from tests.kit import dealt, play, start

pytestmark = pytest.mark.browser

DESKTOP = (1100, 900)
PLACES = """() => [...document.querySelectorAll('[data-kind="grid"] [data-position]')].map(card => {
    const {left, top} = card.getBoundingClientRect();
    return [Math.round(left), Math.round(top)];
})"""


def loose(card):
    return f'[data-zone="table"] [data-card="{card}"]'


def answer_all(bench):
    """The moves that the table sends, one after the answer to another."""
    moves = []
    while bench.asked():
        moves += bench.asked()
        bench.judge()
    return moves


def test_a_plain_pair_takes_two_taps(bench_page):
    bench = Bench(page := bench_page(), two("9S 5D KC KD", "2C JD 9H QS", "AC TC QC QD"))
    tap(page, held("9S"))
    tap(page, loose("9H"))
    assert answer_all(bench) == ["capture 9S", "add 9H", "done"]


def test_a_card_dropped_on_its_equal_takes_it_and_waits_while_there_is_more_to_take(bench_page):
    bench = Bench(page := bench_page(DESKTOP), two("9S 5D KC KD", "3C 6D 9H 4S", "AC TC QC QD"))
    drag(page, held("9S"), loose("9H"))
    assert answer_all(bench) == ["capture 9S", "add 9H"]
    assert set(bench.legal) == {"add 3C", "add 6D", "done"}


def test_a_card_dropped_on_a_build_of_its_value_takes_it(bench_page):
    game = two("9S 5D KC KD", "4S JD JH QS", "AC TC QC QD")
    play(game, "0 build 5D 9, 0 add 4S, 0 done, 1 trail QC")
    bench = Bench(page := bench_page(DESKTOP), game)
    build = page.locator('[data-zone="builds"] .card').last.bounding_box()
    page.mouse.move(*point_of(page, held("9S")))
    page.mouse.down()
    page.mouse.move(build["x"] + 20, build["y"] + 20, steps=3)
    page.mouse.up()
    assert answer_all(bench) == ["capture 9S", "done"]


def test_a_card_dragged_off_a_packet_is_turned_over(bench_page):
    bench = Bench(page := bench_page(DESKTOP), match("drunkard"))
    x, y = point_of(page, '[data-zone="packet:0"] [data-loose]')
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 200, steps=3)
    page.mouse.up()
    assert bench.asked() == ["flip"]


@pytest.mark.parametrize("game", ["pancake", "oink", "bonjour"])
def test_no_button_of_a_race_comes_up_where_the_card_was_flipped(bench_page, game):
    bench = Bench(page := bench_page((320, 520)), match(game))
    bench.skip(lambda game: game.legal().get(0) == ["flip"] and len(game.waiting()) <= 2)
    flip = page.locator('[data-move="flip"]').bounding_box()
    bench.tap("flip")
    bench.skip(lambda game: game.moment)
    races = [button.bounding_box() for button in page.locator(".reaction").all()]
    assert races
    assert all(box["y"] + box["height"] < flip["y"] for box in races)


def throwing_in(page):
    """Seat 0 may say that it is done. Whatever it does, seat 1 then attacks it."""
    deck = dealt("7C 7D 6S 6D TH JH", "8C 9C TC JC QC KC", then="9S")
    game = start("durak", 2, deck, first="dealer-left")
    return Bench(page, play(game, "0 play 7C, 1 beat 7C 8C"), speed=1)


def test_a_double_tap_is_one_move_even_if_the_answer_comes_at_once(bench_page):
    bench = throwing_in(page := bench_page(timeless=True))
    bench.call("setSpeed", 1e9)
    point = point_of(page, ".actions [data-move]")
    page.touchscreen.tap(*point)
    bench.judge()
    bench.apply(1, "play 9C")
    page.clock.run_for(100)
    expect(page.locator('[data-move="take"]')).to_be_visible()
    page.touchscreen.tap(*point)
    assert not bench.asked()
    page.clock.run_for(500)
    page.touchscreen.tap(*point)
    assert bench.asked() == ["take"]


def test_a_button_that_has_just_taken_the_place_of_another_is_deaf_for_a_moment(bench_page):
    bench = throwing_in(page := bench_page(timeless=True))
    point = point_of(page, ".actions [data-move]")
    play(bench.game, f"0 {bench.legal[-1]}, 1 play 9C")  # as when its time runs out
    bench.show()
    page.touchscreen.tap(*point)
    assert not bench.asked()
    page.clock.run_for(500)
    page.touchscreen.tap(*point)
    assert bench.asked() == ["take"]


@pytest.mark.parametrize(
    ("game", "options", "columns"), [("memory", {}, 6), ("memory", {"deck": 52}, 9), ("karuta", {}, 4)]
)
def test_a_spread_keeps_its_rows_and_columns_on_every_screen(bench_page, game, options, columns):
    bench = Bench(page := bench_page(), match(game, **options))
    for size in ((390, 844), (390, 660), (320, 520), (844, 390)):
        bench_page(size)
        bench.show()
        places = page.evaluate(PLACES)
        lefts, tops = (sorted({place[axis] for place in places}) for axis in (0, 1))
        cells = [(tops.index(top), lefts.index(left)) for left, top in places]
        assert cells == [divmod(at, columns) for at in range(len(places))], size
        assert lefts[1] - lefts[0] >= 24
