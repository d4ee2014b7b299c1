import pytest

from tests.games.tricks.helpers import bot_move, deberts_deck, play_cards
from tests.kit import play, start

STRONG = "JH 9H AH TH KH QH AS TS AC"
WEAK = "7S 8S KS 7C 8C KC 7D 8D KD"


def two(first, second, upcard="8H", **options):
    return start("deberts", 2, deberts_deck(first, second, upcard=upcard), **options)


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_it_bids_only_on_a_real_hand(level):
    assert bot_move(two(STRONG, WEAK), 0, level) == "take"
    assert bot_move(two(WEAK, STRONG), 0, level) == "pass"


def test_in_the_second_round_it_names_its_best_suit():
    assert bot_move(play(two(STRONG, WEAK, "AD"), "0 pass, 1 pass"), 0) == "trump H"


def test_the_maker_draws_trumps_and_then_cashes_its_aces():
    game = play(two(STRONG, WEAK), "0 take")
    assert bot_move(game, 0) == "play JH"
    assert bot_move(play(game, "0 play JH, 1 play 7D"), 0) in {"play AS", "play AC"}


def test_it_feeds_a_partners_trick():
    hands = ("7S 7C 8C 9C TC JC QC KC", "AS 8S 7D 8D 9D TD JD QD", "9S JS AC KD AD 8H 9H TH")
    game = start("deberts", 4, deberts_deck(*hands, "TS QS KS JH QH KH 7H", upcard="AH"))
    assert bot_move(play(game, "0 take, 0 play 7S, 1 play AS, 2 play 9S"), 3) == "play TS"


def test_it_keeps_its_ten_from_an_opponents_ace():
    game = play(two(STRONG.replace("TS", "9D"), "TS 8S KS 7C 8C KC 7D 8D KD"), "0 take, 0 play AS")
    assert bot_move(game, 1) == "play 8S"


def test_it_exchanges_the_seven_unless_that_breaks_a_fifty():
    assert bot_move(play(two("7H 9H AH TH KH QH AS TS AC", WEAK, "JH"), "0 take"), 0) == "exchange"
    assert bot_move(play(two("7H 8H 9H TH 9D JD AS TS AC", WEAK, "QH"), "0 take"), 0) != "exchange"


def test_it_declares_its_runs_and_its_bella():
    game = play(two(STRONG, WEAK, declare="manual"), "0 take")
    assert bot_move(game, 0) == "declare"
    game = play(two(WEAK, "KH QH AS TS AC 9S QS 9C JC", declare="manual"), "0 pass, 1 take, 0 play 7D")
    assert bot_move(game, 1) in {"bella KH", "bella QH"}


@pytest.mark.parametrize(("total", "claims"), [(431, True), (430, False)])
def test_it_counts_before_a_risky_claim(total, claims):
    game = play(two(STRONG, WEAK, totals=[total, 0], claim="risky"), "0 take, 0 play JH, 1 play 7S")
    assert (bot_move(game, 0) == "claim") == claims


def test_it_asks_a_dave_when_far_ahead_and_resigns_when_far_behind():
    game = play(two(STRONG, WEAK, preset="short"), "0 take")
    assert bot_move(game, 0) == "dave"
    assert bot_move(play(game, "0 dave"), 1) == "resign"


def test_it_accepts_a_dave_with_a_good_hand():
    game = play_cards(play(two(STRONG, WEAK, preset="short"), "0 take"), 1)
    assert bot_move(play(game, "1 dave"), 0) == "accept"


def test_it_never_resigns_the_match_away():
    game = play(two(STRONG, WEAK, preset="short", totals=[8, 0]), "0 take, 0 dave")
    assert bot_move(game, 1) == "accept"


def test_it_buys_off_a_hopeless_deal_and_plays_out_a_rich_one():
    game = play(two(STRONG, WEAK, preset="with-fifty"), "0 take, 0 pass")
    assert bot_move(game, 1) == "offer"
    assert bot_move(play(game, "1 offer"), 0) == "refuse"
