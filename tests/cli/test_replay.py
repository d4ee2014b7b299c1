import json
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import given

from app import DATA
from app.cli import main
from tests.engine.samples import DONKA, FILES, NASTY, QUICK, fair_record


def run(data, *flags, command="replay"):
    return CliRunner().invoke(main, [command, "-", *flags], input=data, catch_exceptions=False)


def answers(*records, flags=()):
    result = run("".join(json.dumps(record) + "\n" for record in records), "--json", *flags)
    return result.exit_code, [json.loads(line) for line in result.stdout.splitlines()]


def test_the_answer_has_the_legal_moves_of_seats_that_have_any():
    status, (answer,) = answers(DONKA | {"totals": [88, 40, 12, 94]})
    assert sorted(answer["legal"].pop("2")) == ["play 4C", "play 7C", "play AC", "play TC"]
    assert status == 0
    assert answer == {"legal": {}, "sheet": [], "totals": [88, 40, 12, 94], "over": False, "winners": []}


def test_the_trace_has_the_legal_moves_before_each_move():
    _, (traced,) = answers(DONKA, flags=["--trace"])
    _, earlier = answers(*(DONKA | {"moves": DONKA["moves"][:made]} for made in range(2)))
    assert traced["trace"] == [answer["legal"] for answer in earlier]
    assert answers(DONKA | {"moves": []}, flags=["--trace"])[1][0]["trace"] == []


def test_a_finished_match_has_a_row_a_deal_and_partners_show_the_same_figure():
    _, (answer,) = answers(fair_record("deberts", 4, target=301))
    assert (answer["over"], answer["legal"], answer["winners"] in ([0, 2], [1, 3])) == (True, {}, True)
    assert answer["sheet"]
    assert all(row[:2] == row[2:] for row in answer["sheet"])
    assert answer["totals"] == [sum(column) for column in zip(*answer["sheet"], strict=True)]


def test_a_deal_thrown_in_adds_no_row():
    passes = {"game": "deberts", "players": 2, "moves": [[1, "pass"], [0, "pass"]] * 2}
    assert "Deal 2" in run(json.dumps(passes)).stdout
    assert answers(passes)[1][0]["sheet"] == []


def test_the_end_of_a_moment_is_a_move_of_the_clock():
    opening = {"game": "karuta", "players": 2}
    status, (before, after) = answers(opening, opening | {"moves": [[-1, "time"]]})
    assert (status, before["legal"].keys(), after["legal"]) == (0, {"-1", "0", "1"}, {"-1": ["time"]})


def test_an_illegal_move_is_explained_and_the_other_records_are_still_judged():
    status, (bad, good) = answers(DONKA | {"moves": [[0, "play 2C"], [1, "play QS"]]}, DONKA)
    assert (status, bad, good["over"]) == (
        1,
        {"error": "You do not hold that card.", "at": 1, "line": 1},
        False,
    )


@pytest.mark.parametrize(
    ("change", "at_fault", "cause"),
    [
        ({"game": "chess"}, '"chess"', "There is no game called “chess”."),
        ({"players": 40}, '"players"', "The number of players"),
        ({"options": {"target": 101, "trumps": 1}}, '"trumps"', "no option “trumps”"),
        ({"options": {"target": -1}}, '"target"', "“target” must be a whole number"),
        ({"dealer": 4}, '"dealer"', "from 0 to 3"),
        ({"totals": [1]}, '"totals"', "each of the 4 seats"),
        ({"decks": ["2C", "3C 3C"]}, '"3C 3C"', "Deck 2 names 3C too often."),
        ({"decks": ["2C", "1S"]}, '"1S"', "not among the cards"),
        ({"moves": [[0, "play 2C"], "3C"]}, '"3C"', "a list of pairs"),
    ],
)
def test_a_record_that_cannot_start_names_the_line_and_the_cause_but_no_move(change, at_fault, cause):
    text = json.dumps(DONKA | change, indent=2)
    result = run(text, "--json")
    answer = json.loads(result.stdout)
    assert (result.exit_code, answer.keys(), cause in answer["error"]) == (1, {"error", "line"}, True)
    assert at_fault in text.splitlines()[answer["line"] - 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            '\n{"game": "black-donka", "players": 4,\n "moves": [[1, "play 2c"],\n  [2, "play q♠"]]}',
            "Line 4, move 1 (seat 2, “play QS”): You must follow clubs.",
        ),
        ('{"game": "durak",\n "players": 2\n "dealer": 1}', "not valid JSON at line 3, column 2"),
        ('\n\n{"players": 2}', "Line 3: The record has no “game”."),
        ('{"game": "durak",\n "decks": ["6C",]}', "comma"),
        ('{"game": “durak”}', "line 1, column 10: only straight double quotes"),
        (" \n", "The file holds no record."),
    ],
)
def test_a_person_is_told_the_line_and_the_cause(text, message):
    result = run(text)
    assert (result.exit_code, message in result.stderr) == (1, True), result.stderr


def test_the_account_tells_the_moves_and_ends_with_the_sheet():
    record = fair_record("black-donka", target=1)
    _, (answer,) = answers(record)
    lines = run(json.dumps(record)).stdout.strip().splitlines()
    assert [line.strip() for line in lines if ": play " in line] == [
        f"Seat {seat}: {move}" for seat, move in record["moves"]
    ]
    assert lines[-2].split() == ["Total", *map(str, answer["totals"])]
    assert lines[-1] == f"Won by {', '.join(f'seat {seat}' for seat in answer['winners'])}."


def test_a_file_saved_by_notepad_is_told_on_a_console_that_has_no_suit_signs(tmp_path):
    file = tmp_path / "партия.json"
    file.write_bytes(
        json.dumps(fair_record("deberts", 2, moves=20), indent=2).replace("\n", "\r\n").encode("utf-16")
    )
    command = [sys.executable, "-m", "app", "replay", file]
    told = subprocess.run(
        command, cwd=DATA, env={"PYTHONIOENCODING": "cp1251"}, capture_output=True, check=True
    )
    assert b"Not over" in told.stdout


@pytest.mark.parametrize("name", NASTY)
@pytest.mark.parametrize("command", ["replay", "verify"])
def test_a_nasty_file_is_refused_with_its_line(name, command):
    result = run(NASTY[name], command=command)
    assert (result.exit_code, "line 1" in result.output.lower()) == (1, True)


@QUICK
@given(FILES)
def test_any_file_gets_answers_or_reasons(data):
    result = run(data, "--json", "--trace")
    found = [json.loads(line) for line in result.stdout.splitlines()]
    assert all("error" in answer or "legal" in answer for answer in found)
    assert result.exit_code == run(data).exit_code == int(not found or any("error" in one for one in found))
    assert run(data, command="verify").exit_code == 1


@pytest.mark.parametrize(
    ("text", "seat", "move"),
    [
        ("(;GM[1]SZ[9];B[cc];W[gg])", "0", "place e5"),
        ("(;GM[4]SZ[15];B[hh])", "1", "place h9"),
        ("手合割：平手\n手数----指手---------消費時間--\n   1 ７六歩(77)\n", "1", "move 3c 3d"),
        ("V2.2\nPI\n+\n+7776FU\n-3334FU\n", "0", "promote 8h 2b"),
    ],
    ids=["go", "renju", "kif", "csa"],
)
def test_another_programs_file_is_refereed_like_a_record(text, seat, move):
    result = run(text.encode(), "--json")
    assert result.exit_code == 0
    assert move in json.loads(result.stdout)["legal"][seat]
