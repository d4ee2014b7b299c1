"""Records of positions in which an expert once failed, or made a foolish move for some seeds."""

import json
from pathlib import Path

import pytest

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
