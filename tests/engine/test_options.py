"""Settling house rules."""

import pytest

from app.engine import Refused
from app.engine.options import json_schema
from tests.engine.toy import TOY, ToyOptions


def reason(players=2, options=None, **start):
    with pytest.raises(Refused) as refused:
        TOY.start(players, options or {}, list, **start)
    return refused.value.reason["id"]


def test_nothing_given_is_the_first_preset_and_a_record_lists_every_option():
    assert ToyOptions.resolve({}).listed() == {"preset": "usual", "deals": 1, "size": 20, "open": False}


def test_an_option_given_beside_a_preset_overrides_it_even_with_the_default():
    options = ToyOptions.resolve({"deals": 1, "preset": "long"})
    assert (options.deals, options.size) == (1, 24)


def test_listed_options_resolve_to_themselves():
    options = ToyOptions.resolve({"preset": "long", "open": True})
    assert ToyOptions.resolve(options.listed()) == options


@pytest.mark.parametrize("value", [0, 10, True, 1.0, "1", None, [1]], ids=repr)
def test_a_number_is_a_whole_number_in_its_range(value):
    assert reason(options={"deals": value}) == "options.out-of-range"


@pytest.mark.parametrize(
    "options",
    [{"size": 20.0}, {"size": "20"}, {"open": 1}, {"open": "true"}, {"preset": None}, {"preset": []}],
    ids=repr,
)
def test_a_choice_must_match_in_type_as_well(options):
    assert reason(options=options) == "options.not-a-choice"


@pytest.mark.parametrize(
    ("table", "id"),
    [
        ({"options": {"seats": 2}}, "options.unknown"),
        ({"players": 4}, "options.seats"),
        ({"players": 3, "options": {"open": True}}, "open-is-for-two"),
        ({"dealer": 2}, "record.bad-dealer"),
        ({"dealer": -1}, "record.bad-dealer"),
        ({"totals": [0]}, "record.bad-totals"),
    ],
)
def test_a_table_that_cannot_start_says_why(table, id):
    assert reason(**table) == id


def test_the_seat_counts_are_those_with_no_objection():
    assert [ToyOptions.resolve({"open": open}).seat_counts() for open in (False, True)] == [[2, 3], [2]]


def test_the_schema_offers_the_presets_first_and_nothing_beyond_the_options():
    schema = json_schema(ToyOptions)
    assert list(schema["properties"]) == ["preset", "deals", "size", "open"]
    assert (schema["properties"]["preset"]["enum"], schema["additionalProperties"]) == (
        ["usual", "long"],
        False,
    )
