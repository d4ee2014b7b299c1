import pytest

from app.games import all_games
from app.texts import LANGUAGES
from app.texts.house_rules import summarise, title


def summary(game, players, language="en", **given):
    return summarise(language, game, players, all_games()[game].resolve(players, given).listed())


def test_the_usual_game_has_no_differences():
    rules = summary("deberts", 2)
    assert (rules.title, rules.differences) == ("Deberts · Moscow", [])
    assert "Points to win: 501" in rules.usual


def test_a_presets_rules_and_the_hosts_own_are_both_differences():
    rules = summary("black-donka", 4, preset="hearts", target=51)
    assert "The match ends at: 51" in rules.differences
    assert "The first lead: the two of clubs" in rules.differences
    assert not any(line.startswith(("The match ends", "The first lead")) for line in rules.usual)


def test_a_rule_that_is_usually_off_is_mentioned_only_when_on():
    line = "The jack of diamonds takes off 10"
    assert not any(line in each for each in summary("black-donka", 4).usual)
    assert summary("black-donka", 4, jack_of_diamonds=True).differences == [line]


def test_a_rule_that_makes_no_difference_is_left_out():
    assert "Four play as two pairs" in summary("deberts", 4).usual
    assert "Four play as two pairs" not in summary("deberts", 2).usual
    assert summary("deberts", 2, partners=False).differences == []


def test_an_old_match_is_described_as_far_as_its_options_still_exist():
    old = {"preset": "gone", "target": 51, "gone": True}
    assert summarise("en", "black-donka", 4, old) == ("Black Donka", ["The match ends at: 51"], [])
    assert summarise("en", "gone", 4, old) == ("gone", [], [])


def test_a_title_does_not_say_the_games_name_twice():
    assert title("en", "durak", "transfer") == "Transfer Durak"
    assert title("ru", "durak", "transfer") == "Дурак · Переводной"


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_preset_differs_from_the_usual_game_in_words(language):
    for game in all_games().values():
        for preset in list(game.options.presets)[1:]:
            players = game.options.resolve({"preset": preset}).seat_counts()[-1]
            rules = summary(game.id, players, language, preset=preset)
            assert rules.differences, (game.id, preset)
            assert not [line for line in rules.differences + rules.usual if "option." in line or "{" in line]
