"""The plain bout: beating, throwing in, taking and drawing."""

import pytest

from tests.games.durak.tables import cards, deal, english, facing, held, movers, position, prompt, why
from tests.kit import dealt, legal, play, start


def test_a_card_is_beaten_by_a_higher_one_of_its_suit_or_by_any_trump():
    game = play(position("9C 6D", "8C TC AS 6H"), "0 play 9C")
    assert legal(game, 1) == {"beat 9C TC", "beat 9C 6H", "take"}


def test_a_trump_is_beaten_only_by_a_higher_trump():
    game = play(position("9H 6D", "8H TH AS"), "0 play 9H")
    assert legal(game, 1) == {"beat 9H TH", "take"}


def test_the_defender_and_the_attacker_have_moves_at_the_same_time_but_only_the_defender_is_waited_for():
    game = play(deal(), "0 play 7C")
    assert legal(game, 0) == {"play 7D"}
    assert (movers(game), game.waiting()) == ([0, 1], [1])


def test_attack_cards_are_beaten_in_any_order_and_each_defence_lies_on_its_own_attack():
    game = play(deal(), "0 play 7C, 0 play 7D, 1 beat 7D 8D, 1 beat 7C 8C")
    table = game.view(0)["zones"]["table"]
    assert dict(zip(table["cards"], table["slots"], strict=True)) == {"7C": 0, "8C": 0, "7D": 1, "8D": 1}
    assert movers(game) == [0]


@pytest.mark.parametrize(("ranks", "throws"), [("table", {"play 7D", "play 8S"}), ("attack", {"play 7D"})])
def test_which_ranks_may_be_thrown_in(ranks, throws):
    game = play(position("7C 7D 8S 9S", "8C AC AD", throw_ranks=ranks), "0 play 7C, 1 beat 7C 8C")
    assert legal(game, 0) == {*throws, "pass"}


FIVE = ("7C 7D AC", "8C 8D 9C 9D", "7S KC", "7H KD", "8S KS")


@pytest.mark.parametrize(
    ("who", "throwers"), [("all", [0, 2, 3, 4]), ("neighbours", [0, 2]), ("attacker", [0])]
)
def test_who_throws_in(who, throwers):
    game = play(position(*FIVE, throw_in=who, throw_order="free"), "0 play 7C, 1 beat 7C 8C")
    assert movers(game) == throwers


def test_where_nobody_throws_in_a_beat_ends_the_bout():
    assert facing(play(position(*FIVE, throw_in="none"), "0 play 7C, 1 beat 7C 8C")) == (1, 2)


@pytest.mark.parametrize(
    ("order", "first", "then"),
    [("attacker-first", [0], [2, 3, 4]), ("clockwise", [0], [2]), ("free", [0, 2, 3, 4], [2, 3, 4])],
)
def test_who_has_the_word(order, first, then):
    game = play(position(*FIVE, throw_order=order), "0 play 7C, 1 beat 7C 8C")
    assert game.waiting() == first
    assert play(game, "0 pass").waiting() == then


def test_an_attacker_with_no_cards_left_does_not_hold_up_the_others():
    assert movers(play(position("7C", "8C 8D", "7S KC"), "0 play 7C")) == [1, 2]


@pytest.mark.parametrize("answer", ["beat 7S 9H", "take"])
def test_a_throw_cancels_no_pass_and_an_answer_cancels_all(answer):
    game = position("7C 7D", "8C 9H AD", "7S KC")
    assert movers(play(game, "0 play 7C, 1 beat 7C 8C, 0 pass, 2 play 7S")) == [1]
    assert legal(play(game, f"1 {answer}"), 0) == {"play 7D", "pass"}


SEVEN = "6C 6D 6S 6H 7C 7D 7S AC"
SIX_THROWN = "0 play 6C, 1 beat 6C 7H, 0 play 6D, 0 play 6S, 0 play 6H, 0 play 7C, 0 play 7D"


@pytest.mark.parametrize(("limit", "throws"), [(6, set()), (0, {"play 7S"})])
def test_the_limit_counts_beaten_attack_cards_too(limit, throws):
    game = play(position(SEVEN, "7H 8C 8D 8S 9C 9D 9S", limit=limit), SIX_THROWN)
    assert legal(game, 0) == throws


def test_no_more_cards_lie_unbeaten_than_the_defender_holds_even_after_a_take():
    game = play(position("7C 7D 7S AC", "6C 6D"), "0 play 7C, 1 take, 0 play 7D")
    assert (held(game, 0), held(game, 1)) == (cards("7S AC"), cards("6C 6D 7C 7D"))


@pytest.mark.parametrize(("first_five", "room"), [(True, 5), (False, 6)])
def test_the_limit_is_five_until_something_is_discarded_however_many_bouts_are_taken(first_five, room):
    game = play(deal(first_five=first_five), "0 play KD, 1 take, 0 pass")
    assert game.room() == room
    assert play(game, "0 play 7C, 1 beat 7C 8C, 0 pass").room() == 6


def test_a_taker_makes_no_further_move_and_picks_up_what_is_thrown_after():
    game = play(deal(), "0 play 7C, 1 take")
    assert (movers(game), prompt(game, 0)) == ([0], "Bob takes: throw in more?")
    assert held(play(game, "0 play 7D, 0 pass"), 1) == cards("8C 8D 7S JH QS AC 7C 7D")


def test_without_throwing_after_a_take_ends_the_bout():
    game = play(deal(after_take=False), "0 play 7C, 1 take")
    assert (len(game.hands[1]), game.pairs.cards) == (7, ())


@pytest.mark.parametrize(("partial", "hand"), [(False, "6S 7C 8C 7D"), (True, "6S 7D")])
def test_what_a_taker_picks_up(partial, hand):
    game = position("7C 7D AS", "8C 6S", partial=partial)
    assert held(play(game, "0 play 7C, 0 play 7D, 1 beat 7C 8C, 1 take"), 1) == cards(hand)


@pytest.mark.parametrize(("answer", "roles"), [("beat 7C 8C", (1, 2)), ("take", (2, 0))])
def test_a_defender_leads_next_unless_he_took(answer, roles):
    assert facing(play(deal(3), f"0 play 7C, 1 {answer}, 0 pass, 2 pass")) == roles


def test_the_attacker_draws_first_the_defender_last_and_the_turned_card_goes_last():
    hands = "7C 6C 6D 6S 9C 9D", "8C 8D AC AD AS KC", "7D TC TD TS JC JD"
    game = position(*hands, stock="QC QD QS 9H")
    play(game, "0 play 7C, 1 beat 7C 8C, 0 pass, 2 play 7D, 1 beat 7D 8D, 0 pass, 2 pass")
    drawn = [held(game, seat) - cards(hand) for seat, hand in enumerate(hands)]
    assert drawn == [{"QC"}, {"QS", "9H"}, {"QD"}]


def test_a_hand_of_five_is_dealt_and_drawn_up_to_five():
    game = start("durak", 2, dealt("6H 7C 7D 9S TS", "8C 8D 7S JH QS", then="9H"), hand=5)
    play(game, "0 play 7C, 1 beat 7C 8C, 0 pass")
    assert ([len(hand) for hand in game.hands], len(game.stock)) == ([5, 5], 24)


def test_with_two_packs_a_move_is_listed_once_and_beats_the_earlier_copy():
    game = play(position("7C 7C 6D", "8C 8C 9S", packs=2), "0 play 7C, 0 play 7C")
    assert game.legal()[1] == ["beat 7C 8C", "take"]
    assert play(game, "1 beat 7C 8C").view(0)["zones"]["table"]["slots"] == [0, 1, 0]


def test_each_seat_is_marked_with_one_role():
    game = play(deal(4), "0 play 7C, 1 take, 0 pass, 3 pass")
    marks = [mark for mark in game.view(1)["marks"] if "seat" in mark]
    roles = [(mark["seat"], english(game, mark["text"])) for mark in marks]
    assert roles == [(0, "Passed"), (1, "Takes"), (2, "May throw in"), (3, "Passed")]


@pytest.mark.parametrize(
    ("moves", "seat", "move", "reason"),
    [
        ("", 1, "play 8C", "Wait for the lead: Ann attacks."),
        ("", 0, "pass", "You have to lead first."),
        ("", 0, "play AC", "You do not hold that card."),
        ("0 play 7C", 1, "beat 7C 8D", "To beat 7♣ you need a higher ♣ or a trump ♥."),
        ("0 play 6H", 1, "beat 6H AC", "To beat 6♥ you need a higher ♥."),
        ("0 play 7C, 0 play 7D", 1, "beat 7C QS", "Q♠ beats none of the cards on the table."),
        ("0 play 7C, 0 play 7D, 1 beat 7C 8C", 1, "beat 7C AC", "7♣ is not waiting to be beaten."),
        ("0 play 7C", 1, "play 7S", "You are defending: beat the cards or take them."),
        ("0 play 7C", 1, "pass", "You are defending: beat the cards or take them."),
        ("0 play 7C", 0, "pass", "Bob has yet to beat or take."),
        ("0 play 7C", 0, "take", "It is Bob who defends."),
        ("0 play 7C", 2, "play 7H", "Ann throws in first."),
        ("0 play 7C, 1 beat 7C 8C", 0, "play KD", "Only these ranks can be thrown in: 7, 8."),
        ("0 play 7C, 1 beat 7C 8C", 1, "take", "Everything is beaten; wait to see if more is thrown in."),
        ("0 play 7C, 1 beat 7C 8C, 0 pass", 0, "play 7D", "You have passed already."),
        ("0 play 7C, 1 take", 1, "beat 7C 8C", "You are taking; wait while the others throw in."),
    ],
)
def test_a_refused_move_says_why(moves, seat, move, reason):
    assert why(play(deal(3), moves) if moves else deal(3), seat, move) == reason


@pytest.mark.parametrize(("ace", "reason"), [("AH", "Nothing beats A♥."), ("AC", "Only a trump ♥ beats A♣.")])
def test_nobody_is_told_to_find_a_card_above_an_ace(ace, reason):
    assert why(play(position(f"{ace} 6C", "KC"), f"0 play {ace}"), 1, f"beat {ace} KC") == reason


def test_a_card_with_no_place_is_told_whether_the_limit_or_the_defenders_hand_is_in_the_way():
    full = play(position(SEVEN, "7H 8C 8D 8S 9C 9D 9S"), SIX_THROWN)
    assert why(full, 0, "play 7S") == "The last place on the table is taken: no more cards fit in this bout."
    short = play(position("7C 7D", "8C"), "0 play 7C")
    assert why(short, 0, "play 7D") == "The last place is taken: Bob has no cards to answer more."


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ("QS", "To beat 7♣ you need a higher ♣ or a trump ♥."),
        ("7S", "The first bout of a deal may not be transferred."),
    ],
)
def test_a_tapped_card_is_told_about_the_move_that_it_was_meant_for(card, reason):
    game = play(deal(transfer="yes", first_transfer=False), "0 play 7C")
    assert english(game, game.why_not(1, card)) == reason
