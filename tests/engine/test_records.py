"""The notation and the record, as docs/records.md has them, and the files that records come in."""

import json

import pytest

from app.engine import Refused
from app.engine.records.files import read_records, read_stream
from app.engine.records.record import parse_record
from app.engine.records.referee import replay
from app.games import find_game
from tests.engine.samples import DONKA, fair_record

LINE, PRETTY = json.dumps(DONKA), json.dumps(DONKA, indent=2)


def played(record):
    return replay(find_game(record["game"]), parse_record(record))


def both_ways(data):
    """A file reads the same whole, as the browser sends it, and line by line, as a pipe does."""
    whole, piped = (
        [(one.line, getattr(one.record, "reason", one.record)) for one in found]
        for found in (read_records(data), read_stream(data.splitlines(keepends=True)))
    )
    assert whole == piped
    return whole


def test_only_the_game_and_the_number_of_seats_are_needed():
    game = played({"game": "black-donka", "players": 4})
    assert (game.dealer, game.totals, game.options) == (0, [0] * 4, find_game("black-donka").resolve(4, {}))


def test_cards_leave_the_top_one_at_a_time_from_the_dealers_left():
    hands = played(DONKA | {"dealer": 1, "moves": []}).hands
    assert {"2C", "TH", "QS"} <= set(hands[2])
    assert [card in hands[seat] for seat, card in [(3, "3C"), (0, "4C"), (1, "5C")]] == [True] * 3


def test_cards_not_named_follow_in_the_standard_order():
    (deck,) = played(
        {"game": "durak", "players": 2, "options": {"packs": 2}, "decks": ["as, 6c"]}
    ).table.decks
    assert deck[:5] + deck[-2:] == ["AS", "6C", "6C", "7C", "7C", "KS", "AS"]


def test_a_shuffle_past_the_end_of_the_list_is_in_the_standard_order():
    game = played({"game": "black-donka", "players": 4})
    assert game.table.decks == [[rank + suit for suit in "CDHS" for rank in "23456789TJQKA"]]


def test_an_exported_record_lists_every_option_and_every_deck_in_full():
    record = fair_record("black-donka", target=30)
    assert record["options"].keys() == find_game("black-donka").options.model_fields.keys()
    assert {len(deck.split()) for deck in record["decks"]} == {52}
    assert record["deck_deals"] == list(range(1, len(record["decks"]) + 1))
    assert played(record).over


def test_other_fields_are_ignored():
    extras = {"name": 1, "expect": {"over": True}, "names": None, "stacks": [], "fairness": "?"}
    assert played(DONKA | extras).legal() == played(DONKA).legal()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("text", [LINE, PRETTY, f"{LINE[:-1]}\n}}"], ids=["line", "pretty", "brace below"])
def test_a_file_reads_alike_however_it_was_saved(encoding, newline, text):
    data = f"{text}\n\n{text}\n".replace("\n", newline).encode(encoding)
    assert both_ways(data) == [(1, parse_record(DONKA)), (text.count("\n") + 3, parse_record(DONKA))]


def test_a_list_of_records_knows_the_line_of_each():
    assert [line for line, _ in both_ways(f"[\n {LINE},\n\n {PRETTY}, {LINE}]".encode())] == [
        2,
        4,
        3 + len(PRETTY.splitlines()),
    ]


def test_files_joined_end_to_end_may_each_have_a_byte_order_mark():
    assert both_ways(f"{LINE}\n".encode("utf-8-sig") * 2) == [
        (1, parse_record(DONKA)),
        (2, parse_record(DONKA)),
    ]


def test_a_record_copied_from_a_chat_may_keep_its_fence():
    assert both_ways(f"```json\n{PRETTY}\n```\n".encode()) == [(2, parse_record(DONKA))]


def test_names_in_an_old_code_page_do_not_spoil_the_record():
    ((_, record),) = both_ways(json.dumps(DONKA | {"names": ["Оля"]}, ensure_ascii=False).encode("cp1251"))
    assert record.moves == parse_record(DONKA).moves


def test_a_line_that_is_cut_short_does_not_swallow_the_next():
    found = both_ways(f'{LINE}\n{{"game":\n{LINE}\n'.encode())
    assert found[1:] == [(2, {"id": "record.unreadable", "line": 2}), (3, parse_record(DONKA))]


@pytest.mark.parametrize("line", [LINE, "{ " + LINE[1:], "nonsense", "[1]", '{"game": }'])
def test_a_piped_line_is_answered_before_the_next_is_read(line):
    lines = iter([f"{line}\n".encode(), b"the next"])
    assert next(read_stream(lines)).line == 1
    assert list(lines) == [b"the next"]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("format", 2),
        ("game", 7),
        ("players", "4"),
        ("players", True),
        ("options", []),
        ("dealer", 1.5),
        ("totals", ["1"]),
        ("decks", "2C"),
        ("moves", ["play 2C"]),
        ("moves", [["0", "play 2C"]]),
    ],
)
def test_a_field_of_the_wrong_kind_is_named(field, value):
    with pytest.raises(Refused) as refused:
        parse_record(DONKA | {field: value})
    assert refused.value.reason["id"] == f"record.field.{field}"
