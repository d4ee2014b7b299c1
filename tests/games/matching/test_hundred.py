from tests.kit import dealt, legal, play, seen, start


def at_89(**options):
    game = start("hundred", 3, dealt("AC AH TH 9C KD", "AD TC QC AS 7C", "TS TD KC JC QD"), **options)
    play(game, "0 play AC, 1 play AD, 2 play TS, 0 play AH, 1 play TC, 2 play TD")
    return play(game, "0 play TH, 1 play QC, 2 play KC, 0 play 9C")


def test_the_whole_deck_is_dealt_and_any_card_may_be_played():
    game = start("hundred", 3)
    assert [len(hand) for hand in game.hands] == [11, 11, 10]
    assert legal(game, 0) == {f"play {card}" for card in game.hands[0]}
    assert seen(game, 1, "hand:0") == []


def test_exactly_100_scores_minus_five_and_the_next_seat_the_excess():
    game = play(at_89(), "1 play AS, 2 play JC")
    assert game.totals == [0, -5, 2]
    assert game.winners == [1]


def test_going_over_ends_the_deal_with_no_bonus_and_the_deal_passes_left():
    game = at_89(deals=2)
    play(game, "1 play 7C, 2 play JC, 0 play KD")
    assert (game.totals, game.over, game.dealer) == ([2, 0, 0], False, 0)
