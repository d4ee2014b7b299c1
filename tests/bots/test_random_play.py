"""People make moves that no bot would, so every level and the coach are asked about random play."""

from random import Random

import pytest

from app.bots import choose, levels
from app.bots.coach.teachers import hint
from app.bots.experts import EXPERTS, expert_for
from app.bots.review import decisions_of, weigh
from app.engine import CLOCK
from app.engine.options import describe
from app.engine.records.record import Record
from app.engine.shuffles import Seeded
from app.games import all_games, find_game
from tests.bots.tables import varied
from tests.kit.audit import random_options


def play_at_random(game, random, most):
    """Asks every level at every position, as a hint does. Returns the moves."""
    moves, observer = [], game.observer()
    while not game.over and len(moves) < most:
        legal = game.legal()
        for seat in legal.keys() - {CLOCK}:
            for level in levels(game.id, game.options):
                move, _ = hint(observer.sight(seat), level, random, playouts=2)
                assert move in legal[seat] or (move is None and seat not in game.waiting())
        seat = random.choice(list(legal))
        moves.append((seat, random.choice(legal[seat])))
        game.apply(*moves[-1])
    return moves


@pytest.mark.parametrize("game_id", EXPERTS)
@pytest.mark.parametrize(
    "seeds",
    [pytest.param(range(3), id="few"), pytest.param(range(3, 15), id="many", marks=pytest.mark.soak)],
)
def test_the_expert_and_the_coach_cope_with_random_play(game_id, seeds):
    for seed in seeds:
        game, random = varied(game_id, seed), Random(seed)
        dealer = game.dealer
        record = Record(**game.notation(dealer=dealer, totals=None, moves=play_at_random(game, random, 120)))
        seat = random.randrange(game.players)
        decisions = decisions_of(record, seat)[-4:]
        slips, good_moves = weigh(record, seat, decisions, 2)
        assert {moment["index"] for moment in slips + good_moves} <= set(decisions)


def test_the_deberts_expert_copes_with_a_claim_that_was_passed_over():
    passed_over = 0
    for seed in range(12):
        game = find_game("deberts").start(2, {"obliged": True}, Seeded(seed), totals=[480, 480])
        random = Random(seed)
        while not game.sheet:
            legal = game.legal()[seat := game.waiting()[0]]
            assert choose(game.observer().sight(seat), "expert", random, playouts=2) in legal
            passed_over += "claim" in legal
            game.apply(seat, random.choice([move for move in legal if move != "claim"]))
    assert passed_over


@pytest.mark.sweep
@pytest.mark.parametrize("listing", all_games().values(), ids=lambda listing: listing.id)
def test_the_plain_bots_cope_with_random_play(listing):
    random = Random(listing.id)
    players, options = random_options(listing, random)
    assert play_at_random(listing.start(players, options, Seeded(0)), random, 60)


@pytest.mark.parametrize("game_id", EXPERTS)
def test_an_expert_names_every_option_and_covers_only_what_it_lists(game_id):
    options, expert = find_game(game_id).options, EXPERTS[game_id]
    assert expert.covered.keys() == describe(options).keys() - {"preset"}
    assert expert_for(game_id, usual := options.resolve({}))
    for forgotten in expert.covered:
        covered = {name: values for name, values in expert.covered.items() if name != forgotten}
        assert not type(expert)(covered=covered, decision=expert.decision).covers(usual)
