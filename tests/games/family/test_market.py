import pytest

from app.engine import Kind
from app.engine.audience import WATCHER
from tests.games.choices import choices
from tests.games.family.arranging import holding, rows, sent
from tests.kit import dealt, legal, play, refusal, seen, start

HANDS = ("TC 6C 6D 6H 7C 7D", "TS TD 8C 8D 9C 9D", "JC JD QC QD KC KD")


def market(stock="", **options):
    return start("market", 3, dealt(*HANDS, then=stock), **options)


def without_stock(*hands, **options):
    game = holding(start("market", len(hands), **options), "hand", *hands)
    game.table.move(game.stock.cards, game.stock, game.table.zone("gone", Kind.ASIDE))
    game._flush_events()
    return game


@pytest.mark.parametrize(("players", "each"), [(2, 6), (3, 6), (4, 5), (6, 5)])
def test_the_deal(players, each):
    assert len(start("market", players).stock) == 36 - players * each


def test_while_there_is_a_stock_only_the_left_neighbour_is_asked_for_a_rank_held():
    game = market()
    assert legal(game, 0) == {"ask 1 6", "ask 1 7", "ask 1 T"}
    assert refusal(game, 0, "ask 2 T") == "While the market has cards, ask your left neighbour."
    assert refusal(game, 0, "ask 1 9") == "Ask only for a rank that you hold."


@pytest.mark.parametrize(("give_all", "given"), [(False, {"TD"}), (True, {"TD", "TS"})])
def test_the_first_card_or_all_are_handed_over_in_public_and_the_asker_moves_again(give_all, given):
    game = play(market(give_all=give_all), "0 ask 1 T")
    assert set(game.hands[0]) - set(HANDS[0].split()) == given
    assert all(card in sent(game, WATCHER) for card in given)
    assert set(game.legal()) == {0}


@pytest.mark.parametrize(
    ("card", "open_draw", "shown", "turn"),
    [("7S", False, True, 0), ("AS", True, True, 1), ("AS", False, False, 1)],
)
def test_a_card_from_the_market(card, open_draw, shown, turn):
    game = market(card, open_draw=open_draw)
    events = game.apply(0, "ask 1 7")
    assert card in game.hands[0]
    assert (card in sent(game, 2, events), set(game.legal())) == (shown, {turn})


def test_a_book_made_by_an_unasked_card_is_laid_but_the_turn_passes():
    game = play(market("6S", max_asks=1), "0 ask 1 7")
    assert (len(seen(game, 1, "books:0")), set(game.legal())) == (4, {1})


def test_a_book_is_laid_straight_after_the_deal():
    game = start("market", 2, dealt("6C 7C 8C 9C TC JC", "AC AD AH AS KC KD"), max_asks=1)
    assert rows(play(game, "0 ask 1 6")) == [[0, 1]]


def test_with_no_stock_anyone_is_asked_and_a_miss_passes_the_turn_left():
    game = without_stock("6C", "7C", "7D")
    assert legal(game, 0) == {"ask 1 6", "ask 2 6"}
    assert set(play(game, "0 ask 2 6").legal()) == {1}


def test_a_seat_with_no_cards_is_out_though_there_is_a_stock():
    game = holding(start("market", 3), "hand", "6C 6D 6H", "6S 7C", "8C")
    assert play(game, "0 ask 1 6").legal() == {1: ["ask 2 7"]}


def test_the_deal_ends_when_fewer_than_two_have_cards():
    game = holding(start("market", 2), "hand", "6C 6D 6H 7C", "6S")
    assert rows(play(game, "0 ask 1 6")) == [[1, 0]]


def test_the_bot_asks_for_what_is_known_to_be_held_and_avoids_what_failed():
    game = play(without_stock("6C", "7C 7D 6D", "8C"), "0 ask 2 6")
    assert set(choices(game, 1)) == {"ask 0 6"}
    assert set(choices(play(game, "1 ask 2 7, 2 ask 0 8"), 0)) == {"ask 1 6"}
