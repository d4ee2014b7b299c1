"""What makes tries comparable: deals that stand alone, and bots that repeat themselves."""

import os
import subprocess
import sys
from datetime import UTC, date, datetime
from random import Random

import pytest

from app import DATA
from app.bots.repeatable import choose_repeatably
from app.daily import days
from app.daily.plan import Plan, offered
from app.daily.results import Bar, Field
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.games import all_games, find_game


def play(plan, choose_own):
    """Returns the game, its moves, and for each deal how it opened and what was played."""
    game, moves, deals = plan.start(), [], {}
    observer = game.observer()
    while not game.over:
        opening = game.dealer, list(game.waiting()), [list(zone.cards) for zone in game.table.zones]
        seat = game.waiting()[0]
        sight = observer.sight(seat)
        moves.append(
            (seat, choose_own(game.deals, sight) if seat == 0 else choose_repeatably(sight, "normal"))
        )
        deals.setdefault(game.deals, [opening]).append(moves[-1])
        game.apply(*moves[-1])
    return game, moves, deals


def test_every_main_game_has_a_daily_deal():
    assert list(offered()) == [id for id, listing in all_games().items() if listing.flagship]


@pytest.mark.parametrize("game", offered())
def test_the_last_deal_goes_the_same_way_however_the_earlier_ones_went(game):
    random, earlier = Random(1), set()
    for seed in range(3):
        plan, last_deals = Plan.draw(game)._replace(seed=f"{seed:064x}", dealer=0), []
        for skill in (0, 0, 1):

            def choose_own(deal, sight, plan=plan, skill=skill):
                is_careful = skill or deal == plan.deals
                return choose_repeatably(sight, "normal") if is_careful else random.choice(sight.legal)

            played, moves, deals = play(plan, choose_own)
            last_deals.append(deals[plan.deals])
            earlier.add((seed, tuple(played.totals)))
            record = parse_record(played.notation(dealer=plan.dealer, totals=None, moves=moves))
            assert replay(find_game(game), record).totals == played.totals
        assert last_deals[0] == last_deals[1] == last_deals[2]
    assert len(earlier) > 3


def test_a_bot_never_throws_in_while_a_person_thinks():
    game, declined = Plan.draw("durak")._replace(seed="00" * 32, dealer=0).start(), 0
    while not game.over:
        for seat in game.legal().keys() - set(game.waiting()):
            assert choose_repeatably(game.observer().sight(seat), "normal") is None
            declined += 1
        seat = game.waiting()[0]
        game.apply(seat, game.legal()[seat][0])
    assert declined


@pytest.mark.parametrize("playouts", [3, pytest.param(200, marks=pytest.mark.sweep)])
def test_the_expert_and_the_bots_play_alike_in_any_process(playouts):
    program = f"""
from app.daily.expert import expert_score
from app.daily.plan import Plan, offered
from app.engine.cards.game import CardGame
apply = CardGame.apply
CardGame.apply = lambda game, seat, move: print(seat, move) or apply(game, seat, move)
for game in offered():
    print(expert_score(Plan.draw(game)._replace(seed="ab" * 32, dealer=0), 3, {playouts}))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", program], cwd=DATA, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    )
    assert first == second
    assert first.count(b"play") > 200


def test_a_day_closes_an_hour_after_midnight_utc():
    assert days.closes_at(date(2031, 12, 31)) == datetime(2032, 1, 1, 1, tzinfo=UTC)


def test_equal_scores_share_a_place_whichever_way_is_better():
    scores = {0: 1, 13: 2, 26: 1}
    assert [Field(scores, lowest_wins=True).place(score) for score in scores] == [1, 2, 4]
    assert [Field(scores, lowest_wins=False).place(score) for score in scores] == [4, 2, 1]


def test_the_bars_count_everybody_once_and_begin_with_the_best():
    assert Field({0: 2, 2: 1}, lowest_wins=True).bars() == [Bar(0, 0, 2), Bar(1, 1, 0), Bar(2, 2, 1)]
    bars = Field(dict.fromkeys(range(40, 400, 3), 2), lowest_wins=False).bars()
    assert (len(bars), sum(bar.people for bar in bars), bars[-1].low) == (7, 240, 40)
