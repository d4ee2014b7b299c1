import json

import pytest

from app.games import all_games
from app.texts import LANGUAGES, Reader
from tests.support.pages import Page


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_game_is_taught_with_pictured_cards_and_lists_its_presets(sqlite_server, language):
    for game in all_games().values():
        t, page = Reader(language, game.id), Page(sqlite_server.http.get(f"/games/{game.id}?lang={language}"))
        assert (page.status, page.unread()) == (200, []), game.id
        assert {"part-1", "part-2"} <= set(page.values("id")), game.id
        assert "<figure>" in page.html and "```" not in page.text and not page.values("style"), game.id
        if len(game.options.presets) > 1:
            assert page.values("value", name="preset") == list(game.options.presets)
            assert all(t(f"preset.{preset}.name") in page.text for preset in game.options.presets)


def test_a_pictured_card_has_a_spoken_name(sqlite_server):
    page = Page(sqlite_server.http.get("/games/black-donka?lang=en"))
    assert set(page.values("aria-label", **{"data-card": "QS"})) == {"queen of spades"}


def test_a_page_opened_for_a_preset_offers_to_play_that_one(sqlite_server):
    page = Page(sqlite_server.http.get("/games/mau-mau?preset=crocodile&players=3"))
    assert page.values("value", name="preset")[0] == "crocodile"
    assert "/games/mau-mau/new?preset=crocodile&players=3" in page.links


def test_a_tables_rules_are_told_in_the_viewers_language(sqlite_server):
    query = {"players": 2, "options": json.dumps({"target": 301}), "lang": "ru"}
    summary = sqlite_server.http.get("/games/deberts/summary", params=query).json()
    assert summary.keys() == {"title", "differences", "usual"}
    assert summary["differences"] == [Reader("ru", "deberts")("option.target.label") + ": 301"]


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/games/chess", 404),
        ("/games/%00/new", 404),
        ("/games/durak?preset=%00&players=%ED%A0%80", 200),
        ("/games/durak/summary?players=99", 422),
        (f"/games/durak/summary?players={'9' * 5000}", 422),
        ("/games/durak/summary?players=2&options=[1]", 422),
        ('/games/durak/summary?players=2&options={"\\ud800":1}', 422),
        ('/games/durak/summary?players=2&options={"deck":[]}', 422),
    ],
    ids=lambda value: str(value)[:50],
)
def test_a_bad_address_is_answered_in_words(sqlite_server, path, status):
    page = Page(sqlite_server.http.get(path))
    assert (page.status, page.unread()) == (status, [])


def test_texts_for_pages_are_not_sent_to_tables(sqlite_server):
    sent = sqlite_server.http.get("/texts/uk.json?game=durak").json()
    assert "home.title" not in sent and {"name", "refusal.over"} <= sent.keys()
