"""Registering a card game earns it these checks of the table. Pick one game with `-k black-donka`."""

import pytest

from app.engine.cards.views import events_view
from app.games import all_games
from tests.browser.table_bench import Bench, Bots, change_settings, match, position
from tests.browser.tapping import make_move, settle

pytestmark = pytest.mark.browser

GAMES = [id for id, listing in all_games().items() if listing.rules.surface == "cards"]
SMALL_PHONE, PHONE, SIDEWAYS, DESKTOP = (320, 520), (390, 844), (844, 390), (1100, 900)
LENGTHS = ("deals", "rounds", "chips", "laps", "draws", "max_cards")
SEEDS = 6
FEWEST_TAPPED = 3
MOVE_ONTO = """selectors => {
    const [part, onto] = selectors.map(selector => document.querySelector(selector));
    const [from, to] = [part, onto].map(one => one.getBoundingClientRect());
    part.style.transform = `translate(${to.left - from.left}px, ${to.top - from.top}px)`;
}"""


def form_of(move):
    """A verb with so many arguments."""
    verb, *args = move.split(" ")
    return verb, len(args)


def first_chances(game, length):
    """Bots play on. Whenever a seat has moves of a form not seen before: that seat, and those moves."""
    bots, seen = Bots(game), set()
    for _ in range(length):
        if game.over:
            return
        for seat in game.seats:
            if fresh := [move for move in game.legal().get(seat, ()) if form_of(move) not in seen]:
                seen.update(map(form_of, fresh))
                yield seat, fresh
        game.apply(*bots.next_move())


@pytest.mark.parametrize("game", GAMES)
def test_every_legal_move_has_a_control_on_a_small_phone(bench_page, game):
    bench = Bench(bench_page(SMALL_PHONE), match(game), language="uk")
    positions = [position(bench.game, seat, moves) for seat, moves in first_chances(bench.game, 150)]
    assert positions
    faults = bench.inspect(positions)
    assert not faults


def test_the_inspection_fails_for_a_control_that_is_covered_or_missing(bench_page):
    bench = Bench(bench_page(SMALL_PHONE), match("deberts"))
    assert "missing" in bench.inspect([position(bench.game, 0, ["claim"])])[-1]
    bench.page.evaluate("() => document.querySelector('.bubbles').style.pointerEvents = 'auto'")
    assert "covered" in bench.inspect([position(bench.game, 0, ["pass"])])[-1]


@pytest.mark.parametrize(
    ("part", "onto"),
    [
        (".actions", "[data-mine] .card"),
        (".prompt", ".table-marks .mark"),
        (".bubble", '[data-zone="stock"] [data-card]'),
    ],
)
def test_the_inspection_fails_for_a_planted_overlap(bench_page, part, onto):
    bench = Bench(page := bench_page(SMALL_PHONE), match("durak"))
    bench.skip(lambda game: "take" in game.legal().get(0, ()))
    bench.call("remark", 1, "Well played!")
    assert not bench.faults()
    page.evaluate(MOVE_ONTO, [part, onto])
    assert any("lies on" in fault for fault in bench.faults())


def tables_of(game):
    """Each preset with its fewest and its most seats."""
    options = all_games()[game].options
    for preset in [{"preset": preset} for preset in options.presets] or [{}]:
        counts = options.resolve(preset).seat_counts()
        for players in sorted({counts[0], counts[-1]}):
            yield players, preset


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES)
def test_every_preset_fits_every_screen_with_the_fewest_and_the_most_seats(bench_page, game):
    positions, looks = {}, {}
    for players, preset in tables_of(game):
        played = match(game, players, **preset)
        for seat, moves in first_chances(played, 100):
            # Presets that lay out the same table, and ask the same of it, need only one look.
            forms = {form_of(move): move for move in moves}
            races = sum(map(played.is_reaction, moves))
            likeness = str([[zone.id for zone in played.table.zones], len(played.pack()), races, *forms])
            positions.setdefault(likeness, position(played, seat, forms.values()))
            looks.setdefault(likeness, position(played, seat, []))
    for size in (SMALL_PHONE, SIDEWAYS, DESKTOP):
        bench = Bench(bench_page(size), match(game), language="ru")
        faults = bench.inspect(list((looks if size == DESKTOP else positions).values()))
        assert not faults, size


def shortest_match(game):
    """The options, seed and moves of a whole match that is soon over, yet gives seat 0 something to do."""
    fields = all_games()[game].options.model_json_schema()["properties"]
    options = {name: max(1, fields[name]["minimum"]) for name in LENGTHS if "minimum" in fields.get(name, {})}
    if "target" in fields:
        options["target"] = max(1, fields["target"]["default"] // 5)
    matches = []
    for seed in range(SEEDS):
        bots, moves = Bots(played := match(game, seed=seed, **options)), []
        while not played.over:
            moves.append(bots.next_move())
            played.apply(*moves[-1])
        own = sum(seat == 0 for seat, _ in moves)
        matches.append(((max(0, FEWEST_TAPPED - own), own), seed, moves))
    return options, *min(matches)[1:]


@pytest.mark.soak
@pytest.mark.parametrize("game", GAMES)
def test_a_match_is_played_to_its_end_by_tapping_on_a_phone(bench_page, game):
    options, seed, moves = shortest_match(game)
    change_settings(page := bench_page(PHONE), oneTap=True)
    bench = Bench(page, played := match(game, seed=seed, **options))
    layout, updates, tapped = played.view(0)["layout"], [], 0
    for seat, move in moves:
        if seat == 0:
            bench.deliver(updates)
            make_move(page, layout, move)
            updates, tapped = [], tapped + 1
        updates.append((events_view(played.apply(seat, move), 0), played.turn_view(0)))
    bench.deliver(updates)
    settle(page)
    assert played.over and tapped
    assert page.locator(".seat[data-winner]").count() == len(played.winners)
    assert page.locator(".deal-score .account").count() == len(layout["sides"])
