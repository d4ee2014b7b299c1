import pytest

from tests.games.choices import ever_chosen
from tests.kit import dealt, legal, play, refusal, start


def moved(game):
    return [game.chips.moved(seat) for seat in game.seats]


@pytest.mark.parametrize(("players", "each"), [(3, 9), (4, 8), (5, 6), (6, 8), (8, 6)])
def test_hands_are_equal_and_at_most_nine(players, each):
    assert {len(hand) for hand in start("shiff-shof", players).hands} == {each}


@pytest.mark.parametrize(("passer_leads", "leader"), [(False, 0), (True, 4)])
def test_shiff_and_shof_are_paid_and_a_pass_ends_the_run(passer_leads, leader):
    game = start("shiff-shof", 5, "8C 8H 8S 7C 8D", dealer=0, passer_leads=passer_leads)
    play(game, "1 play 8C")
    assert refusal(game, 2, "pass") == "You hold the same rank, so you must play it."
    assert legal(play(game, "2 play 8H, 3 play 8S"), 4) == {"pass"}
    assert (moved(play(game, "4 pass")), game.turn) == ([-1, -2, -3, -1, -1], leader)


@pytest.mark.parametrize(("payer", "paid"), [("leader", [-5, -3, -1, -1]), ("previous", [-2, -3, -4, -1])])
def test_who_pays_for_a_noise(payer, paid):
    game = start("shiff-shof", 4, "8C 8D 8H 8S", noise_payer=payer, chips=9)
    assert (moved(play(game, "0 play 8C, 1 play 8D, 2 play 8H, 3 play 8S")), game.turn) == (paid, 0)


def test_a_leader_does_not_pay_for_its_own_noise():
    game = play(start("shiff-shof", 3, "8C 8D 8H 8S"), "0 play 8C, 1 play 8D, 2 play 8H, 0 play 8S")
    assert (moved(game), game.turn) == ([-2, -3, -4], 1)


def test_a_seat_with_no_chips_is_out_at_once_and_the_last_with_any_takes_the_pot():
    game = play(start("shiff-shof", 3, "8C 8D 8H", chips=2), "0 play 8C, 1 play 8D")
    assert not game.hands[0]
    assert (play(game, "2 play 8H").totals, game.winners) == ([-2, -2, 4], [2])


def last_two():
    deck = dealt("7C 8C 9C TC JC QC KC 7H 8H", "7D 8D 9D TD JD QD AD 9H TH")
    return start("shiff-shof", 3, deck, totals=[0, 0, -20], chips=20)


def test_between_the_last_two_the_price_climbs_and_starts_again():
    game, paid = last_two(), []
    for rank in "789T":
        paid.append(moved(play(game, f"0 play {rank}C, 1 play {rank}D"))[0])
    assert paid == [-1, -3, -6, -7]


def test_between_the_last_two_the_passer_leads_and_the_count_starts_afresh():
    game = play(last_two(), "0 play 7C, 1 play 7D, 0 play KC, 1 pass, 1 play 8D, 0 play 8C")
    assert (moved(game), game.turn) == ([-1, -1, 0], 1)


def test_the_deal_ends_when_fewer_than_two_have_cards_and_passes_to_a_seat_still_in():
    game = last_two()
    while not game.sheet:
        assert all(game.hands[:2]) or game.run
        ((seat, moves),) = game.legal().items()
        game.apply(seat, moves[0])
    assert (game.dealer, game.turn, len(game.hands[2])) == (0, 1, 0)


def test_the_deal_ends_when_an_answer_is_due_and_nobody_else_has_cards():
    game = start("shiff-shof", 3, "8C 8D")
    for hand, kept in zip(game.hands, (["8C"], ["8D"], []), strict=True):
        game.table.move([card for card in hand if card not in kept], hand, game.discard)
    assert play(game, "0 play 8C, 1 play 8D").sheet[0]["scores"] == [-2, -1, -1]


def test_the_bot_leads_again_the_rank_that_its_neighbour_passed_on():
    hands = "8C 8D KC KD KH 7C 7D 9C 9D", "TC TD TH JC JD JH QC QD QH", "AC AD AH AS 7H 7S 9H 9S 8H"
    game = play(start("shiff-shof", 3, dealt(*hands), passer_leads=True), "0 play 8C, 1 pass")
    play(game, "1 play TC, 2 pass, 2 play AC, 0 pass")
    assert ever_chosen(game, 0) == {"play 8D"}
