import pytest

from app.engine import EVERYONE, Msg, Refused
from tests.games.choices import ever_chosen
from tests.kit import legal, play, refusal, start


def ending(top, *hands, stock="", **options):
    """A late position: these hands, and only these cards left in the stock."""
    game = start("chukhny", len(hands), f"{top} {stock}", **options)
    for hand, cards in zip(game.hands, hands, strict=True):
        game.table.move(cards.split(), game.stock, hand)
    game.table.move(game.stock.cards[len(stock.split()) :], game.stock, game.discard, seen_by=EVERYONE)
    return game


def test_a_seat_draws_until_it_has_the_next_rank_and_must_then_cover():
    game = play(start("chukhny", 3, "9C JD 9D TS"), "0 draw, 0 draw")
    assert legal(game, 0) == {"draw"}
    assert refusal(game, 0, "play JD") == "Only the next rank covers: ten."
    assert legal(play(game, "0 draw"), 0) == {"play TS"}
    assert play(game, "0 play TS").legal() == {1: ["draw"]}


@pytest.mark.parametrize(("size", "lowest"), [(36, "6D"), (52, "2D")])
def test_the_lowest_rank_covers_an_ace(size, lowest):
    game = play(start("chukhny", 2, f"AC {lowest}", deck=size), "0 draw")
    assert legal(game, 0) == {f"play {lowest}"}


def test_only_the_top_card_is_taken_and_the_next_seat_plays_any():
    game = play(ending("9C", "TC 6C", "6D", "AS 7S"), "0 play TC, 1 take")
    assert (set(game.hands[1]), game.pile.cards) == ({"6D", "TC"}, ())
    assert legal(game, 2) == {"play AS", "play 7S"}


def test_the_draw_that_empties_the_stock_lets_empty_hands_out():
    game = play(ending("9C", "6C", "", "7S", stock="TC"), "0 draw, 0 play TC")
    assert game.legal() == {2: ["take"]}


def test_the_last_seat_with_cards_loses_and_deals():
    game = play(ending("9C", "TC", "6D", "", deals=2), "0 play TC")
    assert (game.totals, game.dealer) == ([0, 1, 0], 1)


def test_the_thirtieth_take_without_a_cover_stops_the_deal():
    game = ending("6S", "6C 6D", "8C 8D 8H", "TC TD TH TS")
    for _ in range(29):
        game.apply(game.turn, "take")
        game.apply(game.turn, game.legal()[game.turn][0])
    assert not game.over
    game.apply(game.turn, "take")
    assert game.sheet[0]["notes"][0] == Msg("stopped")
    assert game.totals == [0, 0, 1]


def test_more_than_eight_need_the_large_deck():
    assert start("chukhny", 15, deck=52).legal()
    with pytest.raises(Refused):
        start("chukhny", 9)


def test_the_bot_leads_a_card_that_it_would_never_get_to_cover_with():
    game = play(ending("QC", "6C 8C", "7C 7D JC", "9C 9D TS"), "0 take")
    assert ever_chosen(game, 1) == {"play 7C", "play 7D"}
    game = play(ending("QC", "6C 6D 6H", "7C 7D JC", "9C 9D"), "0 take")
    assert ever_chosen(game, 1) == {"play JC"}
