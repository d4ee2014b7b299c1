"""Records of positions in which an expert once failed, or made a foolish move for some seeds."""

import json
from pathlib import Path

import pytest

from app.bots.coach.judging import judge
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.games import find_game
from tests.bots.tables import expert_moves

FILE = Path(__file__).parents[1] / "cases" / "bots" / "faults.jsonl"
CASES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_expert_makes_a_sound_move_whatever_the_seed(case):
    game = replay(find_game(case["game"]), parse_record(case))
    assert expert_moves(game, case["seat"]) <= set(case["sound"])


@pytest.mark.parametrize("case", [case for case in CASES if "about to claim" in case["name"]])
def test_a_review_does_not_call_it_a_saving_to_lose_the_match_sooner(case):
    sight = replay(find_game(case["game"]), parse_record(case)).observer().sight(case["seat"])
    assert judge(sight, len(case["moves"]), case["sound"], playouts=50).slip is None
