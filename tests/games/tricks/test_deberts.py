"""The deal, the bidding, the tricks and the melds. Hearts are trumps throughout."""

import pytest

from app.engine import Refused
from app.engine.audience import WATCHER
from app.games.tricks.deberts.melds import runs_in
from tests.games.tricks.helpers import (
    calls,
    deberts_deck,
    english,
    items,
    marks,
    play_cards,
    play_out,
    plays,
    prompt,
    whole_suit,
)
from tests.kit import legal, play, refusal, seen, start

RANKS = "789TJQKA"
SUITS_APART = deberts_deck(
    *(whole_suit(suit, RANKS) for suit in "CDS"), whole_suit("H", RANKS[:-1]), upcard="AH"
)
TERZ = "7S 8S 9S AC KC 7D 9D JD 7H"
FIFTY = "7C 8C 9C TC AS KS AD KD 9H"
HIGH_TERZ = "TS JS QS JC QC 8D TD 8H JH"


def two(first, second, upcard="AH", **options):
    return start("deberts", 2, deberts_deck(first, second, upcard=upcard), **options)


def test_a_seat_bids_on_six_cards_and_everybody_sees_the_upcard():
    game = two(TERZ, FIFTY)
    assert set(seen(game, 0, "hand:0")) == set(TERZ.split()[:6])
    assert seen(game, 0, "hand:1") == seen(game, 0, "bottom") == []
    assert seen(game, WATCHER, "stock") == ["AH"]


def test_the_bottom_card_is_shown_after_the_bidding_and_the_upcard_stays():
    game = play(start("deberts", 3), "0 take")
    assert (seen(game, 1, "stock"), seen(game, 1, "bottom")) == (["9H"], ["AS"])
    assert [len(hand) for hand in game.hands] == [9, 9, 9]


def test_with_four_the_dealer_gets_the_upcard_whatever_trumps_are():
    game = play(start("deberts", 4, SUITS_APART), "0 pass, 1 pass, 2 pass, 3 pass, 0 trump C")
    assert set(seen(game, 3, "hand:3")) == set(whole_suit("H", RANKS).split())
    assert seen(game, 1, "hand:3") == seen(game, 1, "bottom") == []
    assert "Took A♥" in marks(game, 3)


def test_a_hand_is_sorted_with_trumps_first_in_their_own_order():
    game = play(two("JH 9H AH TH KH 7H TC KC JC", "7S 8S 9S AC 7C 7D 9D JD 8C", "QH"), "0 take")
    assert " ".join(seen(game, 0, "hand:0")) == "7H KH TH AH 9H JH JC KC TC"


def test_the_buttons_name_the_suit():
    game = two(TERZ, FIFTY)
    assert english(game, game.turn_view(0)["captions"]["take"]) == "Play ♥"
    play(game, "0 pass, 1 pass")
    captions = {move: english(game, text) for move, text in game.turn_view(0)["captions"].items()}
    assert captions == {"trump C": "Play ♣", "trump D": "Play ♦", "trump S": "Play ♠"}


def test_refused_bids_say_why():
    game = two(TERZ, FIFTY, obliged=True)
    assert refusal(game, 0, "play 7S") == "Trumps must be chosen first."
    assert refusal(game, 0, "trump S") == "In the first round only the upcard’s suit, ♥, can be trumps."
    play(game, "0 pass, 1 pass, 0 pass")
    assert refusal(game, 1, "trump H") == "Everyone has passed on ♥. Name another suit."
    assert "the dealer must name trumps" in refusal(game, 1, "pass")
    assert prompt(game, 1) == "You deal, so you must name trumps"


def test_the_small_deck_starts_at_the_nines():
    game = play(start("deberts", 2, deck=24), "0 take")
    assert legal(game, 0) == plays("9C TC JC 9D TD JD TH JH QH")


@pytest.mark.parametrize(
    ("options", "reason"),
    [({"deck": 24}, "small-deck-is-for-two"), ({"preset": "with-fifty"}, "fifty-is-for-two")],
)
def test_some_rules_need_exactly_two_players(options, reason):
    with pytest.raises(Refused) as refused:
        start("deberts", 3, **options)
    assert refused.value.reason["id"] == reason


def test_the_preset_with_fifty_is_for_any_number_once_its_mode_is_overridden():
    assert legal(start("deberts", 3, preset="with-fifty", mode="points"), 0) == {"take", "pass"}


def test_partners_start_from_equal_totals():
    with pytest.raises(Refused) as refused:
        start("deberts", 4, totals=[10, 0, 20, 0])
    assert refused.value.reason["id"] == "record.partners-totals"
    assert start("deberts", 4, totals=[10, 0, 20, 0], partners=False).totals == [10, 0, 20, 0]


@pytest.mark.parametrize(
    ("options", "lead", "cards"),
    [
        ({}, "TH", "9H"),
        ({"must_trump": False}, "TH", "9H"),
        ({"must_beat": "none"}, "TH", "9H KH"),
        ({}, "KS", "TS 7S"),
        ({"must_beat": "all"}, "KS", "TS"),
    ],
)
def test_where_a_seat_must_beat(options, lead, cards):
    game = two("TH KS 7C 8C TC JC 7D 8D TD", "9H KH TS 7S AC KC AD KD 9C", **options)
    assert legal(play(game, f"0 take, 0 play {lead}"), 1) == plays(cards)


def test_a_partner_is_overtrumped_too():
    hands = ("TH 7C 8C 9C TC JC QC KC", whole_suit("D", RANKS), "JH 8H 7S 8S 9S TS JS QS")
    game = start("deberts", 4, deberts_deck(*hands, "7H 9H QH KH AC AS KS", upcard="AH"))
    assert legal(play(game, "0 take, 0 play TH, 1 play 7D"), 2) == {"play JH"}


def test_after_an_exchange_everybody_sees_the_seven_and_who_holds_the_upcard():
    game = play(two(TERZ, FIFTY), "0 take, 0 exchange")
    assert seen(game, 1, "stock") == ["7H"]
    assert seen(game, 1, "hand:0") == []
    assert "Took A♥" in marks(game, 0, viewer=1)
    assert "Took A♥" not in marks(play(game, "0 play AH"), 0, viewer=1)


def test_the_mark_of_an_upcard_still_held_goes_after_the_first_trick():
    game = play(two(TERZ, FIFTY), "0 take, 0 exchange, 0 play JD")
    assert "Took A♥" in marks(game, 0)
    assert "Took A♥" not in marks(play(game, "1 play AD"), 0)


@pytest.mark.parametrize(
    ("options", "moves", "reason"),
    [
        ({"exchange": False}, "0 take", "At this table the seven is not exchanged."),
        ({}, "0 pass, 1 pass, 0 trump D", "The upcard is not a trump, so there is no exchange."),
        ({}, "0 take, 0 exchange", "You do not hold the seven of trumps."),
        (
            {"declare": "manual"},
            "0 take, 0 declare",
            "The seven is exchanged in the first trick, before you declare.",
        ),
    ],
)
def test_when_there_is_no_exchange(options, moves, reason):
    assert refusal(play(two(TERZ, FIFTY, **options), moves), 0, "exchange") == reason


def test_the_dealer_of_four_does_not_exchange():
    game = play_cards(play(start("deberts", 4, SUITS_APART), "0 take"), 3)
    assert refusal(game, 3, "exchange") == "With four players the dealer does not exchange."


@pytest.mark.parametrize(
    ("fifty_length", "worths"),
    [(4, [[20], [50], [50], [50], [50, 20], [50, 50]]), (5, [[20], [20], [50], [50], [50], [50, 20]])],
)
def test_a_stretch_of_three_to_eight_cards_is_cut_into_runs(fifty_length, worths):
    hands = [whole_suit("S", RANKS[:length]).split() for length in range(3, 9)]
    assert [[run.points for run in runs_in(hand, fifty_length)] for hand in hands] == worths


def test_a_stretch_is_cut_from_its_highest_card():
    assert [run.top for run in runs_in(whole_suit("S", RANKS[:7]).split(), 4)] == ["KS", "9S"]


def test_a_run_is_only_named_until_the_first_trick_is_over_and_a_beaten_one_is_never_shown():
    game = play(two(TERZ, FIFTY), "0 take, 0 play 7S, 1 play KS")
    assert calls(game)[1:] == [(0, "Terz"), (1, "Fifty"), (1, "Fifty to 10♣: 50", "7C", "8C", "9C", "TC")]


def test_an_automatic_terz_goes_unannounced_after_another_sides_fifty():
    game = play(two(FIFTY, TERZ), "0 take, 0 play AS, 1 play 7S")
    assert [call for call in calls(game) if call[0] == 1] == []


def test_a_terz_declared_by_hand_is_announced_even_after_a_fifty():
    game = play(two(FIFTY, TERZ, declare="manual"), "0 take, 0 declare, 0 play AS, 1 declare")
    assert calls(game)[-1] == (1, "Terz")
    assert "declare" not in legal(game, 1)


@pytest.mark.parametrize(
    ("maker", "shared", "counting"),
    [("0 take", True, {1, 2}), ("0 take", False, {1}), ("0 pass, 1 take", True, {1})],
)
def test_a_defenders_best_run_lets_the_other_defenders_count_theirs(maker, shared, counting):
    game = start("deberts", 3, deberts_deck(TERZ, FIFTY, HIGH_TERZ, upcard="AH"), shared_melds=shared)
    play_cards(play(game, maker), 3)
    assert {seat for seat, _, *cards in calls(game) if cards} == counting


@pytest.mark.parametrize(("preset", "counting"), [("moscow", {1, 3}), ("kharkov", {0, 2})])
def test_the_best_run_brings_in_the_partners(preset, counting):
    game = play_cards(play(start("deberts", 4, SUITS_APART, preset=preset), "0 take"), 4)
    assert {seat for seat, _, *cards in calls(game) if cards} == counting


def test_beaten_runs_stay_beaten_when_the_best_is_lost_for_want_of_a_trick():
    game = two("JH 9H AH AS KS QS AC AD TD", "7C 8C 9C TC 7S 8S 7D 8D JD", "8H", meld_trick=True)
    play_out(play(game, "0 take, 0 play AC"))
    assert items(game, 0) == [("Cards taken", 107), ("Last trick", 10)]
    assert items(game, 1) == [("Cards taken", 0), ("Fifty to 10♣", 50, "-")]


def test_seven_in_a_row_win_at_once_for_both_partners_with_no_row():
    game = play(start("deberts", 4, SUITS_APART, preset="short", seven_wins=True), "0 take, 0 play 7C")
    assert (game.over, game.winners, game.sheet) == (True, [0, 2], [])
    assert calls(game, 1)[-1][2:] == tuple(whole_suit("C", RANKS).split())


def test_bella_is_declared_with_the_first_of_its_cards_and_not_before():
    game = play(
        two("KH QH AS 7S 9S 7D 9D JD AC", "7C 8C TC JC 8S KS AD KD 8H"), "0 take, 0 play AS, 1 play 8S"
    )
    assert "Bella" not in marks(game, 0, viewer=1)
    assert "Bella" in marks(play(game, "0 play QH"), 0, viewer=1)


@pytest.mark.parametrize(("move", "declared"), [("bella KH", True), ("play KH", False)])
def test_by_hand_a_plain_play_declares_no_bella(move, declared):
    game = two("KH QH AS 7S 9S 7D 9D JD AC", "7C 8C TC JC 8S KS AD KD 8H", declare="manual")
    play(game, f"0 take, 0 {move}, 1 play 8H")
    assert ("Bella" in marks(game, 0)) == declared
    assert "bella QH" not in legal(game, 0)


def test_bella_is_offered_only_for_a_legal_card():
    game = two("AS 7S 9S 7D 9D JD AC 7C 8C", "KH QH TC JC 8S KS AD KD 8H", declare="manual")
    assert refusal(play(game, "0 take, 0 play AS"), 1, "bella KH") == "You must follow spades."


@pytest.mark.parametrize(("claim", "counter"), [("safe", ["63 points"]), ("risky", [])])
def test_points_so_far_are_counted_for_the_players_unless_claims_are_risky(claim, counter):
    game = play(two(TERZ, FIFTY, claim=claim), "0 take, 0 play JD, 1 play AD, 1 play 7C, 0 play KC")
    assert marks(game, 1) == ["1 trick", *counter]


def test_risky_claims_do_not_hide_the_points_of_a_game_that_has_no_claims():
    game = two(TERZ, FIFTY, preset="short", claim="risky")
    play(game, "0 take, 0 play JD, 1 play AD, 1 play 7C, 0 play KC")
    assert marks(game, 1) == ["1 trick", "63 points"]


@pytest.mark.parametrize(
    ("preset", "moves", "move", "reason"),
    [
        ("moscow", "0 take", "pass", "Trumps are ♥ already: play a card."),
        ("short", "0 take", "resign", "There is no dave for you to answer."),
        (
            "with-fifty",
            "0 take, 0 pass, 1 pass",
            "offer",
            "Fifty is offered only before the last three cards.",
        ),
    ],
)
def test_a_move_of_another_moment_says_why_not(preset, moves, move, reason):
    assert refusal(play(two(TERZ, FIFTY, preset=preset), moves), 0, move) == reason
