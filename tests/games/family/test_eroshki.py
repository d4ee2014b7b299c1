import pytest

from tests.games.choices import choices
from tests.games.family.arranging import holding, rows, sent
from tests.kit import dealt, legal, play, seen, start


def eroshki(*hands, stock="", decks=(), **options):
    return start("eroshki", len(hands), dealt(*hands, then=stock), *decks, **options)


MIXED = ("6C 7C 6H", "7H 8H 8C", "6S 6D 9C")


def test_a_card_is_offered_to_any_other_seat_and_answered_unseen():
    game = eroshki(*MIXED)
    assert legal(game, 0) == {f"offer {seat} {card}" for seat in (1, 2) for card in MIXED[0].split()}
    events = game.apply(0, "offer 2 6C")
    assert "6C" not in sent(game, 2, events)
    assert (set(game.legal()), legal(game, 2)) == ({2}, {"give 6S", "give 6D", "give 9C"})
    events = game.apply(2, "give 6S")
    assert (set(game.hands[0]), set(game.hands[2])) == ({"6S", "7C", "6H"}, {"6C", "6D", "9C"})
    assert not any(card in sent(game, 1, events) for card in ("6C", "6S"))


def test_three_of_a_suit_go_out_after_the_deal_and_under_the_stock_in_the_standard_order():
    game = eroshki("AS 7S TS", *MIXED[:2])
    assert (game.stock.cards[-3:], set(game.legal())) == (("7S", "TS", "AS"), {1})
    assert legal(game, 1) == {"offer 2 6C", "offer 2 7C", "offer 2 6H"}


def test_the_last_seat_never_goes_out():
    assert rows(eroshki("6C 7C 8C", "6H 7H 8H")) == [[1, 0]]


def test_the_movers_hand_is_checked_first():
    game = eroshki("6C 7C 9S", "7H 8H 8C")
    game = holding(play(game, "0 offer 1 9S, 1 give 7H"), "hand", "6C 7C 6H", "7H 8H 8C")
    assert rows(play(game, "1 offer 0 8C, 0 give 6H")) == [[0, 1]]


def test_only_the_named_suit_will_do():
    assert set(eroshki("6C 7C 8C", "6H 7H 8H", "6S 6D 9C", suit="H").in_play) == {0, 2}


def test_a_fruitless_trading_lap_is_followed_by_one_stock_lap():
    game = eroshki("6C 6D 6H", "7C 7D 7H", stock="AS KS")
    play(game, "0 offer 1 6C, 1 give 7C, 1 offer 0 6C, 0 give 7C")
    assert legal(game, 0) == {"swap 6C", "swap 6D", "swap 6H"}
    events = game.apply(0, "swap 6D")
    assert ("AS" in game.hands[0], game.stock.cards[-1]) == (True, "6D")
    assert not any(card in sent(game, 1, events) for card in ("AS", "6D"))
    assert "offer 1 AS" in legal(play(game, "1 swap 7D"), 0)


def test_a_lap_in_which_somebody_went_out_is_followed_by_more_trading():
    game = eroshki(*MIXED)
    play(game, "0 offer 1 6H, 1 give 7H, 1 offer 2 8C, 2 give 6S, 2 offer 0 9C, 0 give 7H")
    assert legal(game, 1) == {"offer 2 6H", "offer 2 8H", "offer 2 6S"}


def test_a_seat_that_goes_out_as_a_partner_loses_its_turn():
    game = play(eroshki(*MIXED, "AS AD AC"), "0 offer 1 6H, 1 give 8C")
    assert set(game.legal()) == {2}


def test_blind_the_mover_draws_from_the_shuffled_hand():
    game = play(eroshki(*MIXED, decks=["9C 6S 6D"], blind=True), "0 offer 2 6C")
    assert game.legal() == {0: ["draw 0", "draw 1", "draw 2"]}
    assert seen(game, 0, "fan") == [None] * 3
    assert set(play(game, "0 draw 1").hands[2]) == {"9C", "6C", "6D"}


@pytest.mark.parametrize(("grab", "row"), [(0, [1, 0]), (1, [1, 1])])
def test_in_the_fog_the_later_card_in_the_standard_order_forgives(grab, row):
    game = eroshki("6C 7C 8C", "6H 7H 6S", decks=["AH 6S"], preset="fog")
    assert (game.legal(), len(game.table.decks[1])) == ({1: ["grab 0", "grab 1"]}, 36)
    assert rows(play(game, f"1 grab {grab}")) == [row]
    assert seen(game, 0, "fan") == ["AH", "6S"]


def test_at_the_limit_all_still_in_lose_with_no_fog():
    game = eroshki(*MIXED, preset="fog", max_turns=1)
    assert rows(play(game, "0 offer 2 6H, 2 give 9C")) == [[1, 0, 0]]


@pytest.mark.parametrize(("suit", "cards"), [("any", {"6H"}), ("H", {"6C", "7C"})])
def test_the_bot_parts_with_its_short_suit_or_with_what_is_not_named(suit, cards):
    moves = {f"offer {seat} {card}" for seat in (1, 2) for card in cards}
    assert set(choices(eroshki(*MIXED, suit=suit), 0)) == moves
