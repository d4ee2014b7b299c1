import re
from collections import Counter

from app import DATA
from app.games import all_games
from app.texts import catalogue
from app.texts.catalogue import SHARED, messages_in, script_catalogue

FOR_PAGES = messages_in(SHARED, "en", "page-")


def test_no_two_topics_give_the_same_id():
    topics = [file.name.removesuffix("en.toml") for file in SHARED.glob("*.en.toml")]
    ids = Counter(id for topic in topics for id in messages_in(SHARED, "en", topic))
    assert [id for id, count in ids.items() if count > 1] == []


def test_no_game_rewords_a_page_by_accident():
    for game in all_games():
        assert FOR_PAGES.items() <= catalogue("en", game).items(), game


def test_no_script_names_a_text_that_browsers_are_not_sent():
    scripts = "".join(file.read_text("utf-8") for file in DATA.glob("static/**/*.js"))
    named = set(re.findall(r'\bt\(\s*"([\w.-]+)"', scripts))
    assert named & script_catalogue("en").keys()
    assert not named & FOR_PAGES.keys()
