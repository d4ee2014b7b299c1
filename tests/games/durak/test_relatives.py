"""Bulk, Road, Cross and Polish Durak, and Armenian Tricks."""

import pytest

from app.engine.cards.events import Moved
from tests.games.durak.tables import cards, english, held, log, movers, position, scores, why
from tests.kit import dealt, legal, play, seen, start


def take_by_turns(game, takes):
    """Whoever may take does; anyone else leads."""
    while game.takes < takes and not game.over:
        moves = game.legal()[game.turn]
        game.apply(game.turn, "take" if "take" in moves else moves[0])
    return game


# Bulk.


def bulk(*hands, **table):
    return position(*hands, game="durak-bulk", **table)


def test_bulk_deals_three_each_and_the_lowest_trump_leads():
    game = start("durak-bulk", 2, dealt("7C 8C 9H", "7D 8D 6H", then="AH"))
    assert (seen(game, 0, "stock"), legal(game, 1)) == (["AH"], {"play 7D", "play 8D", "play 6H"})


def test_in_bulk_beaten_cards_stay_and_the_leader_draws_before_the_answerer_who_leads_next():
    game = play(bulk("7C 6D 6S", "8C AS AD", "KS", stock="QC QD 9H"), "0 play 7C, 1 beat 7C 8C")
    assert ("QC" in game.hands[0], "QD" in game.hands[1], movers(game)) == (True, True, [1])
    assert seen(game, 2, "pile") == ["7C", "8C"]


@pytest.mark.parametrize(
    ("pickup", "last", "taken"),
    [("all", "JS", 7), ("three-five", "JS", 3), ("three-five", "JH", 5)],
)
def test_what_a_bulk_taker_picks_up(pickup, last, taken):
    game = bulk("6C 7D 6S AC", f"7C 6D 7S {last} AD", pickup=pickup)
    play(game, "0 play 6C, 1 beat 6C 7C, 1 play 6D, 0 beat 6D 7D, 0 play 6S, 1 beat 6S 7S")
    play(game, f"1 play {last}, 0 take")
    assert (len(game.hands[0]), len(game.pile), movers(game)) == (1 + taken, 7 - taken, [1])


@pytest.mark.parametrize(("answerer", "row"), [("8C", [0, 0]), ("8C AS", [0, 1])])
def test_a_bulk_leader_with_no_cards_is_out_only_after_the_answer(answerer, row):
    game = play(bulk("7C", answerer), "0 play 7C")
    assert scores(play(game, "1 beat 7C 8C")) == [row]


@pytest.mark.parametrize(("answerer", "dealer"), [("8C", 2), ("8C AS", 1)])
def test_the_fool_deals_next_and_after_a_draw_the_same_seat(answerer, dealer):
    assert play(bulk("7C", answerer, "", deals=2), "0 play 7C, 1 beat 7C 8C").dealer == dealer


def test_the_three_hundredth_take_ends_a_deal_in_a_draw():
    game = take_by_turns(bulk("6C 7C", "6D 7D", "6S 7S"), 299)
    assert not game.over
    assert scores(take_by_turns(game, 300)) == [[0, 0, 0]]


# Road.


def road(*hands, **table):
    return position(*hands, game="durak-road", **table)


@pytest.mark.parametrize(("style", "leader"), [("circle", 0), ("duel", 2)])
def test_on_the_road_the_last_card_sets_trumps_and_the_style_says_who_leads(style, leader):
    game = start("durak-road", 5, style=style)
    assert (log(game)[0], movers(game)) == ((0, "Trumps are spades", "AS"), [leader])


def test_round_the_table_a_seat_beats_the_top_card_or_takes_the_bottom_one():
    game = play(road("6C AS", "7C AD", "6D 6S"), "0 play 6C, 1 beat 6C 7C, 2 take")
    assert (held(game, 2), game.pile.cards, legal(game, 0)) == (cards("6D 6S 6C"), ("7C",), {"take"})
    assert legal(play(game, "0 take"), 1) == {"play AD"}


def test_a_pile_is_full_at_the_seats_in_play_before_its_first_card():
    game = play(road("6C", "7C AD", "8C AS"), "0 play 6C, 1 beat 6C 7C")
    assert (game.gone_out, len(game.pile)) == ([0], 2)
    assert legal(play(game, "2 beat 7C 8C"), 2) == {"play AS"}


def test_round_the_table_the_last_seat_is_the_fool_before_it_can_answer():
    assert scores(play(road("6C", "7C"), "0 play 6C")) == [[0, 1]]


def test_in_a_duel_the_leader_beats_back_or_passes_and_never_takes():
    game = play(road("6C 8C AS", "7C AD", "KS", style="duel"), "0 play 6C, 1 beat 6C 7C")
    assert legal(game, 0) == {"beat 7C 8C", "pass"}
    assert why(game, 0, "take") == "The leader never takes: beat the card or say “Done”."
    assert (held(play(game, "0 beat 7C 8C, 1 take"), 1), movers(game)) == (cards("AD 6C 7C 8C"), [2])


@pytest.mark.parametrize(
    ("hands", "moves", "leader"),
    [(("6C 8C", "7C AD"), ", 0 pass", 1), (("6C", "7C AD"), "", 1), (("6C 8C", "7C"), "", 2)],
)
def test_a_duels_pile_is_discarded_at_a_pass_or_when_either_hand_is_empty(hands, moves, leader):
    game = play(road(*hands, "KS", style="duel"), f"0 play 6C, 1 beat 6C 7C{moves}")
    assert (len(game.pile), movers(game)) == (0, [leader])


# Cross.


def built(game):
    """Where the cards went while the hands were built: a pile for each card, in order."""
    moved = [event for event in game.opening if isinstance(event, Moved)]
    return [f"{event.after[0].card} {event.target.id}" for event in moved]


def test_a_cross_card_goes_to_the_centre_or_else_to_another_seat_or_else_stays():
    game = start("durak-cross", 3, "8C KC 8D AC 6C 9C 9D QD 7C")
    turns = ["6C centre", "9C built:2", "9D built:0", "QD built:1", "7C centre"]
    assert built(game)[4:9] == turns


def test_a_cross_turn_begins_with_the_seats_own_top_card_but_never_its_last():
    game = start("durak-cross", 2, "KC 7C 6C 9C 7D 8D JD")
    turns = ["9C built:0", "7D centre", "8D centre", "JD built:1", "9C centre"]
    assert built(game)[3:8] == turns


def test_the_cross_piles_become_hidden_hands_and_the_lowest_diamond_leads():
    game = start("durak-cross", 3)
    assert (sum(map(len, game.hands)), seen(game, 0, "hand:1")) == (36, [])
    assert "6D" in game.hands[game.turn]


@pytest.mark.parametrize(("attack", "answers"), [("7C", {"8C"}), ("7S", {"6D"})])
def test_diamonds_are_cross_trumps_but_only_a_club_beats_a_club(attack, answers):
    game = play(position(f"{attack} AS", "8C 6D", game="durak-cross", trumps="D"), f"0 play {attack}")
    assert legal(game, 1) == {"take", *(f"beat {attack} {card}" for card in answers)}


def test_a_cross_pile_counts_the_cards_taken_from_it():
    game = position("6C 8C AS", "7C AH", "6S 7S", game="durak-cross", trumps="D")
    play(game, "0 play 6C, 1 beat 6C 7C, 2 take, 0 beat 7C 8C")
    assert (len(game.pile), legal(game, 0)) == (0, {"play AS"})


# Polish.


def test_the_first_polish_card_sets_trumps_and_a_lead_comes_from_the_stock():
    game = start("durak-polish", 2, "9H 8C")
    assert (game.trump, dict(game.legal())) == ("H", {0: ["flip"]})
    assert (
        why(play(game, "0 flip"), 1, "take")
        == "While the stock lasts nobody takes: beat the card or turn one up."
    )


@pytest.mark.parametrize(("card", "pile", "hand"), [("6H", 3, ""), ("7C", 1, "8C 7C")])
def test_a_polish_card_that_fails_is_picked_up_with_the_top_one_and_its_seat_leads_either_way(
    card, pile, hand
):
    game = play(start("durak-polish", 2, f"9H 8C {card}"), "0 flip, 1 flip")
    assert len(game.pile) == pile
    assert legal(game, 1) == {"flip", *(f"play {held}" for held in hand.split())}


def test_without_a_stock_a_polish_taker_gets_three_cards_and_the_next_seat_answers_what_is_left():
    game = position("6C 7D AS", "7C 6D 6S", "9D TS 8S KS", game="durak-polish")
    play(game, "0 play 6C, 1 beat 6C 7C, 1 play 6D, 2 beat 6D 9D, 2 play TS, 0 take")
    assert (held(game, 0), game.top, legal(game, 1)) == (cards("7D AS 6D 9D TS"), "7C", {"take"})
    assert legal(play(game, "1 take"), 2) == {"play 8S", "play KS"}


def test_every_polish_seat_with_cards_scores_and_the_deal_passes_left():
    game = play(position("6C", "7C", "8C", game="durak-polish", deals=2), "0 play 6C")
    assert (scores(game), game.dealer) == ([[0, 1, 1]], 0)


# Armenian Tricks.

UNDER, ROW = "6C 7C 8C 9C TC JC QC KC", "6D 7D 8D 9D TD JD QD KD"


def tricks(**table):
    hands = dealt("6S 7S 8S 9S TS 6H", "JS QS KS AS AC AD", then="AH 7H 8H")
    return start("durak-armenian", 2, f"{UNDER} {ROW} {hands}", **table)


def test_a_trick_is_played_from_the_hand_or_the_open_row():
    game = tricks()
    assert legal(game, 0) == {f"play {card}" for card in f"6S 7S 8S 9S TS 6H {ROW}".split()}
    assert (seen(game, 0, "row"), seen(game, 0, "stock")) == ([None] * 8 + ROW.split(), ["AH"])


@pytest.mark.parametrize(("second", "winner"), [("JS", 1), ("AC", 0)])
def test_the_second_card_wins_only_if_it_beats_and_the_winner_draws_first(second, winner):
    game = play(tricks(), f"0 play 6S, 1 play {second}")
    assert (movers(game), "7H" in game.hands[winner], "8H" in game.hands[1 - winner]) == (
        [winner],
        True,
        True,
    )


def test_the_lower_row_is_turned_up_the_moment_the_last_open_card_leaves():
    game = play(tricks(), "0 play KD, 1 play 6D, 0 play QD, 1 play 7D, 0 play JD, 1 play 8D, 0 play TD")
    assert seen(game, 1, "row") == [None] * 8 + ["9D"]
    assert seen(play(game, "1 play 9D"), 1, "row") == UNDER.split()


def test_the_trick_that_reaches_the_target_ends_the_match_in_mid_deal():
    game = play(tricks(totals=[20, 17]), "0 play KD, 1 play 6D")
    assert (scores(game), game.winners) == ([[1, 0]], [0])
    assert english(game, game.sheet[0]["notes"][0]) == "Ann wins by 4 tricks"


@pytest.mark.parametrize(("hands", "row"), [(("KS 6S 7S", "JS"), [2, 0]), (("KS", "JS QS AS"), [1, 0])])
def test_a_lead_that_cannot_be_answered_is_a_trick_and_cards_left_count_for_nothing(hands, row):
    game = tricks()
    for zone in (game.row, game.stock, *game.hands):
        game.table.move(zone.cards, zone, game.won[0])
    for hand, kept in zip(game.hands, hands, strict=True):
        game.table.move(kept.split(), game.won[0], hand)
    game._flush_events()
    play(game, "0 play KS, 1 play JS")
    if not game.sheet:
        play(game, "0 play 6S")
    assert (scores(game), game.dealer) == ([row], 0)
