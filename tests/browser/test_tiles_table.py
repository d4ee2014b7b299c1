"""The mahjong table, driven straight from the engine."""

from random import Random

import pytest
from playwright.sync_api import expect

from app.engine.audience import WATCHER
from tests.browser.checks import assert_accessible
from tests.browser.table_bench import Bench, Bots, change_settings, match
from tests.browser.tapping import drag, held, point_of, tap
from tests.kit import play
from tests.kit.mahjong import all_pass, scene

pytestmark = pytest.mark.browser

SMALLEST = [(320, 520), (568, 320)]
SCREENS = [*SMALLEST, (360, 640), (390, 844), (844, 390), (768, 1024), (1100, 900)]
DRAWN = '[data-zone="drawn:0"] [data-card]'
WAITED = ".player[data-waited]"

# What sticks out of the felt, lies on a tile, or is too narrow for a finger.
FAULTS = """() => {
    const felt = document.querySelector(".felt").getBoundingClientRect();
    const all = (selector) => [...document.querySelectorAll(selector)]
        .map((element) => ({ element, box: element.getBoundingClientRect() }))
        .filter(({ box }) => box.width);
    const name = ({ element }) =>
        element.closest("[data-zone]")?.dataset.zone ?? element.closest("[class]").className;
    const meet = ({ box: a }, { box: b }, by) =>
        Math.min(a.right, b.right) - Math.max(a.left, b.left) > by &&
        Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > by;
    const tiles = all(".zones .mahjong-tile");
    const panels = all(`.call, .tile-prompt, .waits > div, .portrait, .player-words, .switch, [data-tool],
        .centre-round > *, .centre-dora > *, .centre-wall > b, .centre .wind`);
    const things = [...tiles, ...panels];
    const inside = ({ box }) =>
        box.left > felt.left - 1 && box.right < felt.right + 1 &&
        box.top > felt.top - 1 && box.bottom < felt.bottom + 1;
    return [
        ...things.filter((one) => !inside(one)).map((one) => `${name(one)} sticks out`),
        ...things.flatMap((one, at) => things.slice(at + 1).filter((other) => meet(one, other, 4))
            .map((other) => `${name(other)} lies on ${name(one)}`)),
        ...all(".zones button, .call").filter(({ box }) => box.width < 23.9)
            .map((one) => `${name(one)} is narrow`),
    ];
}"""


def faces(page, selector):
    return page.locator(f"{selector} [data-card]").evaluate_all("all => all.map(one => one.dataset.card)")


def angles(page, zone):
    tiles = page.locator(f'[data-zone="{zone}"] > *')
    return tiles.evaluate_all("all => all.map(one => Number(one.dataset.angle))")


def wish(page, name):
    tap(page, f'[data-wish="{name}"]')


def answer_for_others(bench):
    for seat in [seat for seat in bench.game.waiting() if seat != bench.seat]:
        bench.apply(seat, "pass")


def test_one_tap_lifts_a_tile_a_second_discards_it_and_a_third_does_nothing(bench_page):
    bench = Bench(page := bench_page(), scene())
    point = point_of(page, held("1m"))
    page.touchscreen.tap(*point)
    expect(page.locator('[aria-pressed][data-card="1m"]')).to_be_visible()
    assert not bench.asked()
    for _ in range(2):
        page.touchscreen.tap(*point)
    assert bench.asked() == ["discard 1m"]
    assert faces(page, '[data-zone="offered:0"]') == ["1m"]
    bench.reply("Too late.")
    expect(page.locator(".tile-refusal")).to_have_text("Too late.")
    assert faces(page, '[data-zone="offered:0"]') == [] and "1m" in faces(page, '[data-zone="hand:0"]')


def test_a_tile_that_is_dragged_up_the_table_is_discarded(bench_page):
    bench = Bench(page := bench_page((1100, 900)), scene())
    drag(page, DRAWN, '[data-tool="log"]')
    assert bench.asked() == ["discard 3p"]


def test_a_call_shows_its_set_and_the_set_shows_whom_it_came_from(bench_page):
    bench = Bench(page := bench_page(), play(scene(), "0 discard 3p"), seat=1)
    assert faces(page, '[data-move="chi 4p 5p"]') == ["3p", "4p", "5p"]
    assert faces(page, '[data-move="pon 3p 3p"]') == ["3p", "3p", "3p"]
    assert_accessible(page)
    bench.tap("chi 4p 5p")
    answer_for_others(bench)
    assert faces(page, '[data-zone="sets:1"]') == ["3p", "4p", "5p"]
    assert angles(page, "sets:1") == [270, 0, 0]
    expect(page.locator('[data-zone="sets:1"]')).to_have_accessible_name(
        "Ivan: Sets on the table. Chi, from Olya"
    )
    tap(page, '[data-zone="hand:1"] [data-card="3p"]')
    assert bench.asked() == ["3p"], "a tile that may not be discarded is asked about, and not sent"


def test_a_pon_from_the_right_has_its_right_tile_turned(bench_page):
    game = play(all_pass(play(scene(draws="3p 7z"), "0 discard 3p")), "1 discard 7z, 0 pon 7z 7z")
    Bench(page := bench_page(), all_pass(game))
    assert angles(page, "sets:0") == [0, 0, 270]


def test_riichi_shows_the_waits_then_turns_the_tile_and_stakes_a_stick(bench_page):
    bench = Bench(page := bench_page(), scene())
    expect(page.locator(".waits")).to_contain_text("No yaku without riichi")
    tap(page, "[data-declare]")
    assert faces(page, ":is([data-zone^=hand], [data-zone^=drawn]):has([data-live])") == ["3p"]
    expect(page.locator(".waits .warning")).to_have_count(0)
    bench.tap("riichi 3p")
    answer_for_others(bench)
    bench.apply(1, "discard 4s")
    assert angles(page, "river:0") == [270]
    expect(page.locator('.player[data-seat="0"]')).to_contain_text("24000")
    expect(page.locator(".centre-edge .stick")).to_have_count(1)
    assert faces(page, ".waits") == ["1s", "4s"]
    expect(page.locator(".wait small")).to_have_text(["4 left", "3 left"])
    bench.tap("pass")
    answer_for_others(bench)
    expect(page.locator(".waits .warning")).to_have_text("Furiten: no ron")


def ready_to_win(**options):
    return play(all_pass(play(scene(**options), "0 riichi 3p")), "1 discard 4s, 2 pass, 3 pass")


def test_a_win_is_laid_out_with_its_yaku_and_who_pays(bench_page):
    bench = Bench(page := bench_page(), ready_to_win())
    bench.tap("ron")
    assert " ".join(faces(page, ".laid-out")) == "1m 2m 3m 6m 7m 8m 7p 8p 9p 2s 3s 7z 7z 4s"
    [row] = bench.game.sheet
    expect(page.locator(".yaku li").filter(has_text="Double riichi")).to_contain_text("2 han")
    expect(page.locator(".worth")).to_contain_text("40 fu")
    expect(page.locator(".payments b")).to_have_text([f"+{row['scores'][0]}", f"−{row['scores'][0]}", "", ""])
    assert_accessible(page)


def test_a_page_opened_during_a_summary_shows_the_win_and_none_of_the_next_hand(bench_page):
    game = play(ready_to_win(), "0 ron")
    bench = Bench(page := bench_page(), scene(), seat=1)
    table = game.empty_view(game.totals) | {"sheet": game.sheet}
    turn = game.turn_view(WATCHER) | {"waiting": [], "summary": {"row": 1, "waiting": [0], "millis": None}}
    bench.call("show", table, turn, 0, bench.people)
    assert len(faces(page, ".laid-out")) == 14 and not faces(page, ".zones")
    tap(page, "[data-dismiss]")
    assert page.evaluate("() => bench.dismissals") == 1


def test_the_last_hand_is_read_before_the_result_is_given(bench_page):
    bench = Bench(page := bench_page(timeless=True), ready_to_win(length="hand"), speed=1)
    bench.apply(0, "ron")
    page.clock.run_for(5000)
    bench.call("dismissScore")  # as the room does when a match is over
    expect(page.locator(".player[data-winner]")).to_have_count(0)
    tap(page, "[data-dismiss]")
    page.clock.run_for(1000)
    expect(page.locator('.player[data-winner][data-seat="0"]')).to_be_visible()


@pytest.mark.parametrize("seat", [0, 2, None])
def test_the_table_shows_who_is_slow_to_answer_only_after_some_seconds(bench_page, seat):
    bench = Bench(
        page := bench_page(timeless=True), play(scene(), "0 discard 3p, 2 pass, 3 pass"), seat, speed=1
    )
    bench.show(clock=30, deadlines={"1": 30_000})
    page.clock.run_for(3000)
    expect(page.locator(f"{WAITED}, .player-clock:visible, .tile-prompt:visible")).to_have_count(0)
    page.clock.run_for(2000)
    expect(page.locator(WAITED)).to_have_attribute("data-seat", "1")
    expect(page.locator(".player-clock:visible")).to_have_text("0:25")


def test_a_pass_that_is_no_choice_is_made_within_a_second_and_a_call_is_not_passed_up(bench_page):
    change_settings(page := bench_page(timeless=True), autoPass=True)
    for seat, sent in ((2, ["pass"]), (1, [])):
        bench = Bench(page, play(scene(), "0 discard 3p"), seat, speed=1)
        page.clock.run_for(1000)
        assert bench.asked() == sent
    wish(page, "skipsCalls")
    page.clock.run_for(1000)
    assert bench.asked() == ["pass"]


def test_skipping_calls_never_skips_a_win_and_winning_can_be_left_to_the_table(bench_page):
    bench = Bench(page := bench_page(timeless=True), ready_to_win(), speed=1)
    wish(page, "skipsCalls")
    page.clock.run_for(3000)
    assert not bench.asked()
    wish(page, "autoWin")
    page.clock.run_for(1000)
    assert bench.asked() == ["ron"]
    wish(page, "autoWin")


def test_after_riichi_the_table_discards_unless_asked_not_to(bench_page):
    game = all_pass(play(scene(), "0 riichi 3p"))
    for move in ("1 discard 5z", "2 discard 4z", "3 discard 6z"):
        all_pass(play(game, move))
    bench = Bench(page := bench_page(timeless=True), game, speed=1)
    wish(page, "autoDiscard")
    page.clock.run_for(3000)
    assert not bench.asked()
    wish(page, "autoDiscard")
    page.clock.run_for(1000)
    assert bench.asked() == ["discard 9m"]


def test_a_discard_and_a_call_are_made_by_keyboard_and_spoken(bench_page):
    bench = Bench(page := bench_page((1100, 900)), scene(draws="3p 7z"))
    page.locator(held("1m")).focus()
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert bench.asked() == ["discard 3p"]
    bench.judge()
    answer_for_others(bench)
    bench.apply(1, "discard 7z")
    expect(page.locator('[data-move="pass"]')).to_be_focused()
    expect(page.get_by_role("log")).to_contain_text("Ivan discards: red dragon. Pass. Pon")
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    assert bench.asked() == ["pon 7z 7z"]


def test_a_watcher_sees_no_hand_and_a_replay_all_four(bench_page):
    Bench(page := bench_page(), scene(), seat=None)
    assert faces(page, ".zones") == [] and not page.locator(".zones button, .waits > *").count()
    Bench(page, scene(), reviewing=True)
    assert len(faces(page, ".zones")) == 53


def crowded_positions(seed):
    """A hand in which every call is made, wherever seat 0 has a button to press, and at its last discard."""
    game, random = match("mahjong", seed=seed, length="hand"), Random(seed)
    bots = Bots(game)
    while not game.over:
        own = game.legal().get(0, ())
        if (len(own) > 1 and game.offer) or (own and not game.stock):
            yield game
        seat, move = bots.next_move()
        legal = [each for each in game.legal()[seat] if each not in ("ron", "tsumo")]
        game.apply(seat, random.choice(legal) if game.offer or move not in legal else move)


@pytest.mark.parametrize(
    ("seed", "screens"),
    [
        (1, SMALLEST),
        pytest.param(2, SCREENS, marks=pytest.mark.sweep),
        *(pytest.param(seed, SCREENS, marks=pytest.mark.soak) for seed in (3, 4)),
    ],
)
def test_nothing_is_clipped_or_covered_on_any_screen(bench_page, seed, screens):
    positions = [(game.view(0), game.turn_view(0)) for game in crowded_positions(seed)]
    assert positions
    for size in screens:
        bench = Bench(page := bench_page(size), scene(), language="uk")
        for table, turn in positions:
            bench.call("show", table, turn, 0, bench.people)
            assert not page.evaluate(FAULTS), size


def test_the_inspection_fails_for_a_planted_overlap(bench_page):
    Bench(page := bench_page(), play(scene(), "0 discard 3p"), seat=1)
    page.evaluate("() => { document.querySelector('.tile-dock').style.transform = 'translateY(60px)'; }")
    assert any("call lies on hand:1" in fault for fault in page.evaluate(FAULTS))
