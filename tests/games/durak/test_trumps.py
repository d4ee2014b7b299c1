"""The deal, the trump rules and the first lead."""

import pytest

from tests.games.durak.tables import cards, deal, facing, held, log, position, scores, why
from tests.kit import dealt, legal, play, seen, start

BEATEN_OFF = "0 play 7C, 1 beat 7C 8C, 0 pass"


@pytest.mark.parametrize(("size", "lowest"), [(20, "TC"), (24, "9C"), (36, "6C"), (52, "2C")])
def test_a_deck_runs_up_to_the_ace(size, lowest):
    game = start("durak", 2, deck=size)
    assert (len(game.stock), lowest in game.hands[0]) == (size - 12, True)


def test_two_unshuffled_packs_lie_copy_beside_copy():
    game = start("durak", 2, packs=2)
    assert held(game, 0) == held(game, 1) == cards("6C 7C 8C 9C TC JC")


def test_the_card_after_the_deal_lies_open_under_the_stock():
    game = deal()
    assert (seen(game, 1, "stock"), game.stock.cards[-1], len(game.stock)) == (["9H"], "9H", 24)


@pytest.mark.parametrize(("players", "rule", "sizes"), [(6, "stock", [6] * 6), (5, "all", [8, 7, 7, 7, 7])])
def test_with_nothing_to_turn_the_last_card_dealt_is_shown_and_stays(players, rule, sizes):
    game = start("durak", players, deal=rule)
    owner = 35 % players
    assert [len(hand) for hand in game.hands] == sizes
    assert (log(game)[0], "AS" in game.hands[owner]) == ((owner, "Trumps are spades", "AS"), True)


def test_without_a_stock_the_trump_stands_and_nobody_draws():
    game = play(deal(preset="chukchi"), BEATEN_OFF)
    assert (game.trump, [len(hand) for hand in game.hands], seen(game, 0, "unused")) == ("H", [5, 5], [])


@pytest.mark.parametrize(("rule", "answers"), [("none", {"8C", "AC"}), ("diamonds", {"8C", "AC", "8D"})])
def test_a_named_trump_or_none_turns_no_card(rule, answers):
    game = play(deal(trump=rule, first="dealer-left"), "0 play 7C")
    assert legal(game, 1) == {"take", *(f"beat 7C {card}" for card in answers)}
    assert (seen(game, 0, "stock"), game.stock.top) == ([], "9H")


@pytest.mark.parametrize("spades", ["guarded", "never-trump"])
def test_only_a_spade_beats_a_spade(spades):
    game = play(deal(spades=spades), "0 play 9S")
    assert legal(game, 1) == {"beat 9S QS", "take"}
    assert why(game, 1, "beat 9S JH") == "Only a spade beats a spade."


def test_spades_above_the_turned_card_stay_on_top_unseen():
    game = deal(then="6S AS 9H", spades="never-trump")
    assert (seen(game, 0, "stock"), game.stock.cards[:2]) == (["9H"], ("6S", "AS"))


def test_a_stock_of_nothing_but_spades_makes_them_trumps_after_all():
    assert seen(start("durak", 3, deck=20, spades="never-trump"), 0, "stock") == ["KS"]


def test_own_trumps_go_round_the_suits_from_the_dealers_left():
    game = start("durak", 5, dealer=1, trump="own")
    assert seen(game, 0, "stock") == ["9S"]
    assert [game.trump_of(seat) for seat in (2, 3, 4, 0, 1)] == list("SCDHS")


def test_with_own_trumps_only_the_defenders_count():
    game = play(position("AH 6C", "6S 7H", trump="own"), "0 play AH")
    assert legal(game, 1) == {"beat AH 6S", "take"}


def test_the_last_card_of_a_good_defence_changes_places_with_the_turned_one():
    game = play(deal(trump="changing"), "0 play 7C, 0 play 7D, 1 beat 7D 8D, 1 beat 7C 8C, 0 pass")
    assert (game.trump, seen(game, 0, "stock")) == ("C", ["8C"])
    assert set(game.discard) == cards("7C 7D 8D 9H")


def test_trumps_change_neither_after_a_take_nor_without_a_stock():
    assert play(deal(trump="changing"), "0 play 7C, 1 beat 7C 8C, 0 play 7D, 1 take, 0 pass").trump == "H"
    assert play(position("7C 6D", "8C AS", trump="changing"), BEATEN_OFF).trump == "H"


SHORT = dealt("TH JC QC KC AC TD", "QH JD QD KD AD TC", "KH TS JS QS KS JH")


def test_the_secret_card_sets_trumps_once_the_stock_is_gone_and_is_never_played():
    game = start("durak", 3, f"{SHORT} AH AS", deck=20, trump="secret")
    assert (game.trump, len(game.stock), seen(game, 0, "secret")) == ("H", 1, [None])
    play(game, "0 play TD, 1 beat TD JD, 0 pass, 2 pass")
    assert (game.trump, seen(game, 0, "secret"), len(game.hands[1])) == ("S", ["AS"], 5)


def test_a_hidden_trump_shows_its_suit_and_then_itself_as_the_last_of_the_stock():
    game = start("durak", 3, f"{SHORT} AH AS", deck=20, trump="hidden", after_take=False)
    assert (game.trump, seen(game, 1, "stock")) == ("H", ["?H"])
    assert seen(play(game, "0 play TD, 1 take"), 1, "stock") == ["AH"]


def test_a_hidden_trump_that_was_dealt_is_never_shown():
    assert log(start("durak", 6, trump="hidden"))[0] == (None, "Trumps are spades")


# The first lead.


def test_the_lowest_trump_is_shown_and_need_not_be_led():
    game = deal(4, then="AD")
    assert log(game) == [(3, "I have the lowest trump", "6D")]
    assert len(legal(game, 3)) == 6


def test_if_no_hand_has_a_trump_the_dealers_left_neighbour_leads():
    assert facing(start("durak", 3, dealer=0, trump="spades")) == (1, 2)


def test_of_equal_own_trumps_the_first_from_the_dealers_left_leads():
    pack = dealt("6H 7C 8C 9C TC JC", "6S 7D 8D 9D TD JD", then="AH")
    assert start("durak", 2, pack, dealer=0, trump="own").attacker == 1


@pytest.mark.parametrize(
    ("players", "first", "attacker"), [(4, "nine", 3), (3, "nine", 1), (3, "dealer-left", 0)]
)
def test_the_nine_of_diamonds_leads_or_else_the_lowest_trump(players, first, attacker):
    assert deal(players, then="AS", first=first).attacker == attacker


# Gathering hands from a ring.

RING = "6C 7C 6D TD KD AD KS AS"


def gathering(then, players=2):
    return start("durak", players, f"{RING} 9H {then}", preset="round")


def test_a_card_that_beats_in_the_ring_must_take_one_such_card():
    game = gathering("8C")
    assert (seen(game, 1, "ring"), seen(game, 1, "shown")) == (RING.split(), ["8C"])
    assert dict(game.legal()) == {0: ["beat 6C 8C", "beat 7C 8C"]}
    assert held(play(game, "0 beat 7C 8C"), 0) == cards("7C 8C")


def test_a_card_that_beats_nothing_joins_the_ring_and_the_turn_passes():
    assert dict(gathering("6S 7S").legal()) == {1: ["beat 6S 7S"]}


def test_whoever_comes_to_the_turned_card_takes_the_ring_with_it():
    game = gathering("", players=2)
    while game.shown:
        game.apply(game.turn, game.legal()[game.turn][0])
    assert ("9H" in game.hands[1], len(game.ring), sum(map(len, game.hands))) == (True, 0, 36)
    assert game.view(0)["zones"]["stock"]["count"] == 0


def test_a_seat_that_gathers_every_card_is_the_fool_with_no_move_made():
    falling = "AH KH QH JH AC AD AS KC TH KD KS QC QD QS JC JD JS TC TD TS"
    game = start("durak", 2, falling, preset="round", deck=20)
    assert (scores(game), game.over) == ([[0, 1]], True)
