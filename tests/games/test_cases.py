"""Records whose outcome was worked out from the rules."""

import json
from pathlib import Path

import pytest

from app.engine import Refused
from app.engine.records.record import parse_record
from app.engine.records.referee import IllegalMove, judge
from app.games import find_game

CASES = [
    pytest.param(case, id=f"{file.stem}: {case['name']}")
    for file in sorted((Path(__file__).parents[1] / "cases").glob("*.jsonl"))
    for case in map(json.loads, file.read_text("utf-8").splitlines())
]


@pytest.mark.parametrize("case", CASES)
def test_case(case):
    expect = case["expect"]
    listing, record = find_game(case["game"]), parse_record(case)
    if "error" in expect:
        with pytest.raises(Refused) as refused:
            judge(listing, record)
        assert (refused.value.at if isinstance(refused.value, IllegalMove) else None) == expect.get("at")
        return
    answer = judge(listing, record)
    assert {field: comparable(answer, field) for field in expect} == {
        field: comparable(expect, field) for field in expect
    }


def comparable(answer, field):
    return (
        {seat: sorted(moves) for seat, moves in answer[field].items()} if field == "legal" else answer[field]
    )
