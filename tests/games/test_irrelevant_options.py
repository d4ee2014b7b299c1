"""An option that a summary leaves out as irrelevant must really change nothing."""

from random import Random

import pytest

from app.engine.options import Options, describe
from app.engine.shuffles import Seeded
from app.games import all_games, find_game
from tests.kit.audit import random_options

GAMES = [listing for listing in all_games().values() if listing.options.irrelevant is not Options.irrelevant]


def batches(listing):
    slow = pytest.mark.soak if listing.id in ("go", "mahjong") else pytest.mark.sweep
    yield pytest.param(listing, range(10), id=f"few-{listing.id}")
    yield pytest.param(listing, range(10, 30), id=f"many-{listing.id}", marks=slow)


@pytest.mark.parametrize(("listing", "seeds"), [batch for listing in GAMES for batch in batches(listing)])
def test_changing_idle_options_changes_no_move_and_no_score(listing, seeds):
    for seed in seeds:
        random = Random(seed)
        players, options = random_options(listing, random)
        changed = dict(options)
        for name in sorted(listing.resolve(players, options).irrelevant(players)):
            option = describe(listing.options)[name]
            if not option.is_text:  # which is left out only while it is empty
                changed[name] = random.choice(option.choices or range(option.low, option.high + 1))
        game, twin = (listing.start(players, rules, Seeded(seed)) for rules in (options, changed))
        while legal := game.legal():
            assert twin.legal() == legal, (options, changed)
            seat = random.choice(list(legal))
            move = random.choice(legal[seat])
            game.apply(seat, move)
            twin.apply(seat, move)
        assert (twin.totals, twin.winners) == (game.totals, game.winners), (options, changed)


@pytest.mark.parametrize(
    ("game", "players", "preset", "irrelevant"),
    [
        (
            "deberts",
            2,
            "moscow",
            "partners shared_melds bait_split short_bait dave dave_amount bait_charged no_trick_charged",
        ),
        ("deberts", 3, "1001", "partners short_bait dave dave_amount"),
        (
            "deberts",
            3,
            "short",
            "partners bait_split hanging bait_penalty no_trick_penalty claim "
            "bait_charged no_trick_charged four_sevens deals",
        ),
        ("durak", 2, "throw-in", "later first_transfer refusal pass_card throw_order"),
        ("durak", 3, "transfer", "later"),
    ],
)
def test_what_is_irrelevant_at_the_usual_tables(game, players, preset, irrelevant):
    assert find_game(game).resolve(players, {"preset": preset}).irrelevant(players) == set(irrelevant.split())
