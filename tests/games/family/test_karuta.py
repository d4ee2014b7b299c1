import re

import pytest

from app.engine import CLOCK, Refused
from app.engine.audience import WATCHER
from app.games.family.karuta.sayings import SETS
from app.texts import LANGUAGES, Reader, catalogue
from tests.games.choices import choices
from tests.games.family.arranging import rows, sent
from tests.kit import legal, play, refusal, seen, start


def karuta(players=2, **options):
    """The readings are at positions 2, 0, 3 and 1."""
    return start("karuta", players, "I08 I17 I30 I02", "I30 I08 I02 I17", cards=4, **options)


def loud(game):
    [text] = [mark["text"] for mark in game.view(0)["marks"] if mark["style"] == "loud"]
    return Reader("en", "karuta").read(text)


def test_the_first_shuffle_lays_the_endings_and_the_second_of_those_alone_orders_the_reading():
    game = karuta(hints=False)
    endings = [Reader("en", "karuta")(face[1:]) for face in seen(game, 0, "table")]
    assert endings == ["makes a mountain", "tastes bitter", "is to win", "is proof"]
    assert (loud(game), len(game.table.decks[1])) == ("To give way …", 4)
    assert legal(game, 0) == legal(game, 1) == {"grab 0", "grab 1", "grab 2", "grab 3"}


def test_the_right_card_closes_the_window_and_a_pause_shows_the_whole_proverb():
    game = play(karuta(hints=False), "1 grab 2")
    assert (game.legal(), game.moment.millis, loud(game)) == (
        {CLOCK: ["time"]},
        2000,
        "To give way is to win",
    )
    assert "負けるが / 勝ち" in sent(game, 0)
    assert legal(play(game, "-1 time"), 0) == {"grab 0", "grab 1", "grab 3"}
    assert (game.moment.millis, loud(game)) == (10000, "Dust, heaped up, …")


def test_a_wrong_grab_costs_the_try():
    game = play(karuta(), "0 grab 0")
    assert refusal(game, 0, "grab 2") == "Wait for the next reading."
    assert set(game.legal()) == {1, CLOCK}


@pytest.mark.parametrize("moves", ["0 grab 0, 1 grab 1", "-1 time"])
def test_a_card_that_nobody_took_is_pointed_out_and_removed(moves):
    game = play(karuta(), moves)
    assert [mark["slot"] for mark in game.view(0)["marks"] if mark["text"]["id"] == "was-here"] == [2]
    assert game.legal() == {CLOCK: ["time"]}
    assert "grab 2" not in legal(play(game, "-1 time"), 0)


@pytest.mark.parametrize(("penalty", "row"), [(False, [0, 2]), (True, [-1, 2])])
def test_the_deal_ends_as_the_last_window_closes_with_no_pause(penalty, row):
    game = play(karuta(penalty=penalty), "0 grab 0, 1 grab 2, -1 time, 1 grab 0, -1 time, -1 time, -1 time")
    assert not game.over
    assert rows(play(game, "-1 time")) == [row]


def test_the_target_counts_cards_and_not_points():
    game = play(karuta(target=1, penalty=True), "0 grab 0, -1 time, -1 time, 0 grab 0")
    assert rows(game) == [[0, 0]]


def test_hints_put_the_letter_on_both_halves():
    game = karuta()
    hints = [mark["text"]["hint"] for mark in game.view(0)["marks"] if "slot" in mark]
    assert (hints, loud(game)) == (["ち", "れ", "ま", "ろ"], "ま · To give way …")
    assert "ま" not in sent(karuta(hints=False), 0)


def test_poems_are_hinted_by_number_and_there_are_only_24():
    assert loud(start("karuta", 2, "", "U04", preset="uta")).startswith("4 · I come out at Tago Bay")
    with pytest.raises(Refused):
        start("karuta", 2, preset="uta", cards=25)


def test_no_viewer_is_ever_sent_a_cards_name():
    game = play(karuta(), "0 grab 2, -1 time, -1 time, -1 time, 1 grab 3, -1 time, 1 grab 1")
    for viewer in (0, 1, WATCHER):
        assert not re.search(r"I\d\d", sent(game, viewer, game.history))


def test_neither_the_ids_nor_their_order_tell_which_halves_belong_together():
    sayings = [saying for cards in SETS.values() for saying in cards.values()]
    assert not {saying.opening for saying in sayings} & {saying.ending for saying in sayings}
    for half in ("opening.", "ending."):
        ids = [id for id in catalogue("en", "karuta") if id.startswith(half)]
        assert ids == sorted(ids)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(("name", "count"), [("proverbs", 48), ("poems", 24)])
def test_no_two_halves_are_alike(language, name, count):
    texts, sayings = catalogue(language, "karuta"), SETS[name].values()
    assert len({texts[saying.first_half["id"]] for saying in sayings}) == count
    assert len({texts[saying.face[1:]] for saying in sayings}) == count


def test_the_bot_grabs_the_right_card_and_is_quicker_as_the_table_empties():
    game = karuta()
    first = game.moment.reaction
    assert 180 < choices(game, 0).count("grab 2") < 200
    assert play(game, "0 grab 2, -1 time").moment.reaction < first
