"""The rules that random play seldom reaches. Seat 0 is East, and each payment is worked out from the book."""

import re

import pytest

from app.games import find_game
from app.games.tiles.mahjong.facts import Round
from app.games.tiles.mahjong.value import Hand, value_of
from app.texts import Reader
from tests.kit import legal, refusal
from tests.kit.mahjong import act, all_pass, draw_on, hand_of, tiles

# Each waits for 3p or 6p, and with it is all simples: 1 han, 40 fu on a discard.
SIMPLES = ("222m 345m 678s 88s 45p", "333s 567m 456s 88m 45p", "777s 678m 234s 22p 45p")
NO_DORA = {"dora": "1111z 2222z 33z", "red": False}


def scores(game):
    return game.sheet[-1]["scores"]


def notes(game):
    return [note["id"] for note in game.sheet[-1]["notes"]]


def yaku(game, seat):
    texts = (item["text"] for item in game.sheet[-1]["cells"][seat]["items"])
    return [text["name"]["id"].removeprefix("yaku.") for text in texts if text["id"] == "item.yaku"]


def offer(game, moves):
    """Make the moves, and leave the last one's tile unanswered."""
    *earlier, last = moves.split(",")
    if earlier:
        act(game, ",".join(earlier))
    seat, move = last.split(maxsplit=1)
    game.apply(int(seat), move)
    return game


def assert_void(game, why, *, sticks=0):
    assert (notes(game)[-1], game.dealer, game.round) == (f"aborted.{why}", 0, Round(0, 1, sticks))
    assert scores(game) == [-250 * sticks] * 4


# Abortive draws.


def test_nine_different_orphans_on_the_first_turn_may_abort():
    assert_void(act(hand_of(east="19m 19p 19s 12z 23456m", draws="3z"), "0 abort"), "orphans")
    assert "abort" not in legal(hand_of(east="19m 19p 19s 12z 23456m", draws="2z"), 0)


def test_a_call_takes_away_the_right_to_abort():
    game = hand_of(south="55p", west="19m 19p 19s 123z 2345m", draws="5p 4z")
    act(game, "0 discard 5p, 1 pon 5p 5p")
    act(game, f"1 {min(legal(game, 1))}")
    assert game.turn == 2 and "abort" not in legal(game, 2)


@pytest.mark.parametrize(("tile", "is_void"), [("3z", True), ("5z", False)])
def test_four_like_winds_as_first_discards_abort(tile, is_void):
    game = draw_on(hand_of(draws=f"{tile} " * 4), lambda game: len(game.stock) < 66)
    assert bool(game.sheet) == is_void
    if is_void:
        assert_void(game, "winds")


def test_four_riichi_abort_and_the_sticks_stay_on_the_table():
    game = hand_of("111m 789m 111s 99s 11p", *SIMPLES, draws="4567z", red=False)
    assert_void(act(game, "0 riichi 4z, 1 riichi 5z, 2 riichi 6z, 3 riichi 7z"), "riichi", sticks=4)


def test_four_kans_by_two_seats_abort_after_the_discard_unless_it_is_won_on():
    def four_kans(discard):
        game = hand_of(
            "1111m 9999m 1111p", "9999p", SIMPLES[0], draws="4z 5z", dead=f"567z {discard}", red=False
        )
        return offer(game, f"0 kan 1m, 0 kan 9m, 0 kan 1p, 0 discard 4z, 1 kan 9p, 1 discard {discard}")

    assert_void(all_pass(four_kans("7z")), "kans")
    assert notes(act(four_kans("3p"), "2 ron"))[1] == "won.ron"


def test_four_kans_by_one_seat_play_on_and_nobody_may_make_a_fifth():
    game = hand_of("1111m 9999m 1111p 9p", "2222s", draws="9p 5z", dead="99p 67z")
    act(game, "0 kan 1m, 0 kan 9m, 0 kan 1p, 0 kan 9p, 0 discard 7z")
    assert not game.sheet
    assert "no replacement" in refusal(game, 1, "kan 2s")


# Several rons.


def test_two_rons_both_win_and_the_first_in_turn_takes_the_counters_and_sticks():
    game = hand_of("", *SIMPLES, draws="3p", **NO_DORA)
    game.round = Round(0, counters=2, sticks=1)
    act(game, "0 discard 3p, 3 ron, 2 ron")
    assert scores(game) == [-3200, 0, 1300 + 600 + 1000, 1300]
    assert (game.dealer, game.round) == (1, Round(1))


def test_three_rons_abort():
    assert_void(act(hand_of("", *SIMPLES, draws="3p"), "0 discard 3p, 1 ron, 2 ron, 3 ron"), "rons")


def test_a_riichi_whose_tile_is_won_on_costs_no_stick():
    game = hand_of("123m 789m 123s 99s 11p", SIMPLES[0], draws="3p", **NO_DORA)
    assert scores(act(game, "0 riichi 3p, 1 ron")) == [-1300, 1300, 0, 0]


def test_ron_beats_pon_and_pon_beats_chi():
    def answered(answers):
        game = hand_of("", "12p", "33p", SIMPLES[0], draws="3p")
        return act(game, f"0 discard 3p, {answers}")

    assert answered("1 chi 1p 2p, 2 pon 3p 3p").turn == 2
    assert scores(answered("2 pon 3p 3p, 3 ron, 1 chi 1p 2p"))[3] > 0


# Kans.


def about_to_add(north):
    """South has a pon of 3p and draws the fourth. North's hand is ready only since that pon."""
    game = hand_of("", "33p 9s", "", north, draws="3p 4z 5z 6z 3p", dead="7z", **NO_DORA)
    act(game, "0 discard 3p, 1 pon 3p 3p, 1 discard 9s, 2 discard 4z, 3 discard 5z, 0 discard 6z")
    return offer(game, "1 kan 3p")


def test_an_added_kan_is_robbed_with_that_as_the_only_yaku_and_shows_no_dora():
    game = act(about_to_add("123m 567m 111s 99p 12p"), "3 ron")
    assert (yaku(game, 3), scores(game)) == (["chankan"], [0, -1300, 0, 1300])
    assert game.sheet[0]["notes"][-1]["pictures"] == [["1z"]]


def test_an_added_kan_can_only_be_won_on_and_its_dora_shows_at_the_discard():
    game = about_to_add("123m 789m 111s 99p 15p")
    assert [legal(game, seat) for seat in (0, 2, 3)] == [{"pass"}] * 3
    assert len(all_pass(game).wall.dora_indicators) == 1
    assert len(offer(game, "1 discard 7z").wall.dora_indicators) == 2


def test_a_closed_kan_cannot_be_robbed_even_for_the_orphans_and_shows_its_dora_at_once():
    game = act(hand_of("111m", "99m 19p 19s 1234567z", draws="1m"), "0 kan 1m")
    assert (game.waiting(), len(game.wall.dora_indicators), len(game.stock)) == ((0,), 2, 68)


@pytest.mark.parametrize(("hand", "may"), [("111m 456p 789p 23s 99s", True), ("1112m 456p 789p 999s", False)])
def test_after_riichi_a_kan_must_leave_the_waits_alone(hand, may):
    game = act(hand_of(hand, draws="4567z 1m"), "0 riichi 4z, 1 discard 5z, 2 discard 6z, 3 discard 7z")
    assert legal(game, 0) == {"discard 1m", *["kan 1m"] * may}


def test_the_tile_that_would_have_made_the_called_set_may_not_be_discarded():
    game = act(hand_of(south="3456p", draws="3p"), "0 discard 3p, 1 chi 4p 5p")
    assert not {"discard 3p", "discard 6p"} & legal(game, 1)


def test_the_last_discard_can_only_be_won_on():
    game = hand_of(west="33p", north="123m 567m 111s 99p 12p", last="3p", dead="3p", **NO_DORA)
    draw_on(game, lambda game: not game.stock).apply(1, "discard 3p")
    assert legal(game, 2) == {"pass"}
    assert yaku(act(game, "3 ron"), 3) == ["houtei"]


# Liability.


def big_dragons(draws):
    """South has called all three, the red from North, and waits for 9m."""
    game = hand_of("", "556677z 123s 9m 2p 5p 8p", draws=f"5z 6z 4z 7z {draws}", red=False)
    act(game, "0 discard 5z, 1 pon 5z 5z, 1 discard 2p, 2 discard 6z, 1 pon 6z 6z, 1 discard 5p")
    return act(game, "2 discard 4z, 3 discard 7z, 1 pon 7z 7z, 1 discard 8p")


@pytest.mark.parametrize(
    ("draws", "moves", "paid"),
    [
        ("444z 9m", "2 discard 4z, 3 discard 4z, 0 discard 4z, 1 tsumo", [0, 32000, 0, -32000]),
        ("9m", "2 discard 9m, 1 ron", [0, 32000, -16000, -16000]),
        ("4z 9m", "2 discard 4z, 3 discard 9m, 1 ron", [0, 32000, 0, -32000]),
    ],
)
def test_the_seat_that_fed_the_last_dragons_is_liable(draws, moves, paid):
    assert scores(act(big_dragons(draws), moves)) == paid


def test_the_seat_that_fed_the_last_winds_is_liable():
    game = hand_of("", "11223344z 9m 2p 5p 8p 2s", draws="1z 2z 3z 4z 9m", red=False)
    act(game, "0 discard 1z, 1 pon 1z 1z, 1 discard 2p, 2 discard 2z, 1 pon 2z 2z, 1 discard 5p")
    act(game, "2 discard 3z, 1 pon 3z 3z, 1 discard 8p, 2 discard 4z, 1 pon 4z 4z, 1 discard 2s")
    assert scores(act(game, "2 discard 9m, 1 ron")) == [0, 32000, -32000, 0]


def test_different_yakuman_add_up_and_no_single_one_is_double():
    game = act(hand_of("19m 19p 19s 1234567z", draws="1m"), "0 tsumo")
    assert (yaku(game, 0), scores(game)) == (["tenhou", "kokushi"], [96000, -32000, -32000, -32000])


# An exhausted wall.


def discarding_orphans(*, called):
    """East draws, and discards, nothing but terminals and honours."""
    orphans = tiles("1111m 9999m 1111p 9999p 11s")
    others = iter(f"{number}{suit}" for suit in "mps" for number in range(2, 9) for _ in range(3))
    draws = " ".join(orphans[at // 4] if at % 4 == 0 else next(others) for at in range(70))
    game = hand_of(south="11s", draws=draws, red=False)
    if called:
        draw_on(game, lambda game: len(game.stock) == 1)
        act(game, "0 discard 1s, 1 pon 1s 1s")
        act(game, f"1 {min(legal(game, 1))}")
    return draw_on(game)


def test_nagashi_mangan_is_paid_as_a_tsumo_in_place_of_the_ready_hands():
    game = discarding_orphans(called=False)
    assert ("shown.nagashi" in notes(game), scores(game)) == (True, [12000, -4000, -4000, -4000])


def test_a_discard_that_was_called_spoils_nagashi_mangan():
    assert "shown.nagashi" not in notes(discarding_orphans(called=True))


@pytest.mark.parametrize(
    ("hands", "paid", "dealer"),
    [
        ((), [0, 0, 0, 0], 1),
        (SIMPLES[:1], [3000, -1000, -1000, -1000], 0),
        (("", *SIMPLES[:2]), [-1500, 1500, 1500, -1500], 1),
        (("", *SIMPLES), [-3000, 1000, 1000, 1000], 1),
    ],
)
def test_an_exhausted_wall_moves_3000_to_the_ready_hands(hands, paid, dealer):
    game = draw_on(hand_of(*hands))
    assert (scores(game), game.dealer, game.round.counters) == (paid, dealer, 1)


# Furiten.


def test_ones_own_discard_of_any_winning_tile_bars_ron_but_not_tsumo():
    game = offer(hand_of(SIMPLES[0], draws="6p 3p 45z 3p"), "0 discard 6p, 1 discard 3p")
    assert "you have discarded" in refusal(game, 0, "ron")
    assert "tsumo" in legal(act(all_pass(game), "2 discard 4z, 3 discard 5z"), 0)


def test_a_winning_tile_that_was_passed_bars_ron_until_ones_next_turn():
    game = offer(hand_of(north=SIMPLES[0], draws="3p 6p 45z 3p"), "0 discard 3p, 1 discard 6p")
    assert "until after your turn" in refusal(game, 3, "ron")
    assert "ron" in legal(offer(all_pass(game), "2 discard 4z, 3 discard 5z, 0 discard 3p"), 3)


def test_a_winning_tile_with_no_yaku_is_passed_too():
    game = hand_of(north="222m 345m 678s 88s 23p", draws="1p 4p")
    assert "until after your turn" in refusal(offer(game, "0 discard 1p, 1 discard 4p"), 3, "ron")


def test_after_riichi_a_winning_tile_that_was_passed_bars_ron_for_good():
    game = hand_of(SIMPLES[0], draws="4z 3p 567z 6p")
    offer(game, "0 riichi 4z, 1 discard 3p, 2 discard 5z, 3 discard 6z, 0 discard 7z, 1 discard 6p")
    assert "since your riichi" in refusal(game, 0, "ron")


# The end of the match.


def after(passes, totals, ending, *, sticks=0, **options):
    """The match once a hand has ended so. The dealer's ron is 2,000, and South's 1,300."""
    hands = {"dealer": SIMPLES[:1], "south": ("", SIMPLES[0]), "void": ("19m 19p 19s 45z 23456m",)}
    game = hand_of(*hands.get(ending, ()), draws="6z 7z 3p", totals=totals, **NO_DORA, **options)
    game.round = Round(passes, sticks=sticks)
    if ending == "exhausted":
        return draw_on(game)
    win = f"0 discard 6z, 1 discard 7z, 2 discard 3p, {int(ending == 'south')} ron"
    return act(game, "0 abort" if ending == "void" else win)


EVEN, DEALER_LEADS, NORTH_LEADS = [25000] * 4, [31000, 23000, 23000, 23000], [23000, 23000, 23000, 31000]


@pytest.mark.parametrize(
    ("passes", "totals", "ending", "winners"),
    [
        pytest.param(0, [49000, 25000, 1000, 25000], "south", [0], id="somebody is below zero"),
        pytest.param(0, [48700, 25000, 1300, 25000], "south", [], id="nothing is not below zero"),
        pytest.param(2, NORTH_LEADS, "south", [], id="before the last hand"),
        pytest.param(3, NORTH_LEADS, "south", [3], id="the last hand, and somebody has 30,000"),
        pytest.param(3, NORTH_LEADS, "exhausted", [3], id="the last hand is exhausted"),
        pytest.param(3, EVEN, "south", [], id="nobody has 30,000, so the next wind begins"),
        pytest.param(3, NORTH_LEADS, "dealer", [], id="a dealer who stays plays on"),
        pytest.param(3, DEALER_LEADS, "dealer", [0], id="unless leading with 30,000"),
        pytest.param(3, EVEN, "dealer", [], id="but not leading with less"),
        pytest.param(3, DEALER_LEADS, "void", [], id="an abortive draw never ends it"),
        pytest.param(4, [23000, 28700, 25000, 23300], "south", [1], id="30,000 in the extra wind"),
        pytest.param(5, EVEN, "south", [], id="the extra wind goes on"),
        pytest.param(7, EVEN, "south", [1], id="to its end at most"),
        pytest.param(7, EVEN, "dealer", [], id="where a dealer still plays on"),
    ],
)
def test_the_east_round_ends_or_goes_on(passes, totals, ending, winners):
    game = after(passes, totals, ending)
    assert (game.over, game.winners) == (bool(winners), winners)


@pytest.mark.parametrize(
    ("length", "passes", "is_over"), [("half", 3, False), ("half", 7, True), ("hand", 0, True)]
)
def test_other_lengths(length, passes, is_over):
    assert after(passes, NORTH_LEADS, "south", length=length).over == is_over


def test_sticks_left_over_go_to_the_leader_and_of_equals_the_one_nearer_the_first_dealer_is_ahead():
    game = after(3, [19000, 30000, 19000, 30000], "exhausted", sticks=2)
    assert (game.totals, game.outcome().ranks) == ([19000, 32000, 19000, 30000], (2, 0, 3, 1))


# Simple scoring.


def test_under_simple_scoring_a_win_needs_no_yaku_and_knows_no_furiten():
    game = hand_of("123m 789m 111s 99p 12p", draws="3p 3p", preset="simple", red=False)
    assert not any(move.startswith("riichi") for move in legal(game, 0))
    assert (scores(act(game, "0 discard 3p, 1 discard 3p, 0 ron")), game.dealer) == ([3, -3, 0, 0], 1)


def test_under_simple_scoring_each_seat_pays_one_for_a_tsumo_and_nothing_for_an_exhausted_wall():
    simple = {"scoring": "simple", "length": "hand"}
    assert act(hand_of(SIMPLES[0], draws="3p", **simple), "0 tsumo").totals == [3, -1, -1, -1]
    game = draw_on(hand_of(SIMPLES[0], **simple))
    assert (game.totals, game.over) == ([0] * 4, True)


def test_each_hand_in_the_pictured_list_has_the_yaku_that_it_is_said_to():
    t, page = Reader("en", "mahjong"), (find_game("mahjong").folder / "texts" / "en.md").read_text("utf-8")
    pictured = re.findall(r"^((?:\d[mpsz] ){14})\| (.+?):", page, re.MULTILINE)
    assert len(pictured) == 26
    for hand, name in pictured:
        winning, *held = hand.split()
        value = value_of(Hand(tuple(held), (), winning, "closed triplets" in name, "2z", "1z"))
        assert name.replace("Dragons and winds", "Red dragons") in [
            t(f"yaku.{each}") for each, _ in value.yaku
        ]
