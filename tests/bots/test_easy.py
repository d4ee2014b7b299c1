"""The easy bots are weak, but never absurd."""

from random import Random

import pytest

from app.bots import choose
from app.engine import deck, of_suit, rank, suit
from app.engine.shuffles import Seeded
from app.games import find_game
from app.games.parts.trumps import trump_of
from tests.bots.tables import moves_of, sight


def easy_moves(game_id, players, *, deals=6, options=None, when=lambda game: True):
    """What the easy bot would do at each turn of some deals."""
    for seed in range(deals):
        game = find_game(game_id).start(players, options or {}, Seeded(seed))
        for seat, _ in moves_of(game, seed):
            if when(game):
                view = sight(game, seat)
                yield view, choose(view, "easy", Random(seed + len(view.events)))


def test_easy_black_donka_never_takes_a_trick_with_its_own_donka_unless_it_must():
    chances = 0
    for view, move in easy_moves("black-donka", 4):
        trick = view.cards("trick")
        would_head = not trick or (suit(trick[0]) == "S" and not {"KS", "AS"} & set(trick))
        if would_head and "play QS" in view.legal and len(view.legal) > 1:
            chances += 1
            assert move != "play QS"
    assert chances


def test_easy_deberts_never_throws_a_ten_or_an_ace_to_a_lost_trick_when_it_has_a_small_card():
    chances = 0
    for view, move in easy_moves("deberts", 2):
        cards, trick = view.args("play"), view.cards("trick")
        lost = trick and rank(trick[0]) == "A" and trump_of(view) not in map(suit, cards)
        ranks = set(map(rank, cards))
        if lost and ranks & set("TA") and ranks & set("789"):
            chances += 1
            assert rank(move[-2:]) not in "TA"
    assert chances


def test_easy_durak_never_picks_up_a_card_that_it_can_beat_nor_throws_in_a_trump_early():
    defences = 0
    for view, move in easy_moves("durak", 2):
        table = view.zone("table")
        if view.args("beat") and len(table["cards"]) == 1:
            defences += 1
            assert move.startswith("beat")
        if table["cards"] and view.count("stock") and move and move.startswith("play"):
            assert suit(move[-2:]) != trump_of(view)
    assert defences


def unseen_of(view, card):
    gone = {*view.hand, *(played for event in view.moved("trick") for played in event["cards"])}
    return set(of_suit(deck(getattr(view.options, "deck", 52)), suit(card))) - gone


def is_small(card, view):
    return rank(card) in "23456789" and suit(card) != trump_of(view)


@pytest.mark.parametrize("game_id", ["black-donka", "deberts"])
def test_easy_leads_no_plain_suit_that_has_run_out_while_it_has_a_small_card_of_another(game_id):
    chances = 0
    for view, move in easy_moves(game_id, 4, deals=60, when=lambda game: not game.trick):
        cards = [card for card in view.args("play") if suit(card) != trump_of(view)]
        dead = [card for card in cards if not unseen_of(view, card)]
        if game_id == "deberts" and not unseen_of(view, f"J{trump_of(view)}"):
            continue  # with the trumps gone, such a card is a winner
        if dead and any(is_small(card, view) for card in cards if card not in dead):
            chances += 1
            assert move[-2:] not in dead
    assert chances > 5


@pytest.mark.parametrize("preset", ["throw-in", "transfer"])
def test_easy_durak_leads_no_ace_king_or_trump_while_it_has_a_small_plain_card(preset):
    chances = 0
    for view, move in easy_moves("durak", 2, options={"preset": preset}, when=lambda game: not game.pairs):
        if any(is_small(card, view) for card in view.args("play")):
            chances += 1
            assert suit(move[-2:]) != trump_of(view) and rank(move[-2:]) not in "KA"
    assert chances > 20
