from app.engine.audience import WATCHER
from app.engine.cards.views import events_view
from tests.games.tricks.helpers import bot_move, items, marks, play_out, plays, scores
from tests.kit import dealt, legal, play, refusal, start

ONE_EACH = dealt("AC 6D 6S", "6C AD 7S", "7C 7D AS", then="6H")
PAIR = dealt("AC 6D 7H", "6S KH 9S", then="8H")


def test_the_dealer_takes_the_turned_card_and_discards_any_of_the_four():
    game = start("three-leaves", 2, PAIR)
    assert game.legal().keys() == {1}
    assert legal(game, 1) == {"discard 6S", "discard KH", "discard 9S", "discard 8H"}
    assert marks(game, viewer=WATCHER) == ["♥ trumps", "Shown: 8♥", "Pot 2"]
    assert refusal(game, 1, "play KH") == "As the dealer, first discard one of your four cards."


def test_nobody_else_sees_the_discard():
    events = start("three-leaves", 2, PAIR).apply(1, "discard 9S")
    assert "9S" in str(events_view(events, 1))
    assert "9S" not in str(events_view(events, 0) + events_view(events, WATCHER))


def test_a_hand_without_the_suit_must_trump():
    assert legal(play(start("three-leaves", 2, PAIR), "1 discard 6S, 0 play AC"), 1) == plays("KH 8H")


def test_the_third_trick_is_played_even_when_the_pot_is_won():
    game = play(start("three-leaves", 2, PAIR), "1 discard 6S, 0 play AC, 1 play 8H, 1 play KH, 0 play 7H")
    assert (scores(game), legal(game, 1)) == ([], {"play 9S"})
    assert scores(play_out(game)) == [[-1, 1]]


def test_a_pot_that_nobody_wins_stays_for_the_next_deal():
    second = dealt("6C 7C 8C", "AH KH 6D", "7D 8D 9D", then="6H")
    game = play_out(play(start("three-leaves", 3, ONE_EACH, second), "2 discard 6H"))
    assert marks(game)[-1] == "Pot 6"
    play_out(play(game, "0 discard 6H"))
    assert scores(game) == [[-1, -1, -1], [-1, -1, 5]]
    assert items(game, 2) == [("Stake", -1), ("The pot", 6)]


def test_the_match_ends_when_all_have_dealt_and_the_pot_goes_to_nobody():
    game = start("three-leaves", 3, *[ONE_EACH] * 6, rounds=2)
    while not game.over:
        play_out(play(game, f"{game.dealer} discard 6H"))
    assert (game.totals, game.winners) == ([-6, -6, -6], [0, 1, 2])


def test_the_bot_discards_its_lowest_plain_card_and_leads_its_highest():
    game = start("three-leaves", 2, PAIR)
    assert bot_move(game, 1) == "discard 6S"
    assert bot_move(play(game, "1 discard 6S"), 0) == "play AC"
    assert bot_move(play(game, "0 play AC, 1 play 8H"), 1) == "play KH"


def test_the_usual_rules_may_be_asked_for_by_name():
    assert start("three-leaves", 2, preset="classic").options == start("three-leaves", 2).options
