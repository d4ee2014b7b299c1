import json

import pytest
from click.testing import CliRunner

from app.cli.verify import command
from app.engine.shuffles import commitment
from app.games import all_games
from tests.engine.samples import fair_record
from tests.support.clients import play_on

RECORD = fair_record("black-donka", target=60)
DECKS, DEALS = RECORD["decks"], len(RECORD["decks"])
OTHER_SEED = bytes(32)


def verify(record, *flags):
    result = CliRunner().invoke(command, ["-", *flags], input=json.dumps(record), catch_exceptions=False)
    return result.exit_code, result.output


def with_deck(record, number, change):
    decks = list(record["decks"])
    decks[number] = " ".join(change(decks[number].split()))
    return record | {"decks": decks}


def with_fairness(**changes):
    return RECORD | {"fairness": RECORD["fairness"] | changes}


def rotated(cards):
    return [*cards[1:], cards[0]]


def test_a_match_played_on_a_server_verifies_against_the_hash_shown_before_it(server):
    (player,) = server.table(people=1, start=False, options={"target": 30})
    shown = player.view["room"]["fairness"]["next"]
    player.do("entropy", hex="C0FFEE")
    player.do("start")
    play_on([player])
    record = player.guest.get(f"/matches/{player.view['match']}/record.json").json()
    assert record["fairness"]["entropy"] == ["c0ffee", "", "", ""]
    status, said = verify(record, "--commitment", shown)
    assert (status, shown in said) == (0, True)


@pytest.mark.parametrize("game", all_games())
def test_every_games_shuffles_verify_and_its_last_cannot_be_changed(game):
    record = fair_record(game, moves=150)
    assert verify(record)[0] == 0
    for last in [number for number, deck in enumerate(record["decks"]) if len(set(deck.split())) > 1][-1:]:
        status, said = verify(with_deck(record, last, rotated))
        assert (status, f"In deal {record['deck_deals'][last]}, deck {last + 1} is not" in said) == (1, True)


def test_a_shuffle_in_mid_deal_is_named_by_its_deal():
    record = fair_record("witch", 3)
    assert len(record["decks"]) > 3
    assert "In deal 1, deck 3 is not" in verify(with_deck(record, 2, rotated))[1]


@pytest.mark.parametrize(
    ("record", "finding"),
    [
        (with_deck(RECORD, 1, lambda cards: [*cards[:-2], *cards[:-3:-1]]), "In deal 2, deck 2 is not"),
        (with_deck(RECORD, 1, lambda cards: cards[:-1]), "In deal 2, deck 2 is not"),
        (RECORD | {"decks": [DECKS[1], DECKS[0], *DECKS[2:]]}, "In deal 1, deck 1 is not"),
        (
            RECORD | {"decks": DECKS[:-1]},
            f"In deal {DEALS} the cards were shuffled, but the record has no deck",
        ),
        (RECORD | {"decks": []}, "In deal 1 the cards were shuffled"),
        (
            RECORD | {"decks": [*DECKS, DECKS[0]]},
            f"in deal {DEALS}, and no shuffle accounts for deck {DEALS + 1}",
        ),
        (
            RECORD | {"moves": RECORD["moves"][:60]},
            "The moves end in deal 2, and no shuffle accounts for deck 3",
        ),
        (RECORD | {"dealer": 1}, "In deal 1, the move does not fit"),
        (with_fairness(seed=OTHER_SEED.hex()), "nothing is proved from deal 1 on"),
        (with_fairness(commitment=commitment(OTHER_SEED)), "nothing is proved from deal 1 on"),
        (with_fairness(seed=OTHER_SEED.hex(), commitment=commitment(OTHER_SEED)), "In deal 1, deck 1 is not"),
        (with_fairness(entropy=["c0ffef", "", "", ""]), "In deal 1, deck 1 is not"),
        (with_fairness(entropy=["c0ffee,", "", ""]), "one “entropy” for each seat"),
        (with_fairness(seed="xyz"), "all in hex"),
        (RECORD | {"fairness": None}, "has no “fairness”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_whatever_differs_is_named(record, finding):
    status, said = verify(record)
    assert (status, finding in said) == (1, True), said


def test_a_record_forged_whole_is_caught_by_the_hash_that_was_seen():
    status, said = verify(RECORD, "--commitment", commitment(OTHER_SEED))
    assert (status, "not the one that you saw" in said) == (1, True)


def test_each_record_of_a_file_gets_a_line(tmp_path):
    file = tmp_path / "matches.jsonl"
    file.write_text(f"{json.dumps(with_deck(RECORD, 0, rotated))}\n{json.dumps(RECORD).lower()}\n", "utf-16")
    result = CliRunner().invoke(command, [str(file)])
    bad, good = result.output.splitlines()
    assert (result.exit_code, bad[:17]) == (1, "Line 1: In deal 1")
    assert good.startswith(f"Line 2: {DEALS} decks follow")
