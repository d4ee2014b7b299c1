import pytest

from app.games import all_games
from app.texts import LANGUAGES, Reader
from app.texts.search import Found, aliases, find


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("crocodile", Found("mau-mau", "crocodile")),
        ("КРОКОД", Found("mau-mau", "crocodile")),
        ("hearts", Found("black-donka", "hearts")),
        ("czech fool", Found("mau-mau")),
        ("черная  донка", Found("black-donka")),
        ("девятка", Found("nine")),
        ("дев'ятка", Found("nine")),
        ("переводной дурак", Found("durak", "transfer")),
        ("deberts kharkiv", Found("deberts", "kharkov")),
        ("old maid", Found("witch", alias="Old Maid")),
    ],
)
def test_a_name_is_found_however_it_is_typed(query, found):
    assert next(find(query)) == found


def test_a_games_own_name_does_not_bring_up_all_its_presets():
    assert [found for found in find("durak") if found.game == "durak"] == [Found("durak")]


def test_no_words_find_every_game_and_strange_ones_none():
    assert [found.game for found in find(" ?! ")] == list(all_games())
    assert list(find("chess")) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_of_every_game_finds_it(language):
    for game in all_games().values():
        t = Reader(language, game.id)
        for name in (
            t("name"),
            *aliases(t),
            *(t(f"preset.{preset}.name") for preset in game.options.presets),
        ):
            assert game.id in {found.game for found in find(name)}, name
