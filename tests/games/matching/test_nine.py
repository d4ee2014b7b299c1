from tests.kit import dealt, legal, play, refusal, start


def row(suit):
    return [rank + suit for rank in "9876TJQKA"]


def a_suit_each(**options):
    return start("nine", 4, dealt(*(" ".join(row(suit)) for suit in "DCHS")), **options)


def test_the_nine_of_clubs_opens_whoever_holds_it():
    game = start("nine", 3, dealt("9D", "9H", "9C"))
    assert game.legal() == {2: ["play 9C"]}


def test_a_row_grows_both_ways_from_its_nine():
    game = play(a_suit_each(), "1 play 9C, 2 play 9H, 3 play 9S, 0 play 9D")
    assert legal(game, 1) == {"play 8C", "play TC"}
    assert refusal(game, 1, "play QC") == "That card has to wait for J♣."
    assert refusal(game, 1, "pass") == "You have a card to play, so you must play."
    assert game.view(0)["zones"]["rows"]["slots"] == [3, 30, 21, 12]


def test_the_six_and_the_ace_are_not_neighbours_and_the_first_out_wins():
    game = a_suit_each()
    moves = [
        f"{seat} play {row(suit)[at]}"
        for at in range(9)
        for seat, suit in zip((1, 2, 3, 0), "CHSD", strict=True)
    ]
    assert legal(play(game, ",".join(moves[:16])), 1) == {"play TC"}
    assert play(game, ",".join(moves[16:33])).totals == [1, 0, 1, 1]


def test_a_seat_with_nothing_to_play_makes_its_own_pass():
    game = start("nine", 6, "9C 6C 8C TC 9D 9H 9S")
    assert legal(play(game, "0 play 9C"), 1) == {"pass"}


def test_a_stopped_deal_goes_to_all_with_the_fewest_cards():
    game = play(a_suit_each(move_limit=2, deals=2), "1 play 9C, 2 play 9H")
    assert (game.totals, game.dealer) == ([1, 0, 0, 1], 0)


def test_a_pass_gives_the_turn_to_the_left():
    sixes_and_aces = " ".join(rank + suit for rank in "6AK" for suit in "CDHS")
    others = [rank + suit for rank in "978TJQ" for suit in "CDHS"]
    game = start("nine", 3, dealt(" ".join(others[:12]), sixes_and_aces, " ".join(others[12:])))
    assert play(game, "0 play 9C, 1 pass").legal() == {2: ["play TC"]}
