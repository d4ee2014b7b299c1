from random import Random

import pytest

from app.bots.arena import BotTable
from tests.games.choices import ever_chosen
from tests.kit import dealt, legal, play, refusal, seen, start

BLANKS = "AC AD AH AS"


def playoff(*hands, prizes=BLANKS, **options):
    game = start("card-lottery", len(hands), dealt(*hands), prizes, draws=1, deals=1, **options)
    return play(game, f"{len(hands) - 1} turn")


def held(game, seat):
    return set(seen(game, seat, f"hand:{seat}"))


def test_stakes_are_spread_over_the_prizes_and_later_ones_go_on_the_new_cards():
    game = start("card-lottery", 3, dealt("2C 3C 4C", "2D 3D AD", "2H 3H 4H"), BLANKS)
    assert (game.on_prizes, game.legal()) == ([8, 4, 2, 1], {2: ["turn"]})
    assert seen(game, 2, "prizes") == [None] * 4
    play(game, "2 turn")
    assert game.on_prizes == [8, 8, 2, 1]
    assert [game.chips.moved(seat) for seat in range(3)] == [-8, -3, -8]
    assert seen(game, 0, "prizes") == ["AC", "AH", "AS", None]


def test_with_no_new_prize_stakes_go_round_all_four_and_a_new_ticket_wins_an_old_prize():
    game = play(start("card-lottery", 2, "2C 3C 4C 5C 6C 7C AD", BLANKS), "1 turn")
    assert game.on_prizes == [6, 5, 3, 2]
    assert play(game, "1 turn").chips.moved(0) == -5 - 3 + 5 - 5


def test_there_are_only_as_many_draws_as_the_tickets_allow():
    assert "turn" not in legal(play(start("card-lottery", 8), "7 turn, 7 turn"), 7)


def test_the_winner_of_the_last_prize_leads_or_else_the_eldest():
    assert list(playoff("2C 3C 4C", "2D 3D AS", "2H 3H AC").legal()) == [1]
    assert list(playoff("2C 3C 4C", "2D 3D 4D", "2H 3H 4H").legal()) == [0]


@pytest.mark.parametrize(
    ("answer", "leaders", "answerers", "next_lead"),
    [
        ("beat QH", {"2C", "3C"}, {"4H", "2D"}, 1),
        ("duck 4H", {"2C", "3C", "9H", "4H"}, {"QH", "2D"}, 1),
        ("take", {"2C", "3C"}, {"QH", "4H", "2D", "9H"}, 2),
    ],
)
def test_the_three_answers(answer, leaders, answerers, next_lead):
    game = play(playoff("9H 2C 3C", "QH 4H 2D", "2S 3S 4S"), "0 lead 9H")
    assert legal(game, 1) == {"beat QH", "duck 4H", "take"}
    play(game, f"1 {answer}")
    assert (held(game, 0), held(game, 1), list(game.legal())) == (leaders, answerers, [next_lead])


def test_a_pair_is_answered_in_order_and_taking_either_card_loses_the_lead():
    game = play(playoff("9H 9C 3C", "QH 4C 2D", "2S 3S 4S", pairs=True), "0 lead 9H")
    assert legal(game, 0) == {"lead 9C", "done"}
    play(game, "0 lead 9C, 1 take")
    assert (legal(game, 1), "9H" in held(game, 1)) == ({"duck 4C", "take"}, False)
    play(game, "1 duck 4C")
    assert (held(game, 0), list(game.legal())) == ({"3C", "9C", "4C"}, [2])


def test_the_leader_goes_out_before_the_other_and_takes_the_pot():
    game = playoff("2C 5D 2H", "3C 4D 3H")
    play(game, "0 lead 2C, 1 beat 3C, 1 lead 4D, 0 beat 5D, 0 lead 2H, 1 beat 3H")
    assert (game.totals, game.winners) == ([5, -5], [0])


def test_a_seat_whose_tickets_all_won_is_out_first_and_cards_left_are_fined():
    assert playoff("AC AD AH", "2H 2C 2D").totals == [-5 + 9 + 1 + 9, -5 - 9]


def test_after_a_hundred_leads_everyone_is_fined_and_the_pot_stays():
    game = playoff("2S 3S 4S", "2H 3H 4H", "2D 3D 4D")
    for _ in range(100):
        ((leader, leads),) = game.legal().items()
        play(game, f"{leader} {leads[0]}, {(leader + 1) % 3} take")
    assert sum(game.totals) == -game.chips.pot == -(15 + 3 + 12 + 6)


def test_in_tricks_the_first_lead_is_fixed_and_a_seat_goes_out_as_it_plays_its_last_card():
    game = playoff("2S 9C 5C", "KC 3S 4D", "2H 3H 4H", preset="tricks")
    assert refusal(game, 0, "play 2S") == "The first lead is the lowest card of your dearest suit: 5♣."
    assert legal(play(game, "0 play 5C"), 1) == {"play KC"}
    assert legal(play(game, "1 play KC"), 2) == {"pass"}
    play(game, "2 pass, 1 play 3S, 2 pass, 0 play 2S, 1 play 4D, 2 pass, 0 pass")
    assert list(game.legal()) == [2]
    play(game, "2 play 2H, 0 pass, 2 play 3H, 0 pass, 2 play 4H, 0 pass")
    assert game.totals == [-8, 13, -5]


def test_two_bots_do_not_pass_one_card_to_and_fro():
    game = playoff("2C 5D 9H", "3S 4D KH")
    table = BotTable(game, ["normal"] * 2, Random(0))
    while not game.over:
        game.apply(*table.next_move())
    assert sum(game.totals) == 0, "somebody went out and took the pot"


def test_in_tricks_the_bot_leads_the_suit_that_another_has_passed_on():
    game = playoff("7C 5C KD", "2C 3S 4D", "2H 3H 4H", preset="tricks")
    play(game, "0 play 5C, 1 play 2C, 2 pass")
    assert ever_chosen(game, 0) == {"play 7C"}
