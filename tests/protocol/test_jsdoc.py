from typing import Literal

import pytest
from msgspec import UNSET, Struct, UnsetType
from pydantic import BaseModel

from app import DATA
from app.protocol.jsdoc import Typedefs, script


def test_the_scripts_types_are_up_to_date():
    assert (DATA / "static/js/net/protocol.js").read_text("utf-8") == script(), "Run `make types`."


def properties(cls):
    typedefs = Typedefs()
    typedefs.expression(cls)
    return [line.removeprefix(" * @property ") for line in typedefs.comments[-1].splitlines()[2:-1]]


def test_a_frames_field_is_optional_only_if_it_can_be_left_out():
    class Sample(Struct, tag="sample"):
        names: list[str | None]
        pair: tuple[int, bool]
        always: Literal["a", "b"] = "a"
        sometimes: dict[str, float] | UnsetType = UNSET

    class Sparse(Struct, omit_defaults=True):
        seats: tuple[int, ...] = ()

    assert properties(Sample) == [
        '{"sample"} type',
        "{(string | null)[]} names",
        "{[number, boolean]} pair",
        '{"a" | "b"} always',
        "{Record<string, number>} [sometimes]",
    ]
    assert properties(Sparse) == ["{number[]} [seats]"]


def test_a_commands_field_is_optional_if_it_has_a_default():
    class Sample(BaseModel):
        ref: str | None = None
        seat: int

    assert properties(Sample) == ["{number} seat", "{string | null} [ref]"]


def test_an_annotation_without_a_jsdoc_type_is_an_error_rather_than_any():
    with pytest.raises(TypeError, match="no JSDoc type"):
        Typedefs().expression(bytes)
