import ast
import re

import pytest

from app import DATA
from app.games import all_games
from app.texts import LANGUAGES, Reader, catalogue, pick_language
from app.texts.catalogue import SHARED, messages_in
from app.texts.reader import PLACEHOLDER

APP = DATA / "app"
TILES = DATA / "static/js/surfaces/tiles"
FOLDERS = [SHARED, *sorted(APP.glob("games/**/texts"))]


def placeholders(text):
    return {name for name, _, _ in PLACEHOLDER.findall(text)}


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(APP)))
@pytest.mark.parametrize("language", ["ru", "uk"])
def test_every_message_is_translated_with_the_same_values(folder, language):
    english, translated = messages_in(folder, "en"), messages_in(folder, language)
    assert english.keys() == translated.keys()
    for id, text in translated.items():
        assert placeholders(text) == placeholders(english[id]), id
        assert all(forms.count("|") == 2 for _, _, forms in PLACEHOLDER.findall(text) if forms), id


@pytest.mark.parametrize(
    ("language", "unwanted"),
    [("ru", r"раздач\w*|напарни\w*"), ("uk", r"\bздач\w*|напарни\w*|переводн\w*")],
    ids=["ru", "uk"],
)
def test_one_word_is_used_for_one_thing(language, unwanted):
    """The words are in docs/translating.md. What is only searched for may be spelt in any way."""
    found = {}
    for folder in FOLDERS:
        texts = [
            text
            for id, text in messages_in(folder, language).items()
            if not id.startswith(("slang", "search."))
        ]
        texts += [page.read_text("utf-8") for page in folder.glob(f"{language}.md")]
        if words := re.findall(unwanted, " ".join(texts).lower()):
            found[str(folder.relative_to(APP))] = words
    assert not found


def named_messages(file):
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        match node:
            case ast.Call(func=ast.Name(id="Msg"), args=[ast.Constant(value=id)]):
                yield id


def _overlap(one, other):
    return one.is_relative_to(other) or other.is_relative_to(one)


def test_every_message_named_in_the_source_has_a_text():
    missing = []
    for file in APP.rglob("*.py"):
        home = file.parent.parent if file.parent.name == "parts" else file.parent
        home = APP / "games" / "boards" if home == APP / "engine" / "boards" else home
        games = [id for id, game in all_games().items() if _overlap(game.folder, home)]
        known = {id for game in games or [None] for id in catalogue("en", game)}
        missing += [f"{file.relative_to(APP)}: {id}" for id in named_messages(file) if id not in known]
    assert not missing


def named_in(files):
    return {
        id
        for file in files
        for id in re.findall(r"\bt\(\s*[\"']([\w.-]+)[\"']\s*[,)]", file.read_text("utf-8"))
    }


def test_every_message_named_in_a_page_or_a_script_has_a_text():
    files = [*DATA.glob("templates/**/*.html"), *DATA.glob("static/**/*.js")]
    named = named_in(file for file in files if not file.is_relative_to(TILES))
    for_surfaces = messages_in(APP / "games" / "boards" / "texts", "en").keys()
    assert not named - catalogue("en").keys() - for_surfaces - {"name", "about"}


def test_every_message_named_at_the_mahjong_table_has_a_text():
    assert not named_in(TILES.rglob("*.js")) - catalogue("en", "mahjong").keys()


@pytest.mark.parametrize(
    ("language", "count", "text"),
    [
        ("en", 1, "1 point"),
        ("en", 21, "21 points"),
        ("ru", 21, "21 очко"),
        ("ru", 3, "3 очка"),
        ("ru", 11, "11 очков"),
        ("uk", 24, "24 очки"),
        ("uk", -10, "−10 очок"),
    ],
)
def test_plurals(language, count, text):
    assert Reader(language, "black-donka")("taken", count=count) == text


def test_a_name_is_never_read_as_a_placeholder():
    assert Reader("en", "black-donka", ["{seat}"])("takes-trick", seat=0) == "{seat} takes the trick"


def test_a_chosen_language_beats_the_browsers():
    assert pick_language(None, "de-DE,uk;q=0.9,en;q=0.8") == "uk"
    assert pick_language("ru", "uk") == "ru"
    assert pick_language("xx", "de") == next(iter(LANGUAGES))
