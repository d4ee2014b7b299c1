"""Records of matches that the room ended, in each command that reads records."""

import json

import pytest

from tests.cli.test_replay import answers, run
from tests.engine.samples import DONKA, FINISHED_BY_A_BOT, RESIGNED, WITH_DEAL_LIMIT, WITH_OUTCOME


def without_outcome(record):
    return {name: value for name, value in record.items() if name != "outcome"}


def test_the_referee_answers_over_with_the_outcomes_winners():
    assert answers(*WITH_OUTCOME) == (
        0,
        [
            {"legal": {}, "sheet": [[123, 0]], "totals": [123, 0], "over": True, "winners": [1]},
            {"legal": {}, "sheet": [[14, 5, 4, 3]], "totals": [14, 5, 4, 3], "over": True, "winners": [2]},
        ],
    )


def test_without_an_outcome_the_rules_decide():
    _, judged = answers(*map(without_outcome, WITH_OUTCOME), RESIGNED | {"outcome": None})
    assert [(one["over"], one["winners"]) for one in judged] == [(False, []), (True, [3]), (False, [])]


@pytest.mark.parametrize("record", WITH_OUTCOME)
def test_an_outcome_leaves_the_trace_as_it_was(record):
    _, (ended, plain) = answers(record, without_outcome(record), flags=["--trace"])
    assert ended["trace"] == plain["trace"]
    assert len(ended["trace"]) == len(record["moves"])


@pytest.mark.parametrize(
    ("reason", "winners", "words"),
    [
        ("resigned", [1], "The match ended when a player resigned.\nWon by seat 1."),
        ("time", [0], "The match ended when a player ran out of time.\nWon by seat 0."),
        ("forfeit", [3, 1], "The match ended when a player forfeited.\nWon by seat 1, seat 3."),
        ("agreed", [], "The match ended by agreement.\nNobody won."),
        ("abandoned", [], "The match was abandoned.\nNobody won."),
    ],
)
@pytest.mark.parametrize("moves", [DONKA["moves"], []])
def test_replay_says_how_the_match_ended(reason, winners, words, moves):
    result = run(json.dumps(DONKA | {"moves": moves, "outcome": {"reason": reason, "winners": winners}}))
    assert (result.exit_code, result.stdout.rstrip().endswith(words)) == (0, True)


def test_replay_names_the_rooms_winners_after_a_bot_finished():
    assert run(json.dumps(FINISHED_BY_A_BOT)).stdout.rstrip().endswith("played to the end.\nWon by seat 2.")


def test_a_match_of_so_many_deals_ends_after_them():
    _, judged = answers(*WITH_DEAL_LIMIT)
    assert [(one["sheet"], one["over"]) for one in judged] == [
        ([[13, 128], [93, 32]], True),
        ([[1, 0], [0, 1], [1, 0]], True),
    ]


@pytest.mark.parametrize("record", WITH_OUTCOME + WITH_DEAL_LIMIT)
def test_verify_proves_the_decks(record):
    result = run(json.dumps(record), command="verify")
    assert (result.exit_code, record["fairness"]["commitment"] in result.stdout) == (0, True)


def test_there_is_no_hint_once_the_room_has_ended_the_match():
    ended, going_on = (
        run(json.dumps(record), "--seat", "1", "--level", "normal", command="hint")
        for record in (RESIGNED, without_outcome(RESIGNED))
    )
    assert (ended.exit_code, ended.stdout) == (0, "\n")
    assert going_on.stdout.startswith("play ")


@pytest.mark.parametrize(
    ("outcome", "line", "words"),
    [
        ('"resigned"', 2, "“outcome” must have"),
        ("[]", 2, "“outcome” must have"),
        ('{\n"reason": "time"}', 2, "“outcome” must have"),
        ('{\n"winners": [0]}', 2, '“reason” must be one of "played", "resigned"'),
        ('{"winners": [0],\n"reason": "bored"}', 3, '“reason” must be one of "played", "resigned"'),
        ('{"reason": "time",\n"winners": 0}', 3, "“outcome” must have"),
        ('{"reason": "time", "winners": [0,\n"1"]}', 3, "“outcome” must have"),
        ('{"reason": "time", "winners": [0,\ntrue]}', 3, "“outcome” must have"),
        ('{"reason": "time", "winners": [0,\n2]}', 3, "seats from 0 to 1"),
        ('{"reason": "time", "winners": [0,\n-1]}', 3, "seats from 0 to 1"),
        ('{"reason": "time", "winners": [0,\n0]}', 3, "each named once"),
        ('{"reason": "abandoned",\n"winners": [0]}', 3, "has no winners"),
        ('{"winners": [0],\n"reason": "played"}', 3, "stop before the match is over"),
    ],
)
def test_a_malformed_outcome_is_refused_with_its_line(outcome, line, words):
    text = f'{json.dumps(without_outcome(RESIGNED))[:-1]},\n"outcome": {outcome}}}'
    answer = json.loads(run(text, "--json").stdout)
    assert (answer["line"], words in answer["error"], "at" in answer) == (line, True, False)
    for command, *flags in (["replay"], ["verify"], ["hint", "--seat", "0"]):
        result = run(text, *flags, command=command)
        assert (result.exit_code, words in result.output) == (1, True)
