from random import Random

import pytest

from app.engine import Refused, deck, of_suit
from app.games.fishing.casino.bot import choose
from app.games.fishing.casino.options import CasinoOptions
from app.games.fishing.casino.score import score_side
from tests.kit import legal, play, refusal, seen, start


def two(eldest, table, dealer, **options):
    """Seat 0 moves first."""
    parts = [cards.split() for cards in (eldest, table, dealer)]
    order = [card for at in (0, 2) for cards in parts for card in cards[at : at + 2]]
    return start("casino", 2, " ".join(order), **options)


def example(**options):
    return two("9S 5D KC KD", "3C 6D 9H 4S", "AC TC QC QD", **options)


def trail_out(game):
    deal = game.deals
    while game.deals == deal and not game.over:
        game.apply(game.turn, f"trail {game.hands[game.turn].top}")
    return game


def test_cards_go_out_in_pairs_with_the_table_before_the_dealer():
    game = start("casino", 2)
    assert set(game.hands[0]) == {"2C", "3C", "8C", "9C"}
    assert set(game.loose) == {"4C", "5C", "TC", "JC"}
    assert set(game.hands[1]) == {"6C", "7C", "QC", "KC"}


def test_a_hand_of_six_gets_a_third_pair_but_not_among_three():
    game = start("casino", 2, hand=6)
    assert set(game.hands[0]) == {"2C", "3C", "8C", "9C", "AC", "2D"}
    assert len(game.loose) == 4
    assert len(start("casino", 3, hand=6).hands[0]) == 4


def test_empty_hands_get_four_more_and_the_table_none():
    game = start("casino", 2)
    for _ in range(8):
        game.apply(game.turn, f"trail {game.hands[game.turn].top}")
    assert set(game.hands[0]) == {"AC", "2D", "5D", "6D"}
    assert (len(game.loose), game.turn) == (12, 0)


def test_a_capture_takes_one_group_after_another():
    game = example()
    assert legal(game, 0) == {"trail 9S", "trail 5D", "trail KC", "trail KD", "capture 9S", "build 5D 9"}
    assert legal(play(game, "0 capture 9S"), 0) == {"add 9H", "add 3C", "add 6D"}
    assert refusal(game, 0, "add 4S") == "With that card you cannot make exactly 9."
    assert legal(play(game, "0 add 3C"), 0) == {"add 6D"}
    assert legal(play(game, "0 add 6D"), 0) == {"add 9H", "done"}
    assert legal(play(game, "0 add 9H"), 0) == {"done"}
    assert seen(play(game, "0 done"), 1, "table") == ["4S"]


def test_an_opponent_takes_over_a_single_build_by_raising_it():
    game = play(example(), "0 build 5D 9, 0 add 4S, 0 done, 1 raise AC 9, 1 done")
    assert game.builds == {10: (1, True)}
    assert "trail 9S" in legal(game, 0)


def test_a_multiple_build_cannot_be_raised():
    game = play(example(), "0 build 5D 9, 0 add 4S, 0 add 9H, 0 done")
    assert refusal(game, 1, "raise AC 9").startswith("Only a single build")


def test_an_owner_may_not_trail_and_its_capture_takes_the_build():
    game = play(example(), "0 build 5D 9, 0 add 4S, 0 done, 1 trail QC")
    assert legal(game, 0) == {"capture 9S"}
    assert refusal(game, 0, "build 9S 9") == "You must keep a card to capture each of your builds."
    play(game, "0 capture 9S, 0 done")
    assert set(seen(game, 1, "last-capture:0")) == {"9S", "5D", "4S"}


def test_a_build_is_never_part_of_a_group():
    game = play(two("2H 5D KC KD", "3C 4S JH JD", "9C TC QC QD"), "0 build 2H 5, 0 add 3C, 0 done")
    assert "capture 9C" not in legal(game, 1)


def test_a_second_build_of_a_value_joins_the_first():
    game = two("9S 5D KC KD", "3C 6D JH 4S", "3H 9C QC QD")
    play(game, "0 build 5D 9, 0 add 4S, 0 done, 1 build 3H 9")
    assert legal(game, 1) == {"add 6D"}
    play(game, "1 add 6D, 1 done")
    assert game.builds == {9: (1, False)}
    assert set(game.heaps) == {"5D", "4S", "3H", "6D"}


def test_a_build_of_a_cards_own_value_needs_a_table_card():
    game = play(two("9S 9D KC KD", "3C 6D JH 4S", "3H 9C QC QD"), "0 build 9S 9")
    assert legal(game, 0) == {"add 3C", "add 6D"}
    assert play(game, "0 add 3C, 0 add 6D, 0 done").builds == {9: (0, False)}


def test_a_court_captures_exactly_one_of_its_rank():
    game = play(two("JH 5D KC KD", "JS JD 9H 4S", "AC TC QC QD"), "0 capture JH")
    assert legal(game, 0) == {"add JS", "add JD"}
    assert legal(play(game, "0 add JS"), 0) == {"done"}


def test_royal_courts_add_up_and_an_ace_may_be_high():
    game = two("AS KD 2C 2D", "AC 6D 7H 8S", "3C TC QC QD", preset="royal")
    assert {"capture AS", "capture AS high", "capture KD"} <= legal(game, 0)
    play(game, "0 capture AS high")
    assert legal(game, 0) == {"add AC high", "add AC", "add 6D", "add 7H", "add 8S"}


@pytest.mark.parametrize("royal", [True, False])
def test_the_casinos_are_15_and_16_only_with_royal_values(royal):
    game = two("2S TD 3C 3D", "9C 6D 7H 8S", "4C TC QC QD", royal=royal, big_casinos=True)
    assert ({"capture 2S high", "capture TD high"} <= legal(game, 0)) == royal


def test_one_card_cannot_cover_two_builds():
    game = two("AS AD 6C KD", "AC 8D QH JS", "4C TC QC QD", preset="royal")
    play(game, "0 build 6C 14, 0 add 8D, 0 done, 1 trail QC")
    assert "capture AD" in legal(game, 0)
    assert "build AD 1" not in legal(game, 0)


def test_the_books_score():
    spades = of_suit(deck(), "S")
    plain = [card for card in deck() if card not in spades and card != "TD" and card[0] != "A"]
    first = [*spades[1:7], "TD", "AH", *plain[:20]]
    second = [card for card in deck() if card not in first]
    assert score_side(first, 1, CasinoOptions(), [second]).score == 7
    assert score_side(second, 0, CasinoOptions(), [first]).score == 5
    assert score_side(first, 1, CasinoOptions(sweeps=False), [second]).score == 6


def test_a_tie_for_cards_or_spades_scores_nothing():
    assert score_side(["3S", "4C"], 0, CasinoOptions(), [["4S", "5C"], ["6C"]]).score == 0


@pytest.mark.parametrize(("spades", "points"), [(False, 11), (True, 24)])
def test_the_points_in_a_whole_deck(spades, points):
    assert score_side(deck(), 0, CasinoOptions(spades=spades), [[]]).score == points


def test_the_last_capturer_gets_the_table_which_is_no_sweep():
    game = trail_out(play(example(), "0 capture 9S, 0 add 9H, 0 done"))
    assert (game.totals, game.dealer) == ([11, 0], 0)


def test_if_nobody_captures_nobody_scores():
    game = trail_out(start("casino", 3, max_deals=1))
    assert (game.totals, game.winners) == ([0, 0, 0], [0, 1, 2])


def test_a_sweep_scores_a_point():
    game = two("TS 5D KC KD", "AD 2C 3C 4C", "AC TC QC QD")
    play(game, "0 capture TS, 0 add AD, 0 add 2C, 0 add 3C, 0 add 4C, 0 done")
    assert trail_out(game).totals == [12, 0]


@pytest.mark.parametrize(("partners", "row"), [(True, [11, 0, 11, 0]), (False, [11, 0, 0, 0])])
def test_partners_pool_their_captures(partners, row):
    game = start("casino", 4, "2D", partners=partners)
    play(game, "0 trail 2D, 1 trail 3C, 2 trail 5C, 3 trail 9C, 0 capture 2C, 0 add 2D, 0 done")
    assert trail_out(game).totals == row


def test_partners_start_from_one_total():
    with pytest.raises(Refused):
        start("casino", 4, totals=[1, 0, 0, 0])


def test_the_winner_of_a_deal_may_deal_the_next():
    game = play(example(winner_deals=True), "0 trail KC, 1 capture TC, 1 add 6D, 1 add 4S, 1 done")
    assert trail_out(game).dealer == 1


@pytest.mark.parametrize(("totals", "winners"), [([10, 20], [0]), ([10, 21], []), ([9, 0], [])])
def test_a_side_wins_at_the_target_if_it_leads_alone(totals, winners):
    game = play(example(totals=totals), "0 capture 9S, 0 add 9H, 0 done")
    assert trail_out(game).winners == winners


def test_a_claim_needs_a_total_within_a_deal_of_the_target():
    assert "claim" in legal(example(totals=[10, 0]), 0)
    assert refusal(example(totals=[9, 20]), 0, "claim") == "You may claim only with a total of 10 or more."
    assert "claim" not in legal(example(totals=[20, 0], claims=False), 0)
    assert "claim" in legal(example(totals=[37, 0], preset="spade"), 0)


@pytest.mark.parametrize(("total", "winners", "bot_claims"), [(19, [0], True), (18, [1], False)])
def test_a_claim_counts_only_what_is_certain(total, winners, bot_claims):
    game = two("AS 5D KC KD", "AD 6D 9H 4S", "AC TC QC QD", totals=[total, 30])
    play(game, "0 capture AS, 0 add AD, 0 done, 1 trail QC")
    assert (choose(game.observer().sight(0), "normal", Random(0)) == "claim") == bot_claims
    play(game, "0 claim")
    assert (game.totals, game.winners) == ([total + 2, 30], winners)


def test_only_the_last_capture_can_be_looked_at():
    game = play(example(), "0 capture 9S, 0 add 9H, 0 done, 1 capture TC, 1 add 6D, 1 add 4S, 1 done")
    assert seen(game, 0, "won:0") == seen(game, 0, "last-capture:0") == seen(game, 0, "hand:1") == []
    assert seen(game, 0, "last-capture:1") == ["TC", "6D", "4S"]
