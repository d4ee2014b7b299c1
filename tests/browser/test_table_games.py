"""Registering a game earns it these checks of the table. Pick one game with `-k black-donka`."""

import pytest

from app.games import all_games
from tests.browser.table_bench import Bench, match

pytestmark = pytest.mark.browser

GAMES = list(all_games())
SMALL_PHONE = (360, 640)
SCREENS = [SMALL_PHONE, (844, 390), (1440, 900)]

FAULTS = """() => {
    const felt = document.querySelector(".felt").getBoundingClientRect();
    const outside = ({left, right, top, bottom}) =>
        left < felt.left - 2 || right > felt.right + 2 || top < felt.top - 2 || bottom > felt.bottom + 2;
    const parts = ".zone:not(.scrolls) .card, .seat-face, .seat-name, .mark, .prompt, .actions button";
    const clipped = [...document.querySelectorAll(parts)]
        .filter(part => part.getClientRects().length && outside(part.getBoundingClientRect()));
    const unread = document.querySelector(".felt").innerText.match(/\\b(verb|word|zone|table)\\.\\S+|{\\w+/g);
    return [...clipped.map(part => `clipped: ${part.outerHTML}`), ...(unread ?? [])];
}"""


def form_of(move):
    """A verb with so many arguments."""
    verb, *args = move.split(" ")
    return verb, len(args)


def tap_each_form(bench, moves):
    """Bots play on; each form of move is tapped the first time that any seat may make it."""
    game, tapped = bench.game, set()
    for _ in range(moves):
        if game.over:
            break
        fresh = [
            (seat, move)
            for seat in game.seats
            for move in game.legal().get(seat, ())
            if form_of(move) not in tapped
        ]
        if not fresh:
            game.apply(*bench.next_move())
            continue
        bench.seat, move = bench.random.choice(fresh)
        bench.show()
        assert not bench.page.evaluate(FAULTS)
        bench.tap(move, backwards=bench.random.random() < 0.5)
        tapped.add(form_of(move))
    assert tapped


@pytest.fixture(scope="module")
def phone(browser, bench_url):
    """One page for all the games, since opening it takes longer than playing one."""
    viewport = dict(zip(("width", "height"), SMALL_PHONE, strict=True))
    page = browser.new_page(viewport=viewport, has_touch=True, reduced_motion="reduce")
    page.goto(bench_url)
    yield page
    page.close()


@pytest.mark.parametrize("game", GAMES)
def test_every_form_of_move_can_be_tapped_on_a_small_phone(phone, game):
    tap_each_form(Bench(phone, match(game)), moves=150)
    assert not phone.page_errors()


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("size", SCREENS, ids=lambda size: "{}x{}".format(*size))
def test_every_preset_fits_every_screen_with_the_fewest_and_the_most_seats(bench_page, game, size):
    page, options = bench_page(size), all_games()[game].options
    for preset in [{"preset": preset} for preset in options.presets] or [{}]:
        counts = options.settle(preset).seat_counts()
        for players in {counts[0], counts[-1]}:
            tap_each_form(Bench(page, match(game, players, **preset), language="ru"), moves=150)


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_a_deal_is_played_to_its_end_by_tapping(bench_page, game):
    bench = Bench(bench_page(), match(game))
    while not bench.game.sheet:
        seat, move = bench.next_move()
        if seat == bench.seat:
            bench.tap(move)
        else:
            bench.apply(seat, move)
    assert bench.page.locator(".deal-score .account").count() == len(
        bench.game.options.sides(bench.game.players)
    )
