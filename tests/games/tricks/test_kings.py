import pytest

from app.engine.audience import WATCHER
from tests.games.tricks.helpers import (
    bot_move,
    calls,
    marks,
    play_cards,
    play_out,
    plays,
    prompt,
    scores,
    whole_suit,
)
from tests.kit import dealt, legal, play, refusal, seen, start

# The last hand holds every trump, and takes all nine tricks.
SUITS_APART = dealt(*map(whole_suit, "CDHS"))
# The first hand takes all nine: the last has only the six of trumps, which it shows.
FIRST_SWEEPS = dealt(
    "7S 8S 9S TS JS QS KS AS AC", whole_suit("D"), whole_suit("H"), "6C 7C 8C 9C TC JC QC KC 6S"
)
KING, PRINCE, SOLDIER, PEASANT = 3, 0, 1, 2


def with_tricks(tricks, deck=SUITS_APART, **options):
    game = start("kings", 4, deck, **options)
    game.tricks = tricks
    return game


def reign(*decks, **options):
    """Seats 3, 0, 1 and 2 take nine tricks each in that order, and then seat 3 takes a tenth."""
    game = start("kings", 4, *[SUITS_APART] * 5, *decks, **options)
    while not game.sheet:
        play_out(game)
    return game


def test_the_last_card_is_shown_for_trumps_and_stays_with_the_dealer():
    game = start("kings", 4, SUITS_APART)
    assert marks(game, viewer=WATCHER) == ["♠ trumps", "Shown: A♠"]
    assert "AS" in seen(game, 3, "hand:3")


@pytest.mark.parametrize("trump_leads", [0, 1, 2])
def test_the_first_tricks_are_led_with_a_trump(trump_leads):
    game = start("kings", 4, FIRST_SWEEPS, trump_leads=trump_leads)
    free = []
    for card in ("AS", "KS", "QS"):
        free.append("play AC" in legal(game, 0))
        play_cards(play(game, f"0 play {card}"), 3)
    assert free == [trick >= trump_leads for trick in range(3)]


def test_a_leader_with_no_trump_leads_any_card():
    assert legal(start("kings", 4, SUITS_APART), 0) == plays(whole_suit("C"))


def test_a_refused_lead_says_why():
    assert refusal(start("kings", 4, FIRST_SWEEPS), 0, "play AC").endswith("must be led with a trump.")


def test_a_king_takes_the_prince_out_with_him_and_the_others_play_on():
    deck = dealt(
        whole_suit("C"),
        "7S 8S 9S TS JS QS KS AS 6H",
        "6D 7D 8D 9D TD JD QD KD AH",
        "7H 8H 9H TH JH QH KH AD 6S",
    )
    game = play(with_tricks([9, 9, 7, 4], deck, trump_leads=0), "0 play 6C, 1 play AS, 2 play 6D, 3 play 7H")
    assert (marks(game, 1)[0], marks(game, 0)[0], marks(game, 2)) == ("★ King", "★ Prince", ["7 of 8"])
    assert seen(game, 1, "hand:1") == seen(game, 2, "put-away") == []
    assert scores(play(game, "2 play AH, 3 play 8H")) == [[2, 3, 1, 0]]


def test_tricks_carry_over_and_of_equal_counts_the_first_reached_is_better():
    assert scores(reign()) == [[2, 1, 0, 3]]


def test_with_fewer_hands_the_next_card_is_turned():
    game = play_out(start("kings", 4, SUITS_APART, SUITS_APART, goals="9-9-9"))
    assert (game.dealer, list(game.legal())) == (0, [1])
    assert [len(hand) for hand in game.hands] == [9, 9, 9, 0]
    assert seen(game, WATCHER, "turned") == ["QS"]


@pytest.mark.parametrize(
    ("tricks", "titles"),
    [([2, 5, 1, 9], [3, 1, 0, 2]), ([2, 5, 2, 9], [3, 1]), ([5, 5, 1, 9], [3]), ([2, 5, 1, 3], [])],
)
def test_by_count_titles_follow_a_title_until_seats_are_tied(tricks, titles):
    game = play_cards(with_tricks(tricks, by_count=True, reigns=0), 4)
    assert [seat for seat, said, *_ in calls(game) if said.endswith("!")] == titles


@pytest.mark.parametrize(("tricks", "dealer"), [([0, 0, 0, 0], 3), ([0, 9, 9, 0], 1)])
def test_the_seat_with_most_tricks_may_deal_next(tricks, dealer):
    assert play_out(with_tricks(tricks, next_dealer="most")).dealer == dealer


def test_with_no_reigns_the_opening_is_the_match():
    assert reign(reigns=0).winners == [KING]


def test_the_peasant_pays_the_king_and_then_the_prince():
    game = reign(SUITS_APART)
    assert game.legal() == {KING: [f"give {card}" for card in whole_suit("C").split()]}
    assert (seen(game, KING, "gift:3"), seen(game, PRINCE, "gift:3")) == (["AS"], [None])
    assert prompt(game, KING) == "Give C a card in return"
    assert refusal(game, KING, "play 6C") == "First give a card from your hand in return."
    play(game, f"{KING} give 6C")
    assert seen(game, PRINCE, "gift:0") == ["KS"]
    assert "6C" in seen(game, PEASANT, "hand:2")
    assert legal(play(game, f"{PRINCE} give 6D"), KING) == {"play AS"}


def test_a_peasant_with_no_trump_left_pays_the_prince_nothing():
    game = play(reign(FIRST_SWEEPS), f"{KING} give AC")
    assert calls(game)[-1] == (PEASANT, "I have no trump for the tribute")
    assert legal(game, KING) == plays(whole_suit("S"))


def test_a_trump_returned_by_the_king_goes_on_to_the_prince():
    assert seen(play(reign(FIRST_SWEEPS), f"{KING} give 9S"), PRINCE, "gift:0") == ["9S"]


def test_where_both_pay_the_king_gets_the_soldiers_best_trump_and_the_shown_card():
    deck = dealt(whole_suit("C"), whole_suit("D"), "6H 7H 8H 9H TH JH QH 7S 8S", "KH AH 9S TS JS QS KS AS 6S")
    game = reign(deck, tribute="both")
    assert seen(game, KING, "gift:3") == ["8S"]
    assert seen(play(game, f"{KING} give 6C"), KING, "gift:3") == ["6S"]
    play(game, f"{KING} give 8S")
    assert "6C" in game.hands[SOLDIER]
    assert "8S" in game.hands[PEASANT]


def test_in_a_reign_the_highest_title_leads_to_every_trick():
    game = reign(SUITS_APART, tribute="none")
    play(game, f"{KING} play 6C, {PRINCE} play 6D, {SOLDIER} play 6H, {PEASANT} play 6S")
    assert (marks(game, PEASANT), list(game.legal())) == (["Peasant", "1 of 9"], [KING])


def test_with_fewer_in_play_the_peasant_may_take_the_turned_card():
    game = play_out(reign(FIRST_SWEEPS, SUITS_APART, tribute="none"))
    hand = seen(game, PEASANT, "hand:2")
    assert game.legal() == {PEASANT: [*(f"swap {card}" for card in hand), "pass"]}
    play(game, f"{PEASANT} swap {hand[0]}")
    assert set(seen(game, PEASANT, "hand:2")) == {*hand[1:], "QS"}
    assert (seen(game, PRINCE, "put-away"), list(game.legal())) == ([], [PRINCE])


def test_a_peasant_who_has_left_swaps_nothing():
    game = play_out(reign(SUITS_APART, tribute="none"))
    assert all(move.startswith("play") for move in game.legal()[KING])


def test_the_new_king_may_help_the_soldier_before_his_hand_is_put_away():
    game = play_out(reign(FIRST_SWEEPS, SUITS_APART, tribute="none", patrons=True))
    assert legal(game, KING) == {*(f"give {card}" for card in whole_suit("C").split()), "pass"}
    assert legal(play(game, f"{KING} give AC"), SOLDIER) == {
        f"give {card}" for card in whole_suit("H").split()
    }
    play(game, f"{SOLDIER} give 6H")
    assert ("AC" in game.hands[SOLDIER], len(game.hands[KING]), list(game.legal())) == (True, 0, [PRINCE])


def test_the_new_prince_may_then_help_the_peasant():
    second_sweeps = dealt(
        whole_suit("D"), "7S 8S 9S TS JS QS KS AS AC", whole_suit("H"), "6C 7C 8C 9C TC JC QC KC 6S"
    )
    game = play_out(reign(FIRST_SWEEPS, second_sweeps, SUITS_APART, tribute="none", patrons=True))
    play_out(play(game, f"{KING} pass"))
    play(game, f"{KING} pass, {PRINCE} give AD, {PEASANT} give 6S")
    assert ("AD" in game.hands[PEASANT], list(game.legal())) == (True, [SOLDIER])


def test_of_equal_totals_the_better_last_title_wins():
    game = reign(SUITS_APART, tribute="none", totals=[0, 0, 2, 0])
    game.tricks = [8, 8, 8, 8]
    play_cards(game, 4 + 3 + 2)  # the peasant trumps, and then nobody can follow the leader's suit
    assert (scores(game)[1], game.totals, game.winners) == ([1, 0, 3, 2], [3, 1, 5, 5], [PEASANT])


def test_the_bot_returns_its_lowest_plain_card():
    assert bot_move(reign(FIRST_SWEEPS), KING) == "give AC"
    assert bot_move(reign(SUITS_APART), KING) == "give 6C"
