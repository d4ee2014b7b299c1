"""The end of a deal: its last cards, its summary, and calling them up afterwards."""

import pytest
from playwright.sync_api import expect

from app.engine.cards.views import events_view
from app.games import all_games
from tests.browser.table_bench import Bench, Bots, match
from tests.browser.tapping import tap
from tests.browser.test_table_games import GAMES

pytestmark = pytest.mark.browser

NO_TURN = {"legal": [], "prompt": None, "captions": {}, "waiting": [], "moment": None}
SIZES = [(320, 520), (390, 844), (844, 390), (640, 320)]


def cards_in(page, where):
    return page.locator(f"{where} [data-card]").evaluate_all("cards => cards.map(card => card.dataset.card)")


def before_the_last_move(game, players=None, **options):
    """A match one move short of its first row, and that move."""
    ahead, moves = match(game, players, **options), []
    bots = Bots(ahead)
    while not ahead.sheet:
        moves.append(bots.next_move())
        ahead.apply(*moves[-1])
    behind = match(game, players, **options)
    for move in moves[:-1]:
        behind.apply(*move)
    return behind, moves[-1]


def end_and_wait(bench, move, readers):
    """Play the move as a room that waits for the readers does. Gives the events that it holds back."""
    events = events_view(bench.game.apply(*move), 0)
    end = [event["event"] for event in events].index("row") + 1
    bench.call("play", events[:end], NO_TURN | {"summary": {"row": 1, "waiting": readers, "millis": None}})
    return events[end:]


def test_the_last_trick_stays_beside_the_summary_and_is_a_tap_away_in_the_next_deal(bench_page):
    game, move = before_the_last_move("black-donka")
    trick = [*game.trick, move[1].split()[1]]
    bench = Bench(page := bench_page(), game)
    held_back = end_and_wait(bench, move, [0, 1])
    assert cards_in(page, '[data-zone="trick"]') == trick
    expect(page.locator(".deal-score-place")).to_have_attribute("data-place", "below")
    assert not bench.faults()
    tap(page, "[data-dismiss]")
    assert page.evaluate("() => bench.dismissals") == 1
    expect(page.locator(".prompt")).to_have_text("Waiting for Ivan")
    bench.call("play", held_back, game.turn_view(0))
    assert not cards_in(page, '[data-zone="trick"]')

    Bench(page, game)  # as after a reload
    tap(page, '[data-tool="review"]')
    assert cards_in(page, "dialog") == trick
    expect(page.locator("dialog figcaption")).to_have_count(4)
    tap(page, "dialog [data-close]")
    expect(page.locator("dialog")).to_have_count(0)
    tap(page, '[data-tool="log"]')
    assert sorted(cards_in(page, "dialog")) == sorted(game.pack())


def test_a_summary_goes_when_the_room_stops_waiting(bench_page):
    game, move = before_the_last_move("black-donka")
    bench = Bench(page := bench_page(), game)
    held_back = end_and_wait(bench, move, [0])
    expect(page.locator(".deal-score")).to_be_visible()
    bench.call("play", held_back, game.turn_view(0))
    expect(page.locator(".deal-score")).to_have_count(0)


def test_a_deal_that_is_sent_early_waits_until_the_summary_is_dismissed(bench_page):
    game, move = before_the_last_move("black-donka")
    bench = Bench(page := bench_page(timeless=True), game, speed=1)
    bench.apply(*move)
    page.clock.run_for(1500)
    expect(page.locator(".deal-score")).to_have_count(0)
    bench.apply(*bench.next_move())
    page.clock.run_for(5000)
    expect(page.locator(".deal-score")).to_be_visible()
    assert not cards_in(page, '[data-zone="hand:0"]')
    tap(page, "[data-dismiss]")
    page.clock.run_for(3000)
    assert cards_in(page, '[data-zone="hand:0"]') == list(game.hands[0])


def test_the_log_has_the_cards_of_each_trick_in_a_fresh_view(bench_page):
    bench = Bench(page := bench_page(), match("black-donka"))
    bench.skip(lambda game: len(game.takers) == 3)
    tap(page, '[data-tool="log"]')
    taken = [card for zone in (*bench.game.won, *bench.game.last_trick) for card in zone]
    assert sorted(cards_in(page, "dialog")) == sorted(taken)


def test_the_fools_cards_lie_open_at_the_end(bench_page):
    game, move = before_the_last_move("durak", 4)
    [watcher, *_] = (seat for seat in game.seats if not game.hands[seat])
    bench = Bench(page := bench_page(), game, seat=watcher)
    bench.apply(*move)
    [fool] = (hand for hand in game.hands if hand)
    assert cards_in(page, f'[data-zone="{fool.id}"]') == list(fool)


@pytest.mark.parametrize(
    "game", [pytest.param(game, marks=() if game == "mau-mau" else pytest.mark.soak) for game in GAMES]
)
def test_a_summary_shows_every_score_of_the_fullest_table_on_every_screen(bench_page, game):
    options = all_games()[game].options
    presets = [{"preset": preset} for preset in options.presets] or [{}]
    preset = max(presets, key=lambda preset: options.resolve(preset).seat_counts()[-1])
    played, move = before_the_last_move(game, options.resolve(preset).seat_counts()[-1], **preset)
    bench = Bench(page := bench_page(), played, language="ru")
    end_and_wait(bench, move, [0])
    expect(page.locator(".account-head b")).to_have_count(len(played.view(0)["layout"]["sides"]))
    for size in SIZES:
        bench_page(size)
        bench.call("setEnabled", True)  # which draws at once, where a resize waits for a frame
        assert not [fault for fault in bench.faults() if "deal-score" in fault or "score:" in fault], size
