"""The special rules, one by one."""

import pytest

from app.engine.shuffles import BadDeck
from tests.games.durak.tables import HANDS, cards, deal, facing, held, log, position, why
from tests.kit import dealt, legal, play, seen, start

BEATEN_OFF = "0 play 7C, 1 beat 7C 8C, 0 pass"


def test_albanian_sorts_the_stock_by_rank_and_leaves_equals_and_the_turned_card_alone():
    stock = deal(then="AH 6S KS AS KC AD", twist="albanian").stock.cards
    assert (stock[:5], stock[-1]) == (("AS", "AD", "KS", "KC", "KH"), "AH")


def test_armenian_leads_the_top_of_the_stock_as_a_whole_lead():
    game = play(position("6C 6D 6S", "AS KS QS", stock="7S 9H", twist="armenian", lead="three"), "0 flip")
    assert (game.unbeaten(), game.waiting()) == (["7S"], [1])
    assert why(game, 0, "flip") == "A card of the stock is led only to an empty table."


def test_armenian_may_lead_the_turned_card_and_then_no_more():
    game = play(position("6C", "AS", stock="9H", twist="armenian"), "0 flip, 1 take")
    assert ("9H" in game.hands[1], why(game, 0, "flip")) == (True, "The stock is gone.")


def test_an_english_attacker_with_no_pair_may_pass_or_flip():
    game = position("6C 7D", "AS KS", stock="9H", twist="armenian", lead="english")
    assert legal(game, 0) == {"pass", "flip"}


def test_boring_begins_with_the_highest_rank_whatever_trumps_are():
    game = position("KC KD QH 6C", "AS AC", twist="boring", lead="pair")
    assert legal(game, 0) == {"play KC", "play KD"}
    assert why(game, 0, "play QH") == "You must lead your highest rank, the king."


def test_the_chinese_nine_beats_off_the_unbeaten_cards_too():
    game = position("7D 7C 7S AC", "9D 6C 6S", twist="chinese", scoring="points")
    play(game, "0 play 7D, 0 play 7C")
    assert legal(game, 1) == {"beat 7D 9D", "take"}
    play(game, "1 beat 7D 9D")
    assert (facing(game), held(game, 1), game.scoring.earned) == ((1, 0), cards("6C 6S"), [0, 2])


@pytest.mark.parametrize("partial", [False, True])
def test_a_chinese_taker_gets_only_the_first_attack_card_beaten_or_not(partial):
    game = position("7C 7D AC", "8C 6S", twist="chinese", partial=partial)
    assert held(play(game, "0 play 7C, 0 play 7D, 1 beat 7C 8C, 1 take"), 1) == cards("6S 7C")


def test_circular_hands_move_to_the_next_seat_still_in_play():
    game = play(position("7C 6D", "8C", "AS", "KS QS", twist="circular"), "0 play 7C, 1 beat 7C 8C")
    assert [held(game, seat) for seat in range(4)] == [cards("KS QS"), set(), {"6D"}, {"AS"}]
    assert facing(game) == (2, 3)


def test_in_empty_only_an_empty_hand_draws_and_it_draws_six():
    game = position("7C", "8C AS", stock="6C 6D 6S 7D 7S 8D 9H", twist="empty")
    play(game, "0 play 7C, 1 beat 7C 8C")
    assert [len(hand) for hand in game.hands] == [6, 1]


# Magadan.


def test_all_but_the_last_card_dealt_are_locked_and_do_not_earn_the_lead():
    game = deal(then="9C", twist="magadan")
    assert [seen(game, seat, f"hand:{seat}") for seat in (0, 1)] == [["KD"], ["AC"]]
    assert (seen(game, 0, "locked:0"), game.attacker) == ([], 1)


def test_locked_cards_count_in_drawing_and_a_good_defence_frees_the_earliest():
    game = start(
        "durak", 2, dealt("6H 7D 9S TS KD 7C", "8D 7S JH QS AC 8C", then="9H 6C 6D"), twist="magadan"
    )
    play(game, "0 play 7C, 1 beat 7C 8C")
    assert (held(game, 0), held(game, 1)) == ({"6C"}, cards("8D 6D"))


def test_the_end_of_the_stock_frees_every_locked_card():
    assert [len(hand) for hand in start("durak", 6, twist="magadan").hands] == [6] * 6
    game = start("durak", 3, deck=20, twist="magadan", first="dealer-left")
    play(game, "0 play TS, 1 beat TS JS")
    assert [len(hand) for hand in game.hands] == [6] * 3


# Poker.


def changing(hand="6C 6D 6S", stock="AC AD KS 9H", **options):
    return play(position("7C 7D 7S 8C", hand, stock=stock, twist="poker", **options), "0 play 7C")


def test_two_cards_go_above_the_turned_one_and_two_are_drawn():
    game = play(changing(), "1 swap 6D")
    assert {seat: set(moves) for seat, moves in game.legal().items()} == {1: {"swap 6C", "swap 6S"}}
    play(game, "1 swap 6C")
    assert (held(game, 1), game.stock.cards) == (cards("6S AC AD"), ("KS", "6D", "6C", "9H"))
    assert why(game, 1, "swap 6S") == "You have changed cards in this bout already."


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ({"hand": "6C"}, "Only a hand of two to six cards may change."),
        ({"hand": "6C 6D 6S 8D 8S 9C 9D"}, "Only a hand of two to six cards may change."),
        ({"stock": "AC 9H"}, "The stock has too few cards for a change."),
    ],
)
def test_when_there_is_no_change(table, reason):
    assert why(changing(**table), 1, "swap 6C") == reason


def test_after_a_transfer_the_new_defender_may_change_too():
    game = play(changing("6C 6D 7H", transfer="yes"), "1 swap 6C, 1 swap 6D, 1 transfer 7H")
    assert "swap 8C" in legal(game, 0)


# Recycled.


def recycling(shuffle):
    pack = dealt(*HANDS[:2], then="9H 6C 6D")
    return play(start("durak", 2, pack, shuffle, twist="recycle"), f"{BEATEN_OFF}, 1 play 7S, 0 beat 7S 9S")


def test_every_second_bout_beaten_off_is_shuffled_into_the_stock_by_the_next_deck():
    game = play(recycling("9S 7S AH"), "1 pass")
    assert ("9S" in game.hands[1], "7S" in game.hands[0], game.stock.top) == (True, True, "AH")
    assert (set(game.discard), seen(game, 0, "stock"), game.stock.cards[-1]) == (cards("7C 8C"), ["9H"], "9H")


@pytest.mark.parametrize("card", ["9H", "7C", "KD"], ids=["turned", "discarded", "held"])
def test_that_deck_may_name_no_other_card(card):
    with pytest.raises(BadDeck):
        play(recycling(card), "1 pass")


def test_without_a_stock_nothing_is_recycled():
    game = play(position("7C 9S AC", "8C 7S AD", twist="recycle"), BEATEN_OFF)
    assert not play(game, "1 play 7S, 0 beat 7S 9S, 1 pass").stock


# Royal.


@pytest.mark.parametrize(
    ("attack", "answers"),
    [("6C", "AC AH"), ("6H", "AH"), ("7C", "KC AC KH AH")],
)
def test_the_lowest_rank_is_beaten_only_by_its_own_ace_or_the_trump_ace(attack, answers):
    game = play(position(f"{attack} 8D", "KC AC AD KH AH", twist="royal"), f"0 play {attack}")
    assert legal(game, 1) == {"take", *(f"beat {attack} {card}" for card in answers.split())}


@pytest.mark.parametrize(("size", "lowest"), [(36, "6C"), (52, "2C")])
def test_the_trump_ace_is_beaten_by_the_lowest_rank_of_the_pack(size, lowest):
    game = play(position("AH 8D", f"{lowest} 7C KH", twist="royal", deck=size), "0 play AH")
    assert legal(game, 1) == {f"beat AH {lowest}", "take"}


def test_guarded_spades_outrank_the_royal_rule():
    game = play(position("6S 8D", "AH AS", twist="royal", spades="guarded"), "0 play 6S")
    assert legal(game, 1) == {"beat 6S AS", "take"}


# I don't believe.


def covered(card, **options):
    game = position("7C 8D 7D", "8C 6S AS", "7S KS", twist="bluff", throw_order="free", **options)
    return play(game, f"0 play 7C, 1 cover 7C {card}")


def test_a_cover_stops_everything_until_the_attacker_has_spoken():
    game = covered("6S")
    assert dict(game.legal()) == {0: ["believe", "doubt"]}
    assert why(game, 2, "play 7S") == "Ann is deciding whether to believe it."


def test_a_card_believed_stands_face_down_and_opens_no_rank():
    game = play(covered("8C"), "0 believe")
    assert (legal(game, 0), seen(game, 0, "table")) == ({"play 7D", "pass"}, ["7C", None])
    assert facing(play(game, "0 pass, 2 pass")) == (1, 2)


@pytest.mark.parametrize(("card", "picker", "then"), [("8C", 0, (1, 2)), ("6S", 1, (2, 0))])
def test_after_a_doubt_whoever_was_wrong_picks_up_everything(card, picker, then):
    game = play(covered(card, partial=True), "0 doubt")
    assert ({"7C", card} <= held(game, picker), facing(game)) == (True, then)


def test_a_penalty_is_neither_beaten_off_nor_taken():
    honest = play(covered("8C", scoring="points"), "0 doubt")
    caught = position("7C 6C", "7D AS", twist="bluff", scoring="epaulettes")
    play(caught, "0 play 7C, 1 cover 7C 7D, 0 doubt")
    assert (honest.scoring.earned, caught.scoring.earned) == ([0, 0, 0], [0, 0])


def test_a_change_of_trump_turns_up_a_card_that_was_believed():
    game = play(
        covered("6S", trump="changing", stock="6C 6D 9C 9D TC TD TS JC JD JS QC QD QS 9H"), "0 believe"
    )
    assert seen(play(game, "0 pass, 2 pass"), 2, "stock") == ["6S"]


# Reversed.


def blind(**options):
    return position("7C 9D 7D", "6S 8C 7S", "KS 7H QS", twist="blind", **options)


def test_every_position_may_be_tried_and_gaps_close():
    game = play(blind(transfer="yes"), "0 play 0")
    assert legal(game, 0) == {"play 0", "play 1"}
    assert legal(game, 1) == {"take", *(f"{move} {n}" for move in ("beat 7C", "transfer") for n in range(3))}
    assert play(game, "0 play 1").unbeaten() == ["7C", "7D"]
    assert why(game, 1, "beat 7C 3") == "You do not hold that card."


@pytest.mark.parametrize(
    ("moves", "picker", "row", "then"),
    [
        ("0 play 0", 0, "7D 7C 9D", (1, 2)),
        ("1 beat 7C 0", 1, "8C 7S 7C 6S", (2, 0)),
        ("1 transfer 1", 1, "6S 7S 7C 8C", (2, 0)),
        ("1 beat 7C 1, 0 pass, 2 play 0", 2, "7H QS 7C 8C KS", (1, 2)),
    ],
)
def test_a_wrong_card_brings_the_table_to_the_end_of_the_movers_row(moves, picker, row, then):
    game = play(blind(transfer="yes", partial=True), f"0 play 0, {moves}")
    assert (game.hands[picker].cards, facing(game)) == (tuple(row.split()), then)


def test_a_right_card_transfers():
    assert facing(play(blind(transfer="yes"), "0 play 0, 1 transfer 2")) == (1, 2)


def test_the_card_that_earns_a_blind_lead_is_not_shown():
    assert log(deal(twist="blind")) == [(0, "My lead")]
