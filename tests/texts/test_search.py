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


@pytest.mark.parametrize(
    "word", ["болт", "бейт", "ХВ", "БЗ", "ВіС", "берц", "палтіна", "прикуп", "послед", "об'яз"]
)
def test_a_games_slang_finds_it_without_being_shown_as_its_name(word):
    assert Found("deberts") in find(word)


def test_no_words_find_every_game_and_strange_ones_none():
    assert [found.game for found in find(" ?! ")] == list(all_games())
    assert list(find("backgammon")) == []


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


@pytest.mark.parametrize(
    ("query", "game"),
    [
        ("Дурака", "durak"),
        ("играть в дурака", "durak"),
        ("грати в дурня", "durak"),
        ("деберца", "deberts"),
        ("чёрную донку", "black-donka"),
        ("в козла", "goat"),
        ("пьяницу", "drunkard"),
        ("п'яницю", "drunkard"),
        ("млинця", "pancake"),
        ("ведьмы", "witch"),
        ("чешского дурака", "mau-mau"),
        ("goats", "goat"),
        ("how to play durak", "durak"),
        ("три листика", "three-leaves"),
        ("nine", "nine"),
        ("21", "point"),
    ],
)
def test_a_name_is_found_in_any_of_its_forms(query, game):
    assert next(find(query)).game == game


@pytest.mark.parametrize(
    "query",
    [
        "kids",
        "games for children",
        "для детей",
        "детские игры",
        "ребёнку",
        "для дітей",
        "дитячі",
        "для всей семьи",
    ],
)
def test_an_audience_finds_the_childrens_games(query):
    assert [found.game for found in find(query)] == [id for id, game in all_games().items() if game.children]


@pytest.mark.parametrize(
    ("players", "queries"),
    [
        (2, "2 players, two-player games, for two, 1-2 players, вдвоём, на двоих, для 2-х, удвох, на двох"),
        (3, "3, 3 players, 3players, three players, втроем, на троих, 3 игрока, для трьох, 3 гравці, утрьох"),
        (7, "for 7, seven people, всемером, на семь человек, сім гравців"),
        (12, "12 players, для двенадцати игроков, на 12 осіб"),
    ],
)
def test_a_number_of_seats_is_understood_in_words_or_digits(players, queries):
    seating = [id for id, game in all_games().items() if players in game.options.seats]
    for query in queries.split(", "):
        assert [found.game for found in find(query)] == seating, query


def test_wishes_and_a_name_narrow_the_search_together():
    assert {found.game for found in find("для детей на 15 человек")} == {"chukhny", "money-box", "witch"}
    assert "durak-armenian" in {found.game for found in find("дурак вдвоём")}
    assert "durak-armenian" not in {found.game for found in find("дурак втроём")}
    assert list(find("chess for kids")) == []
    assert all(all_games()[found.game].minutes <= 5 for found in find("quick games"))
