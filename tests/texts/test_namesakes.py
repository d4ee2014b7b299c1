import pytest

from app.texts import Reader
from app.texts.bot_names import bot_name
from app.texts.namesakes import tell_apart


def labels(*names):
    return list(tell_apart(enumerate(names)).values())


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Оля", "Оля"),
        ("Оля", "ОЛЯ"),
        ("Оля", "\u004fля"),
        ("Оля", "О\u200bля\u3164"),
        ("Оля", "Оля\ufe0f"),
        ("Ann  Lee", "Ann\u00a0Lee"),
        ("Zoë", "Zoe\u0308"),
        ("Bill", "BiII"),
        ("Ann", "\uff21nn"),
    ],
)
def test_names_that_look_the_same_are_numbered(one, other):
    assert labels(one, other) == [one, f"{other} (2)"]


def test_names_that_differ_and_deleted_accounts_are_left_alone():
    names = ["Anna", "Ann A", "Zoe", "Zoë", "Мій", "Мии", "Botan", "", ""]
    assert labels(*names) == names


def test_a_number_never_collides_with_a_real_name():
    assert labels("Оля (2)", "Оля", "Оля", "Оля") == ["Оля (2)", "Оля", "Оля (3)", "Оля (4)"]
    assert labels("Оля", "Оля", "Оля (2)", "Оля") == ["Оля", "Оля (2)", "Оля (2) (2)", "Оля (3)"]


@pytest.mark.parametrize(
    "name", ["Bot", "bot 3", "Бот 2", "bot  VERA", "Бот Гліб", "Former player", "Колишній гравець"]
)
def test_a_person_cannot_pass_for_a_bot_or_a_deleted_account(name):
    assert labels(name) == [f"{name} (2)"]


def test_old_names_that_draw_nothing_are_shown_and_told_apart():
    assert labels("\u3164", "\u2800") == ["?", "? (2)"]


def test_in_an_older_match_a_bot_is_numbered_unless_it_is_the_only_one_of_two():
    t = Reader("en")
    assert [bot_name(t, 1, 2), bot_name(t, 1, 2, all_bots=True), bot_name(t, 2, 4)] == [
        "Bot",
        "Bot 2",
        "Bot 3",
    ]
