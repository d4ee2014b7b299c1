"""Every number of seats that the catalogue lists can be had, from one tap and from the form."""

import pytest

from app.games import all_games
from tests.support.pages import Page
from tests.support.room_form import Form


def tapped(server, game, **fields):
    guest = server.guest()
    answer = server.http.post(f"/games/{game}/play", data=fields, headers=guest.headers)
    assert answer.status_code == 303, answer.text
    code = answer.headers["location"].removeprefix("/r/")
    return server.connect(code, guest).view["room"]


def test_the_rules_offered_suit_every_listed_number_of_seats():
    for game in all_games().values():
        for preset in [None, *game.presets]:
            for players in game.seat_counts(preset):
                assert not game.table_for(players, preset)[1].objection(players), (game.id, preset, players)


@pytest.mark.parametrize(
    ("game", "players"),
    [
        (game.id, players)
        for game in all_games().values()
        for players in game.options.seats
        if game.options.resolve({}).objection(players)
    ],
)
def test_seats_that_the_usual_rules_refuse_start_all_the_same(sqlite_server, game, players):
    assert len(tapped(sqlite_server, game, players=players)["seats"]) == players
    assert len(Form(sqlite_server, game).room(players=str(players))["seats"]) == players
    assert len(Form(sqlite_server, game, players=players).room()["seats"]) == players


@pytest.mark.parametrize("address", ["/?players=5&q=nine", "/?q=nine+for+five", "/games/nine?players=5"])
def test_the_catalogues_number_of_players_reaches_the_button(sqlite_server, address):
    page = Page(sqlite_server.http.get(address))
    assert page.values("value", name="players", type="hidden")[0] == "5"


def test_the_deck_that_was_chosen_for_a_large_table_goes_when_the_table_shrinks(sqlite_server):
    form = Form(sqlite_server, "mau-mau", preset="pharaoh")
    form.send("check", players="9")
    assert (form.page.fields["option.deck"], form.page.fields["preset"]) == ("52", "pharaoh")
    assert form.send("check", players="4").fields["option.deck"] == "36"


def test_a_deck_that_somebody_chose_is_kept_and_the_refusal_says_what_to_change(sqlite_server):
    form = Form(sqlite_server, "mau-mau", players=7)
    page = form.send(option_deck="36")
    assert (page.status, page.fields["option.deck"]) == (422, "36")
    assert "Choose a larger deck, or fewer players" in form.part("refusal")
    form = Form(sqlite_server, "mau-mau")
    form.send("check", option_deck="32")
    assert form.send(players="7").status == 422 and "Choose a larger deck" in form.part("refusal")


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"players": "3", "preset": "teams"}, "four or six players"),
        ({"players": "7"}, "2, 3, 4, 5, 6"),
        ({"players": "many"}, "whole number"),
    ],
)
def test_an_impossible_tap_is_refused_in_words(sqlite_server, fields, reason):
    answer = sqlite_server.http.post("/games/durak/play", data=fields)
    assert answer.status_code == 422 and reason in answer.text


def test_a_short_form_is_offered_first_and_the_default_stays(sqlite_server):
    assert tapped(sqlite_server, "drunkard")["options"]["preset"] == "quick"
    assert tapped(sqlite_server, "drunkard", preset="classic")["options"]["goal"] == "all"
    assert Form(sqlite_server, "drunkard").page.values("value", name="preset")[0] == "quick"
    assert Form(sqlite_server, "drunkard").room()["options"]["preset"] == "quick"
    assert all_games()["drunkard"].options.resolve({}).preset == "classic"


@pytest.mark.parametrize("filters", [{"children": "on"}, {"q": "для детей"}])
def test_childrens_games_come_first_for_children(sqlite_server, filters):
    games = Page(sqlite_server.http.get("/", params=filters)).values("data-game")
    families = [all_games()[game].family for game in games]
    assert families[0] == "family" and "family" not in families[families.count("family") :]
