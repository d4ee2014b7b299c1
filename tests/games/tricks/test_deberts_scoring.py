"""Rows, the next dealer and the end of the match, in all three kinds of game."""

import pytest

from app.games.tricks.deberts.options import DebertsOptions
from app.games.tricks.deberts.scoring import BaitAccount, compare
from app.games.tricks.deberts.sides import RowDraft, Side
from tests.games.tricks.helpers import (
    deberts_deck,
    items,
    marks,
    notes,
    pencilled,
    play_cards,
    play_out,
    prompt,
    scores,
)
from tests.kit import legal, play, refusal, start

# The first hand takes every trick: 106 in cards against the second, 10, a fifty and bella make 186.
STRONG = "JH 9H AH TH KH QH AS TS AC"
WEAK = "7S 8S KS 7C 8C KC 7D 8D KD"
THIRD = "9S JS QS 9C JC QC 9D JD QD"
SWEEP = deberts_deck(STRONG, WEAK, upcard="8H")
SWEEP_OF_THREE = deberts_deck(STRONG, WEAK, THIRD, upcard="8H")
# The dealer's side takes all 162, and has two fifties in each hand and bella: 382.
SUITS_APART = deberts_deck(
    "7C 8C 9C TC JC QC KC AC",
    "7D 8D 9D TD JD QD KD AD",
    "7S 8S 9S TS JS QS KS AS",
    "7H 8H 9H TH JH QH KH",
    upcard="AH",
)
# The first hand cashes 11 + 10 + 11 + 11 = 43. The second takes the rest: 20 + 10 + 3, and 10 for the last.
LEVEL = deberts_deck("AD TD AC AS 7C 8C 7S 8S 9D", "7D 8D 9C 9S 7H 8H TH JH QS", upcard="KH")


def level(*later_decks, **options):
    game = play(start("deberts", 2, LEVEL, *later_decks, **options), "0 pass, 1 take")
    play(game, "0 play AD, 1 play 7D, 0 play TD, 1 play 8D, 0 play AC, 1 play 9C, 0 play AS, 1 play 9S")
    return play_out(play(game, "0 play 7S, 1 play QS"))


def swept(bids="0 take", **options):
    return play_out(play(start("deberts", 2, SWEEP, **options), bids))


def rows(*deals, **options):
    """Score deals given as each side's points, the maker's first and then clockwise."""
    account = BaitAccount(DebertsOptions(**options), [0] * len(deals[0]))
    written = []
    for points in deals:
        sides = [Side([seat], False, tricks=int(own > 0), card_points=own) for seat, own in enumerate(points)]
        draft = RowDraft({side: side.items() for side in sides})
        outcome = compare(sides[0], sides[1:], level_is_bait=options.get("hanging") == "none")
        account.record(outcome, draft)
        account.score(outcome, draft)
        written.append(draft.row().scores)
    return written


def test_a_row_shows_where_every_point_came_from():
    game = swept()
    assert items(game, 0) == [("Cards taken", 106), ("Last trick", 10), ("Fifty to A♥", 50), ("Bella", 20)]
    assert (scores(game), notes(game)) == ([[186, 0]], ["A plays ♥"])
    assert game.sheet[0]["cells"][0]["figures"] == {"bids-made": 1, "baits": 0}


def test_baits_are_numbered_on_the_sheet():
    second = deberts_deck(WEAK, STRONG, upcard="8H")
    game = play_out(play(start("deberts", 2, SWEEP, second), "0 pass, 1 take"))
    assert (pencilled(game, 1), pencilled(game, 0), game.dealer) == (["B1"], [], 0)
    play_out(play(game, "1 take"))
    assert (pencilled(game, 1), marks(game, 1)) == (["B2"], ["B2"])
    assert game.sheet[1]["cells"][1]["figures"] == {"bids-made": 0, "baits": 1}


def test_a_hanging_bait_is_marked_with_its_points_and_outlasts_a_deal_thrown_in():
    game = level("", deberts_deck(WEAK, STRONG, upcard="8H"))
    assert (scores(game), pencilled(game, 1), game.dealer) == ([[43, 0]], ["HB 43"], 1)
    assert notes(game)[1] == "A tie in points, so a hanging bait: 43 points hang"
    play(game, "0 pass, 1 pass, 0 pass, 1 pass")
    assert marks(game) == ["Hanging: 43"]
    play_out(play(game, "1 pass, 0 take"))
    assert (items(game, 0)[-1], marks(game)) == (("Hanging points", 43), [])


def test_in_the_short_game_a_level_maker_draws_whatever_is_agreed_about_hanging():
    game = level(preset="short-bait", hanging="none")
    assert (scores(game), game.dealer, notes(game)[1]) == ([[0, 0]], 1, "A draw")


def test_a_bait_is_shared_with_the_odd_points_to_the_better_defenders():
    assert rows((81, 10, 90)) == [[0, 10 + 40, 90 + 41]]


def test_equal_defenders_rank_clockwise_from_the_maker():
    assert rows((21, 60, 60)) == [[0, 71, 70]]


def test_without_splitting_a_bait_goes_to_the_best_defender_and_any_level_with_it():
    assert rows((21, 50, 60, 31), (21, 21, 60, 60), bait_split=False) == [[0, 50, 81, 31], [0, 21, 71, 70]]


def test_a_bait_and_the_hanging_points_are_shared_as_one_sum():
    assert rows((51, 51, 20), (31, 40, 60)) == [[0, 51, 20], [0, 40 + 41, 60 + 41]]


def test_without_hanging_the_same_points_are_a_bait_in_every_respect():
    assert rows(*[(60, 60)] * 3, hanging="none", bait_penalty=50) == [[0, 120], [0, 120], [-50, 120]]


def test_every_third_bait_is_charged_and_hanging_baits_are_not_counted():
    written = rows((10, 90), (10, 90), (50, 50), *[(10, 90)] * 4, bait_penalty=100)
    assert [row[0] for row in written] == [0, 0, 0, -100, 0, 0, -100]


def test_one_side_may_get_both_penalties():
    assert rows(*[(0, 100)] * 3, bait_penalty=100, no_trick_penalty=30)[-1] == [-130, 100]


@pytest.mark.parametrize(("next_dealer", "dealer"), [("winner", 1), ("rotate", 0)])
def test_after_a_bait_of_partners_the_makers_left_neighbour_deals(next_dealer, dealer):
    game = play_out(play(start("deberts", 4, SUITS_APART, next_dealer=next_dealer), "0 take"))
    assert (scores(game), game.dealer) == ([[0, 382, 0, 382]], dealer)


def test_starting_totals_end_nothing_before_a_row():
    assert not start("deberts", 2, totals=[600, 0]).over


@pytest.mark.parametrize(
    ("totals", "winners"), [([0, 510, 520], [2]), ([0, 510, 510], []), ([300, 510, 900], [0])]
)
def test_of_sides_that_are_out_the_latest_trick_wins_and_then_the_highest_total(totals, winners):
    game = play_out(play(start("deberts", 3, SWEEP_OF_THREE, totals=totals), "0 take"))
    assert (game.over, game.winners) == (bool(winners), winners)


def test_level_totals_play_on_where_the_higher_total_decides():
    assert not swept(totals=[315, 501], both_out="higher").over


def test_a_claim_writes_the_points_so_far_and_charges_no_penalty():
    game = start("deberts", 2, SWEEP, totals=[431, 600], no_trick_penalty=100)
    play(game, "0 take, 0 play JH, 1 play 7S")
    assert prompt(game, 0) == "You have 501: claim the match"
    play(game, "0 claim")
    assert (scores(game), game.winners, notes(game)[-1]) == ([[70, 0]], [0], "A claims the match, rightly")


def test_a_false_claim_gives_the_match_to_all_the_highest_opponents():
    game = start("deberts", 3, SWEEP_OF_THREE, totals=[400, 90, 90], claim="risky")
    play(play_cards(play(game, "0 take"), 3), "0 claim")
    assert (game.winners, notes(game)[-1]) == ([1, 2], "A claims the match, wrongly")


@pytest.mark.parametrize(
    ("options", "cards", "reason"),
    [
        ({"claim": "risky"}, 0, "You may claim only right after taking a trick."),
        ({"claim": "risky"}, 3, "You may claim only right after taking a trick."),
        ({"claim": "off", "target": 1}, 2, "At this table every deal is played to its end."),
        ({}, 2, "You have not reached 501 yet."),
    ],
)
def test_when_there_is_no_claim(options, cards, reason):
    game = play_cards(play(start("deberts", 2, SWEEP, **options), "0 take"), cards)
    assert refusal(game, game.turn, "claim") == reason


@pytest.mark.parametrize("mode", ["short", "fifty"])
def test_only_the_race_to_a_total_has_claims(mode):
    game = play(
        start("deberts", 2, SWEEP, mode=mode, claim="risky"),
        "0 take" + ", 0 pass, 1 pass" * (mode == "fifty"),
    )
    assert "claim" not in legal(play_cards(game, 2), 0)


def test_the_short_game_has_no_penalties_and_its_row_gives_the_stake():
    game = swept(preset="short", no_trick_penalty=100)
    assert (scores(game), notes(game)[-1]) == ([[1, 0]], "Stake 1")
    assert items(game, 0)[-2:] == [("Points in the deal: 186", None), ("The stake", 1)]


def test_one_acceptance_raises_the_stake_for_a_seat_that_resigned_too():
    game = play(start("deberts", 3, SWEEP_OF_THREE, preset="short"), "0 take, 0 dave, 1 resign")
    assert game.legal() == {2: ["accept", "resign"]}
    assert prompt(game, 2) == "Dave: play for 2, or give up 1?"
    assert "dave" in legal(play_cards(play(game, "2 accept"), 1), 1)
    assert scores(play_out(game)) == [[2, 0, 0]]


def test_with_partners_only_the_left_neighbour_answers_and_the_stake_is_never_doubled_for_bait():
    game = play(start("deberts", 4, SUITS_APART, preset="short-bait"), "0 take, 0 play 7C, 1 dave, 2 resign")
    assert (scores(game), game.dealer) == ([[0, 1, 0, 1]], 1)
    assert notes(game)[1] == "B asks a dave, and it is resigned"


def test_a_partner_may_not_ask_the_next_dave():
    game = play(start("deberts", 4, SUITS_APART, preset="short"), "0 take, 0 dave, 1 accept")
    assert refusal(play_cards(game, 2), 2, "dave") == "Your side asked the last dave."


@pytest.mark.parametrize("options", [{"dave": "off"}, {"target": 1}, {"mode": "points"}])
def test_when_there_is_no_dave(options):
    assert "dave" not in legal(play(start("deberts", 2, SWEEP, preset="short", **options), "0 take"), 0)


def test_fifty_is_offered_in_deal_order_on_six_cards():
    game = play(start("deberts", 2, SWEEP, preset="with-fifty"), "0 pass, 1 take")
    assert (game.legal(), len(game.hands[0])) == ({0: ["offer", "pass"]}, 6)
    play(game, "0 pass, 1 offer, 0 accept")
    assert (scores(game), game.dealer) == ([[50, 0]], 0)
    assert notes(game)[-1] == "A accepts 50, and the deal is not played"


def test_after_a_refusal_there_is_no_further_offer():
    game = play(start("deberts", 2, SWEEP, preset="with-fifty"), "0 take, 0 offer, 1 refuse")
    assert scores(play_out(game)) == [[186, 0]]


@pytest.mark.parametrize(("totals", "winners"), [([563, 500], []), ([564, 500], [0]), ([0, 436], [1])])
def test_with_fifty_only_the_lead_counts(totals, winners):
    assert swept("0 take, 0 pass, 1 pass", preset="with-fifty", totals=totals).winners == winners
