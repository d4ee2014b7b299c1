from tests.kit import dealt, legal, play, refusal, start

OTHERS = "JC JD JH JS QC QD QH", "TC TD TH TS KC KD KH"


def table(hand, then, **options):
    return start("domino", 3, dealt(hand, *OTHERS, then=then), **options)


def test_the_first_card_fixes_the_direction_across_the_draw():
    game = table("4C 6D 7H 5C 2C 2D 2H", "5S 6S")
    assert legal(game, 0) == {"play 4C", "play 6D"}
    assert legal(play(game, "0 play 6D"), 0) == {"play 7H"}
    assert refusal(game, 0, "play 5C") == "That card is not next. Wanted: seven."
    assert legal(play(game, "0 play 7H"), 0) == {"draw"}
    assert legal(play(game, "0 draw"), 0) == {"pass"}


def test_ranks_form_a_ring_and_the_last_card_wins_without_a_draw():
    game = table("KS AC 2C 3C 4C 5C 6C", "QS")
    play(game, ",".join(f"0 play {card}" for card in ["KS", "AC", "2C", "3C", "4C", "5C", "6C"]))
    assert game.totals == [0, 1, 1]


def test_a_drawn_card_that_fits_must_be_played():
    assert legal(play(table("2C 2D 2H 2S 8C 8D 8H", "5S 6S"), "0 draw"), 0) == {"play 6S"}


def test_a_three_starts_only_if_it_is_all_held_and_the_next_may_turn_back():
    game = table("6C 7C 8C 4C 7D 6D 5D", "5S", preset="threes")
    assert legal(game, 0) == {"play 6C", "play 6D"}
    assert refusal(game, 0, "play 4C") == "You must hold three cards in a row to start."
    assert legal(play(game, "0 play 6C"), 0) == {"play 7C", "play 7D"}
    assert legal(play(game, "0 play 7C, 0 play 8C"), 0) == {"play 7D"}
    assert legal(play(game, "0 play 7D, 0 play 6D, 0 play 5D"), 0) == {"draw"}


def stuck():
    game = table("2C 3D 2H 2S 8C 8D 9H", "5S")
    game.table.move(game.stock.cards[1:], game.stock, game.pile, index=0)
    return game


def test_when_everyone_has_only_passed_the_next_seat_plays_any_card_and_goes_on():
    game = play(stuck(), "0 draw, 0 pass, 1 pass, 2 pass")
    assert legal(game, 0) == {"pass"}, "a turn with a draw is not a turn of nothing but a pass"
    assert legal(play(game, "0 pass"), 1) == {f"play {card}" for card in OTHERS[0].split()}
    assert legal(play(game, "1 play JC"), 1) == {"play QC", "play QD", "play QH"}
