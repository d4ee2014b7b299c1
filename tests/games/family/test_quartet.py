from app.engine import deck
from tests.games.choices import choices
from tests.games.family.arranging import holding, rows
from tests.kit import legal, play, refusal, start


def quartet(*hands, **options):
    game = start("quartet", len(hands), " ".join(sorted(deck(32))), **options)  # dealt with no book
    return holding(game, "hand", *hands)


def test_all_cards_are_dealt_and_some_seats_get_one_more():
    assert [len(hand) for hand in start("quartet", 5).hands] == [7, 7, 6, 6, 6]


def test_any_other_seat_is_asked_for_a_missing_card_of_a_rank_held():
    game = quartet("9C 9H", "9D 7C", "9S")
    assert legal(game, 0) == {"ask 1 9D", "ask 1 9S", "ask 2 9D", "ask 2 9S"}
    assert refusal(game, 0, "ask 1 9C") == "You hold that card yourself."
    assert refusal(game, 0, "ask 1 7C") == "Ask only for a rank that you hold."
    assert refusal(game, 0, "ask 0 9D") == "Ask another player who has cards."


def test_a_hit_keeps_the_turn_and_a_miss_gives_it_to_the_seat_asked():
    game = play(quartet("9C 9H", "9D 7C", "7D", "9S"), "0 ask 1 9D")
    assert set(game.hands[0]) == {"9C", "9D", "9H"}
    assert set(play(game, "0 ask 2 9S").legal()) == {2}


def test_a_turn_due_to_a_seat_that_is_out_passes_left():
    game = play(quartet("9C 9H 9S", "9D", "7C 7D 7H", "7S"), "0 ask 1 9D")
    assert game.legal() == {2: ["ask 3 7S"]}
    assert rows(play(game, "2 ask 3 7S")) == [[1, 0, 1, 0]]


def test_a_deal_of_nothing_but_books_ends_at_once():
    game = start("quartet", 4)  # an unshuffled deck gives every seat two books
    assert (rows(game), game.winners) == ([[2, 2, 2, 2]], [0, 1, 2, 3])


def test_the_limit_counts_questions_in_a_row_without_a_book():
    game = quartet("9C 9H 7C", "9D 9S 8C", "7D", max_asks=2)
    play(game, "0 ask 1 9D, 0 ask 1 9S, 0 ask 1 7D")
    assert not game.over
    assert rows(play(game, "1 ask 0 8D")) == [[1, 0, 0]]


def test_the_bot_asks_back_a_card_that_it_saw_change_hands():
    game = play(quartet("9C", "9D 7C 7D 7H", "9H 8C 8D", "AC"), "0 ask 1 9D, 0 ask 2 9S")
    assert set(choices(game, 2)) == {"ask 0 9D"}
