import pytest

from app.core.messages import Refused
from app.texts.typed import clean_chat, clean_name, clean_room_name, is_visible, visible_name

CLEANERS = {"name": clean_name, "room-name": clean_room_name, "chat": clean_chat}
# Unicode's Default_Ignorable_Code_Point, first and last of each range.
IGNORABLE = [
    (0xAD, 0xAD), (0x34F, 0x34F), (0x61C, 0x61C), (0x115F, 0x1160), (0x17B4, 0x17B5), (0x180B, 0x180F),
    (0x200B, 0x200F), (0x202A, 0x202E), (0x2060, 0x206F), (0x3164, 0x3164), (0xFE00, 0xFE0F),
    (0xFEFF, 0xFEFF), (0xFFA0, 0xFFA0), (0xFFF0, 0xFFF8), (0x1BCA0, 0x1BCA3), (0x1D173, 0x1D17A),
    (0xE0000, 0xE0FFF),
]  # fmt: skip
INVISIBLE = [
    "\u3164",
    "\u2800",
    "\u115f\u1160",
    "\ufe0f",
    "\u0301\u0301",
    "\u20dd",
    "\U000e0041\U000e007f",
    "\u2065",
    "\uffff",
    "\ue000",
    "\ufffc",
    "\U0001d159",
    "\U00013441",
    " \u3164 \u2800\u00a0\u200d\u3000\u0301 ",
]
VISIBLE = [
    "Ann",
    "Їжак",
    "e\u0301",
    "한",
    "किरण",
    "7",
    ".",
    "⠁",
    "♠\ufe0f",
    "👩\u200d👩\u200d👧",
    "\U0001fae9",  # an emoji of Unicode 16
    "\u3164a",
]


def refusal(clean, text):
    with pytest.raises(Refused) as refused:
        clean(text)
    return refused.value.reason["id"]


@pytest.mark.parametrize("kind", CLEANERS)
def test_text_that_draws_nothing_is_refused_as_such(kind):
    assert {refusal(CLEANERS[kind], text) for text in INVISIBLE} == {f"typed.{kind}-invisible"}


@pytest.mark.parametrize("kind", CLEANERS)
def test_text_that_draws_something_is_kept_as_typed(kind):
    assert [CLEANERS[kind](f" {text} ") for text in VISIBLE] == VISIBLE


def test_no_default_ignorable_character_counts_as_visible():
    points = [point for first, last in IGNORABLE for point in range(first, last + 1)]
    assert [hex(point) for point in points if is_visible(chr(point))] == []


def test_a_room_name_holds_1_to_60_characters():
    assert clean_room_name("я" * 60) == "я" * 60
    assert {refusal(clean_room_name, text) for text in ("", "  ", "я" * 61)} == {"typed.room-name-length"}
    assert refusal(clean_room_name, "two\nlines") == "typed.control"


def test_a_stored_name_that_draws_nothing_is_shown_as_something():
    assert {visible_name(text) for text in INVISIBLE} == {"?"}
    assert [visible_name(text) for text in VISIBLE] == VISIBLE
