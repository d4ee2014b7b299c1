from tests.docs.games_page import PAGE, page


def test_the_table_of_games_is_up_to_date():
    assert PAGE.read_text("utf-8") == page(), "Run: .venv/bin/python -m tests.docs.games_page"
