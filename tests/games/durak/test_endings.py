"""Going out, teams, the fool, the next deal and the score."""

import pytest

from tests.games.durak.tables import english, facing, movers, position, scores, why
from tests.kit import dealt, legal, play, seen, start

LAST_BOUT = "0 play 7C, 1 beat 7C 8C"


def notes(game):
    return [english(game, note) for note in game.sheet[-1]["notes"]]


def test_whoever_is_left_with_cards_is_the_fool_and_shows_them():
    game = play(position("7C", "8C AS"), LAST_BOUT)
    assert (scores(game), game.winners, notes(game)) == ([[0, 1]], [0], ["The fool: Bob"])
    assert seen(game, 0, "hand:1") == ["AS"]


@pytest.mark.parametrize(("draws", "row", "winners"), [(True, [0, 0], [0, 1]), (False, [0, 1], [0])])
def test_the_last_two_run_out_together(draws, row, winners):
    game = play(position("7C", "8C", draws=draws), LAST_BOUT)
    assert (scores(game), game.winners) == ([row], winners)


def test_nobody_goes_out_while_there_is_a_card_to_draw_and_the_attacker_draws_it():
    assert scores(play(position("7C", "8C", stock="9H"), LAST_BOUT)) == [[1, 0]]


def test_the_place_of_a_defender_who_goes_out_is_skipped():
    game = play(position("7C 6D", "8C", "AS", "KS"), LAST_BOUT)
    assert facing(game) == (2, 3)
    assert why(game, 1, "take") == "You are out of this deal."


def test_an_empty_hand_is_in_play_until_the_bout_is_over():
    game = play(position("7C", "8C AS", "KS"), LAST_BOUT)
    assert game.gone_out == []
    assert play(game, "2 pass").gone_out == [0]


def test_sixty_bouts_with_nothing_discarded_are_a_draw_even_without_draws():
    game = position("6C 7C", "6D 7D", "6S 7S", throw_in="none", draws=False)
    for _ in range(60):
        assert not game.over
        play(game, f"{game.attacker} {game.legal()[game.attacker][0]}, {game.defender} take")
    assert scores(game) == [[0, 0, 0]]


@pytest.mark.parametrize(("before", "rows"), [(50, []), (51, [[0, 1]])])
def test_with_two_packs_picking_up_to_fifty_two_cards_loses(before, rows):
    many = [card for card in start("durak", 2, packs=2).pack() if card[0] != "A"][:before]
    game = position("AC AD", " ".join(many), stock="AH", packs=2, after_take=False)
    assert scores(play(game, "0 play AC, 1 take")) == rows


def test_a_fool_who_took_two_sixes_last_is_told_so_and_pays_no_more():
    game = play(position("6C 6D", "AS KS"), "0 play 6C, 0 play 6D, 1 take")
    assert (scores(game), notes(game)[0]) == ([[0, 1]], "Bob is a fool with epaulettes!")


# Teams.


def test_partners_of_the_defender_do_not_throw_in():
    game = play(position("7C 6C", "8C AS", "7D", "7S", teams=True, throw_order="free"), LAST_BOUT)
    assert movers(game) == [0, 2]
    assert why(game, 3, "play 7S") == "You may not throw in against your partner."


def test_the_next_partner_plays_the_place_of_a_seat_that_is_out():
    game = position("7C 6C 6D", "", "9D 9S TS", "8C 8D 6S AS", teams=True, throw_in="none")
    assert facing(game) == (0, 3)
    assert facing(play(game, "0 play 7C, 3 beat 7C 8C")) == (3, 2)
    assert facing(play(game, "3 play 8D, 2 beat 8D 9D")) == (2, 3)
    assert facing(play(game, "2 play 9S, 3 beat 9S AS")) == (3, 0)


def test_a_transfer_goes_to_whoever_plays_the_next_place():
    game = position("7C 6C 6D", "7S AS", "", "KS", teams=True, transfer="yes")
    assert facing(play(game, "0 play 7C, 1 transfer 7S")) == (1, 0)


@pytest.mark.parametrize(("defender", "dealer"), [("8C AS", 1), ("8C", 3)])
def test_the_team_left_with_cards_loses_and_its_first_seat_from_the_defender_deals(defender, dealer):
    game = play(position("7C", defender, "", "KS", "", "QS", teams=True, deals=2), LAST_BOUT)
    assert (scores(game), game.dealer) == ([[0, 1, 0, 1, 0, 1]], dealer)


# The next deal.


@pytest.mark.parametrize(("later", "attacker"), [("from-fool", 3), ("at-fool", 1), ("first-out", 0)])
def test_the_fool_deals_and_who_leads_is_agreed(later, attacker):
    game = position("7C", "8C 9D", "AS KS", "7D", later=later, deals=2)
    play(game, f"{LAST_BOUT}, 2 pass, 3 play 7D, 1 beat 7D 9D")
    assert (game.dealer, game.attacker) == (2, attacker)


SECOND = dealt("6C 7C 8C 9C TC JC", "6H 7D 8D 9D TD JD", then="AH")
FIRST = dealt("6C 6D 6S 7C 7D 7S", "8C 8D 8S 9C 9D 9S", then="AH")


def test_after_a_draw_the_same_seat_deals_and_the_rule_of_the_first_deal_decides():
    game = start(
        "durak",
        2,
        dealt("6C 6D 6S 6H 7C 7D", "7H 8C 8D 7S 9C 9D", then="AH"),
        SECOND,
        deals=2,
        deal="hands-only",
    )
    answers = {"6S": "7S", "6C": "8C", "6D": "8D", "6H": "7H", "7C": "9C", "7D": "9D"}
    play(game, ", ".join(f"0 play {attack}, 1 beat {attack} {card}" for attack, card in answers.items()))
    assert (scores(game), game.dealer, game.attacker, game.winners) == ([[0, 0]], 1, 1, [])


@pytest.mark.parametrize(("later", "attacker"), [("from-fool", 0), ("same", 1)])
def test_later_deals_may_be_led_as_the_first(later, attacker):
    game = start("durak", 2, FIRST, SECOND, deals=2, deal="hands-only", preset="tryoshka", later=later)
    play(game, ", ".join(f"0 play {rank}C, 0 play {rank}D, 0 play {rank}S, 1 take" for rank in "67"))
    assert (game.dealer, game.attacker) == (1, attacker)


def test_starting_totals_count_towards_the_result_but_not_towards_the_deals():
    game = play(position("7C", "8C AS", totals=[3, 0]), LAST_BOUT)
    assert (game.totals, game.winners) == ([3, 1], [1])


# Other scores.


def test_points_are_the_attack_cards_of_bouts_beaten_off_and_the_fool_may_win():
    game = position("7C 7D 6S 6C", "8C 8D 9S AS", scoring="points")
    play(game, "0 play 7C, 0 play 7D, 1 beat 7C 8C, 1 beat 7D 8D, 0 pass")
    play(game, "1 play 9S, 0 take, 1 pass, 1 play AS, 0 take")
    assert (scores(game), game.winners) == ([[0, 2]], [1])
    lost = play(position("7C", "8C AS", scoring="points"), LAST_BOUT)
    assert (scores(lost), lost.winners, notes(lost)) == ([[0, 1]], [1], ["The fool: Bob"])


def test_partners_pool_their_points():
    assert scores(play(position("7C", "8C", "", "KS", teams=True, scoring="points"), LAST_BOUT)) == [
        [0, 1, 0, 1]
    ]


@pytest.mark.parametrize(("lead", "hung"), [("7C", 0), ("7C 7D", 1), ("7C 7D 7S", 0)])
def test_an_epaulette_is_a_pair_taken_and_nothing_else(lead, hung):
    game = position(lead, "6C 6D 6S", scoring="epaulettes")
    play(game, ", ".join(f"0 play {card}" for card in lead.split()) + ", 1 take")
    assert scores(game) == [[hung, 0]]


def test_the_epaulette_of_a_transfer_is_hung_by_whoever_transferred():
    game = position("7C 6C 6D", "7S", scoring="epaulettes", transfer="yes")
    assert scores(play(game, "0 play 7C, 1 transfer 7S, 0 take")) == [[0, 1]]


def test_of_equal_epaulettes_the_higher_rank_wins():
    game = position("7C 7D", "6C 6D", "KC KD", "6S 6H", scoring="epaulettes", throw_in="attacker")
    play(game, "0 play 7C, 0 play 7D, 1 take, 2 play KC, 2 play KD, 3 take")
    while not game.over:
        seat = game.waiting()[0]
        game.apply(
            seat,
            next((move for move in ("take", "pass") if move in legal(game, seat)), game.legal()[seat][0]),
        )
    assert (game.totals, game.winners) == ([1, 0, 1, 0], [2])


def test_an_epaulette_of_this_match_beats_one_of_the_starting_totals():
    game = position("7C 7D", "6C 6D", scoring="epaulettes", totals=[0, 1])
    assert play(game, "0 play 7C, 0 play 7D, 1 take").winners == [0]
