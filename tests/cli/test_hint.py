import json
import os
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app import DATA
from app.cli.hint import command
from app.engine.records.record import Record
from app.engine.records.referee import replay
from app.games import find_game
from tests.kit import dealt

LEAD = {
    "game": "durak",
    "players": 2,
    "options": {"first": "dealer-left"},
    "dealer": 1,
    "decks": [dealt("AH KH 6C TD AS KC", "QH JC JD QS KD AD", then="TH")],
}
DEFENCE = LEAD | {"moves": [[0, "play 6C"]]}


def hint(records, *flags):
    lines = "".join((record if isinstance(record, str) else json.dumps(record)) + "\n" for record in records)
    return CliRunner().invoke(command, ["-", *flags], input=lines, catch_exceptions=False)


def running(*flags, **env):
    return subprocess.Popen(
        [sys.executable, "-m", "app", "hint", "-", *flags],
        cwd=DATA,
        env=os.environ | env,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )


def test_each_record_gets_a_line_and_its_own_seat_overrides_the_flag():
    records = [LEAD, DEFENCE | {"seat": 1}, LEAD | {"seat": 1}, LEAD | {"seat": None}]
    result = hint(records, "--seat", "0", "--level", "normal")
    assert (result.exit_code, result.stdout) == (0, "play 6C\nbeat 6C JC\n\nplay 6C\n")


@pytest.mark.parametrize("level", ["easy", "normal", "expert"])
def test_a_file_is_read_and_every_level_makes_a_legal_move(level, tmp_path):
    (file := tmp_path / "deal.json").write_text(json.dumps(DEFENCE, indent=2))
    result = CliRunner().invoke(command, [str(file), "--seat", "1", "--level", level])
    assert result.stdout.removesuffix("\n") in replay(find_game("durak"), Record(**DEFENCE)).legal()[1]


def test_with_a_seed_every_record_starts_from_it():
    def answers(seed):
        return set(
            hint([LEAD] * 8, "--seat", "0", "--level", "easy", "--seed", str(seed)).stdout.splitlines()
        )

    by_seed = [answers(seed) for seed in range(8)]
    assert all(len(moves) == 1 for moves in by_seed)
    assert len(set.union(*by_seed)) > 1


def test_a_program_gets_each_answer_before_it_sends_the_next_and_another_process_gets_the_same():
    records = [DEFENCE | {"seat": 1}, {"game": "deberts", "players": 4, "seat": 1}]
    records.append({"game": "black-donka", "players": 4, "options": {"passing": "left"}, "seat": 2})

    def talk(hash_seed):
        with running("--seed", "7", PYTHONHASHSEED=hash_seed) as process:
            for record in records:
                print(json.dumps(record), file=process.stdin, flush=True)
                yield process.stdout.readline()

    answers = list(talk("1"))
    assert all(answer.strip() for answer in answers)
    assert list(talk("2")) == answers


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ('{"game": }', "not valid JSON"),
        (LEAD | {"game": "chess"}, "no game called “chess”"),
        (LEAD | {"moves": [[0, "play 7C"]]}, "move 0: You do not hold"),
        (LEAD | {"seat": 2}, "a seat from 0 to 1"),
        (LEAD | {"seat": True}, "a seat from 0 to 1"),
        (LEAD | {"seat": "0"}, "a seat from 0 to 1"),
    ],
)
def test_a_bad_record_is_explained_and_the_answers_stay_in_step(bad, words):
    result = hint([bad, LEAD], "--seat", "0", "--level", "normal")
    assert (result.exit_code, result.stdout) == (1, "\nplay 6C\n")
    assert "line 1" in result.stderr and words in result.stderr


def test_a_seat_must_be_named_somewhere():
    result = hint([LEAD])
    assert (result.exit_code, "--seat" in result.stderr) == (1, True)


def test_a_reason_follows_the_move_only_when_it_is_asked_for():
    records = [DEFENCE | {"seat": 1}, LEAD | {"seat": 1}]
    assert hint(records, "--level", "normal").stdout == "beat 6C JC\n\n"
    explained = hint(records, "--level", "normal", "--why").stdout
    assert explained.startswith("beat 6C JC\tJ♣ ") and explained.endswith(".\n\n")
