from tests.kit import dealt, legal, play, refusal, seen, start

OTHER = "6S 8S 9S TS JS"


def table(hand, then, other=OTHER, **options):
    return start("chicken", 2, dealt(hand, other, then=then), **options)


def test_a_turn_opens_with_a_draw_and_only_another_suit_may_be_played():
    game = table("6H 7H 8H 9C TD", "AH KS")
    assert legal(game, 0) == {"play 9C", "play TD", "play KS", "take"}
    assert refusal(game, 0, "play 6H") == "Your card must be of any suit but ♥."
    assert seen(game, 1, "hand:0") == []


def test_on_an_empty_pile_any_card_goes_and_nothing_can_be_taken():
    game = play(table("6H 7H 8H 9C TD", "AH KS QS"), "0 take")
    assert "AH" in game.hands[0]
    assert legal(game, 1) == {f"play {card}" for card in [*OTHER.split(), "QS"]}


def test_a_four_leaves_after_its_owners_draw_and_not_before():
    game = table("7C 7D 7H 9C TD", "AH 7S", other="KC KD KH KS 6S")
    assert [len(hand) for hand in game.hands] == [2, 5]
    assert set(seen(game, 1, "fours")) == {"7C", "7D", "7H", "7S"}
    assert len(play(game, "0 play 9C").hands[1]) == 2


def test_taking_the_pile_completes_a_four():
    game = play(table("7C 7D 7H 9C TD", "7S AH"), "0 take")
    assert set(game.hands[0]) == {"9C", "TD", "AH"}


def test_a_four_that_empties_the_hand_wins_at_the_draw():
    game = table("7C 7D 7H 7S AC", "AD AH 6D 9C 6C AS")
    play(game, "0 take, 1 play 6D, 0 play 9C, 1 play 6S")
    assert (game.totals, game.winners) == ([0, 1], [0])


def test_an_empty_stock_is_made_from_the_bottom_of_the_pile():
    game = table("6H 7H 8H 9C TD", "AH KS")
    game.table.move(game.stock.cards, game.stock, game.fours)
    play(game, "0 play 9C")
    assert "AH" in game.hands[1]
    assert game.pile.cards == ("9C",)


def test_a_pile_that_completes_the_last_four_wins():
    game = start("chicken", 2, dealt("7C 7D 7H 8C 8D", "6S 8S 9S TS JS", then="7S 8H"))
    game.table.move(["8C", "8D", "8H"], game.hands[0], game.hands[1])
    assert play(game, "0 take").winners == [0]
