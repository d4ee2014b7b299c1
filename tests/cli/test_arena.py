import json
import os
import pty
import subprocess
import sys

import pytest
from click.testing import CliRunner

from app import DATA
from app.bots.arena import Contest, estimate
from app.cli.arena import command


def arena(line):
    return CliRunner().invoke(command, line.split(), catch_exceptions=False)


def figures(line):
    result = json.loads(arena(f"{line} --json").stdout)
    return {bot["bot"]: (bot["mean"], bot["interval"], bot["wins"]) for bot in result["bots"]}


def test_the_json_gives_each_bots_mean_score_inside_its_interval():
    result = arena("black-donka --bots normal,random,random,random --deals 8 --jobs 1 --json")
    answer = json.loads(result.stdout)
    assert (answer["deals"], answer["seatings"], answer["lowest_wins"], result.stderr) == (8, 4, True, "")
    normal, random = answer["bots"]
    assert (normal["bot"], normal["seats"], random["bot"], random["seats"]) == ("normal", 1, "random", 3)
    assert normal["interval"][0] < normal["mean"] < normal["interval"][1]
    assert normal["mean"] < random["mean"]


def test_an_option_reaches_the_rules():
    [(mean, interval, _)] = figures(
        "black-donka --bots easy,easy,easy,easy --deals 2 --jobs 1"
        " --option jack_of_diamonds=true --option injection=off"
    ).values()
    assert (mean, interval) == ((26 - 10) / 4, [4, 4])


def test_which_way_the_score_runs_follows_the_house_rules():
    line = "durak --bots easy,random --deals 1"
    assert "a lower score is better" in arena(line).stdout
    assert "a higher score is better" in arena(f"{line} --option scoring=points").stdout


def test_every_seating_meets_the_same_cards():
    """At Durak with no expert, the two levels are one bot, so only the cards could tell them apart."""
    contest = Contest("durak", ("expert", "normal"), {"preset": "japanese"})
    for number in range(5):
        scores = [result.score for result in contest.play_round(number)]
        assert scores[:2] == scores[2:]


def test_the_result_is_the_same_on_any_number_of_cores():
    line = "deberts --bots expert,normal --deals 4 --playouts 5"
    assert figures(f"{line} --jobs 1") == figures(f"{line} --jobs 2") != figures(f"{line} --jobs 1 --seed 1")


def test_all_cores_are_used_unless_told_otherwise(monkeypatch):
    asked, run = [], Contest.run
    monkeypatch.setattr(os, "cpu_count", lambda: 3)
    monkeypatch.setattr(Contest, "run", lambda self, count, jobs: asked.append(jobs) or run(self, count, 1))
    assert "±" in arena("durak --bots easy,random --deals 4").stdout
    assert asked == [3]


def test_a_terminal_is_shown_a_progress_bar():
    ours, theirs = pty.openpty()
    line = [sys.executable, "-m", "app", "arena", "durak", "--bots=easy,random", "--deals=2", "--jobs=1"]
    with os.fdopen(ours, "rb", buffering=0) as terminal, os.fdopen(theirs, "wb") as stderr:
        subprocess.run(line, cwd=DATA, stdout=subprocess.DEVNULL, stderr=stderr, check=True)
        shown = b""
        while b"2/2" not in shown:
            shown += terminal.read(1024)
    assert b"1/2" in shown


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("chess --bots easy,easy", "no game called “chess”"),
        ("durak --bots easy,wizard", "'wizard' is not one of"),
        ("black-donka --bots expert,normal", "one bot for each seat"),
        ("durak --bots easy,easy --option teams", "KEY=VALUE"),
        ("durak --bots easy,easy --option deck=7", "“deck” must be one of"),
        ("durak --bots easy,easy --option colour=red", "no option “colour”"),
        ("durak --bots easy,easy --deals 0", "--deals"),
        ("durak --bots easy,easy --deals 1 --matches 1", "either"),
    ],
)
def test_a_bad_request_is_refused_in_words(line, words):
    result = arena(line)
    assert result.exit_code and words in result.stderr


def test_the_interval_is_students_with_the_round_as_its_unit():
    assert estimate([[1], [3]]) == pytest.approx((2, 12.71))
    assert estimate([[1, 1], [3, 3]] * 5) == pytest.approx((2, 2.262 / 3), rel=0.005)
    assert estimate([[1, 3]]) == (2, None)
