import pytest

from app.engine import CLOCK, Msg, Refused
from app.games import find_game
from tests.kit import dealt, legal, play, refusal, seen, start

# With two seats an ace gives its player another turn, so three of them leave one card.
ACES = "0 play AC, 0 play AD, 0 play AH"


def table(*hands, then="", later=(), **options):
    return start("mau-mau", len(hands), dealt(*hands, then=then), *later, **{"hand": 4, **options})


def on_the_last_card(card, other="8D 9D TD JD", **options):
    return play(table(f"AC AD AH {card}", other, **options), ACES)


def naming(card, suits="CDHS"):
    return {f"play {card} {suit}" for suit in suits}


def marks(game):
    return [mark.text for mark in game.marks()]


def test_any_card_opens_and_nothing_else_is_offered():
    game = table("9C KD 8S QH", "9D TD JD 8D", free_draw=True)
    assert legal(game, 0) == {"play 9C", "play KD", "play 8S", *naming("QH")}


def test_the_dealer_may_open():
    game = table("9C KD 8S 8H", "9D TD JD 8D", start="dealer-lead")
    assert game.legal().keys() == {1}
    assert len(legal(game, 1)) == 4


def test_the_dealer_must_open_with_his_last_card_which_has_its_full_effect():
    game = table("9C KD 8S 8H", "9D TD JS 6C", start="dealer-last")
    assert legal(game, 1) == {"play 6C"}
    assert refusal(game, 1, "play 9D") == "The dealer opens with the last card dealt."
    play(game, "1 play 6C")
    assert (len(game.hands[0]), game.turn) == (6, 1)


@pytest.mark.parametrize("top", ["AC", "6C", "QC"])
def test_a_card_turned_from_the_stock_has_no_effect(top):
    game = table("9C KD 8S 8H", "9D TD JD 8D", then=top, start="stock")
    assert legal(game, 0) == {"play 9C"}
    assert len(game.hands[0]) == 4


def test_a_card_fits_by_suit_or_rank_and_a_wild_one_always():
    game = play(table("9C KD 8S 8H", "9D TC JH QS"), "0 play 9C")
    assert legal(game, 1) == {"play 9D", "play TC", *naming("QS")}
    assert refusal(game, 1, "play JH") == "That card does not fit. Wanted: ♣ or any nine."
    assert refusal(game, 1, "play QS") == "Order a suit with that card."
    assert refusal(game, 1, "play TC H") == "That card orders no suit."
    assert refusal(game, 1, "draw") == "You have a card to play, so you must play."


def test_an_ordered_suit_replaces_the_top_cards_own():
    game = play(table("QC KD 8S 8H", "9C TH JS QS"), "0 play QC H")
    assert legal(game, 1) == {"play TH", *naming("QS")}
    assert marks(game) == [Msg("ordered", suit="H")]
    assert not marks(play(game, "1 play TH"))


@pytest.mark.parametrize(("top", "fitting"), [("9C", {"play TC"}), ("6C", {"play TC", "play 6D"})])
def test_matching_by_suit_alone_allows_only_a_six_on_a_six(top, fitting):
    game = table("9D 6D TC KS", "8H 8S 8D JD", then=top, start="stock", match="suit")
    assert legal(game, 0) == fitting


def test_a_free_nine_goes_on_an_ordered_suit_and_names_nothing():
    game = play(table("QC KD 8S 8H", "9S TS JS KS", free_nine=True), "0 play QC H")
    assert legal(game, 1) == {"play 9S"}


def test_anything_goes_on_an_open_six():
    game = play(table("6C KD 8S 8H", "9S TH JD KS", open_six=True, take_6=0), "0 play 6C")
    assert legal(game, 1) == {"play 9S", "play TH", "play JD", "play KS"}


def test_two_copies_of_a_card_are_one_move():
    assert table("9C 9C 8S 8S", "9D TD JD 8D", deck=64).legal()[0] == ["play 9C", "play 8S"]


def test_a_seat_draws_until_a_card_fits_and_must_then_play_it():
    game = play(table("9C KD 8S 8H", "8D TD JD KH", then="KS TS JC"), "0 play 9C, 1 draw, 1 draw")
    assert legal(game, 1) == {"draw"}
    assert legal(play(game, "1 draw"), 1) == {"play JC"}
    assert seen(game, 0, "hand:1") == []


def test_with_one_draw_a_seat_then_passes():
    game = play(table("9C KD 8S 8H", "8D TD JD KH", then="KS", draw="one"), "0 play 9C, 1 draw")
    assert legal(game, 1) == {"pass"}


@pytest.mark.parametrize(
    ("draw", "after"), [("one", {"play TC", "pass"}), ("until", {"play TC", "draw", "pass"})]
)
def test_a_free_draw_is_allowed_with_a_card_that_fits_and_then_so_is_a_pass(draw, after):
    game = play(table("9C KD 8S 8H", "TC TD JD KH", then="KS", draw=draw, free_draw=True), "0 play 9C")
    assert legal(game, 1) == {"play TC", "draw"}
    assert legal(play(game, "1 draw"), 1) == after


def crowded(*hands, **options):
    """Six hands of five from 32 cards, which leave AH and AS in the stock."""
    used = " ".join(hands).split()
    rest = [r + s for s in "CDHS" for r in "789TJQKA" if r + s not in [*used, "AH", "AS"]]
    others = [" ".join(rest[at : at + 5]) for at in range(0, len(rest), 5)]
    return table(*hands, *others, deck=32, hand=5, **options)


def test_the_pile_is_turned_over_so_that_its_bottom_card_is_drawn_first():
    game = crowded("9C 9D 9H 9S 8S", "TC TD TH TS 8H", "7C JD JH JS 8D", take_7=3)
    play(game, "0 play 9C, 1 play TC, 2 play 7C")
    assert {"AH", "AS", "9C"} <= set(game.hands[3])
    assert (game.stock.cards, game.pile.cards) == (("TC",), ("7C",))


def test_a_shuffled_pile_takes_the_next_deck():
    hands = "9C 9D 9H 9S 8S", "TC TD TH TS 8H", "7C JD JH JS 8D"
    game = crowded(*hands, take_7=3, refill="shuffle", later=["TC"])
    play(game, "0 play 9C, 1 play TC, 2 play 7C")
    assert game.table.decks[1] == ["TC", "9C"]
    assert game.stock.cards == ("9C",)


def test_what_cannot_be_drawn_is_forgiven_and_a_stuck_seat_passes():
    game = crowded("7C 9D 9H 9S 8S", "TC TD TH TS 8H", "KD JD JH JS 8D", take_7=5)
    play(game, "0 play 7C")
    assert len(game.hands[1]) == 7
    assert legal(game, 2) == {"pass"}


THREE = "9D TD JD KC", "9H TH JH KH"


@pytest.mark.parametrize(
    ("preset", "move", "taken", "turn"),
    [
        ("czech", "6C", 2, 2),
        ("czech", "7C", 1, 2),
        ("czech", "AC", 0, 2),
        ("czech", "8C", 0, 1),
        ("czech", "QC D", 0, 1),
        ("plain", "AC", 0, 1),
        ("plain", "QC", 0, 1),
        ("plain", "6C", 0, 1),
        ("short", "7C", 2, 2),
        ("short", "8C", 1, 2),
        ("jacks", "JC D", 0, 1),
        ("pentagon", "QC D", 0, 2),
        ("polish", "QS", 4, 2),
        ("polish", "KS", 6, 2),
        ("polish", "7C", 2, 2),
        ("diamond-king", "KD", 5, 2),
        ("spade-queen", "6C", 1, 1),
        ("spade-queen", "7C", 2, 1),
        ("spade-queen", "8C", 0, 0),
        ("may-may", "7C", 3, 2),
        ("meow-meow", "7C", 0, 1),
        ("meow-meow", "AC", 0, 1),
    ],
)
def test_what_a_card_does_to_the_next_seat(preset, move, taken, turn):
    game = play(table(f"{move[:2]} 9S TS JS", *THREE, preset=preset, start="lead"), f"0 play {move}")
    assert (len(game.hands[1]) - 4, game.turn) == (taken, turn)


def test_a_kings_penalty_always_costs_the_turn():
    game = play(table("KH 9S TS JS", "9D TD JD KC", preset="crocodile", small_skip=False), "0 play KH")
    assert (len(game.hands[1]), game.turn) == (9, 0)


def test_penalty_cards_do_not_count_as_having_drawn():
    game = table("7C 9S TS JS", "9D TD JD KD", then="KH", small_skip=False, draw="one")
    assert legal(play(game, "0 play 7C"), 1) == {"draw"}


def test_the_fourth_seven_in_a_row_costs_eight():
    game = table("7C 7D 7H 7S 9C", "9D TD JD KD 8D", preset="may-may", hand=5)
    play(game, "0 play 7C, 0 play 7D, 0 play 7H, 0 play 7S")
    assert len(game.hands[1]) == 5 + 3 + 3 + 3 + 8


def test_a_seven_turned_from_the_stock_is_not_the_first_of_four():
    game = table("7D 7H 7S 9C", "9D TD JD KD", then="7C", preset="may-may", start="stock")
    play(game, "0 play 7D, 0 play 7H, 0 play 7S")
    assert len(game.hands[1]) == 4 + 9


def test_a_stacked_penalty_grows_and_only_its_own_rank_answers():
    game = table("2C 5S 6S 7S", "2D 3C AC 9C", "5H 6H 7H 8H", then="5C", preset="macau")
    play(game, "0 play 2C")
    assert legal(game, 1) == {"play 2D", "take"}
    play(game, "1 play 2D")
    assert marks(game) == [Msg("debt", count=4)]
    assert legal(game, 2) == {"take"}
    play(game, "2 take")
    assert (len(game.hands[2]), game.turn, marks(game)) == (8, 0, [])


def test_in_macau_only_the_king_of_hearts_answers_the_king_of_hearts():
    game = play(table("KH 5S 6S 7S", "KH KS 2H AH", then="5H", preset="macau"), "0 play KH")
    assert legal(game, 1) == {"play KH", "take"}


def test_after_its_english_ace_a_seat_plays_only_that_suit_and_orders_another():
    game = play(table("AH 9H AS QC", "9D TD JD KD", preset="english"), "0 play AH")
    assert legal(game, 0) == naming("9H", "CDS")


def test_an_uncovered_english_ace_is_left_to_the_others():
    game = play(table("AH 9C AS QC", "QH QS AD 6H", then="KS", preset="english"), "0 play AH, 0 draw")
    assert legal(game, 0) == {"pass"}
    play(game, "0 pass")
    assert legal(game, 1) == {*naming("QH", "CDS"), *naming("6H", "CDS"), *naming("QS"), "play AD"}
    assert legal(play(game, "1 play AD"), 1) == {"draw"}


def test_the_card_that_covers_an_english_ace_keeps_its_effect():
    game = play(table("AH 6H 9S 9C", "9D TD JD KD", preset="english"), "0 play AH, 0 play 6H S")
    assert len(game.hands[1]) == 6
    assert legal(game, 0) == {"play 9S"}


def test_an_english_ace_turned_up_is_one_whose_player_has_passed():
    game = table("9H AS 9C 9S", "9D TD JD KD", then="AH", preset="english", start="stock")
    assert legal(game, 0) == {*naming("9H", "CDS"), "play AS"}


def test_an_english_ace_wins_as_a_last_card():
    game = table("7C 7D 7H AH", "9D TD JD KD", preset="english", target=0)
    assert play(game, "0 play 7C, 0 play 7D, 0 play 7H, 0 play AH").winners == [0]


def test_an_eight_that_plays_again_cannot_go_out():
    game = play(on_the_last_card("8H", eight_again=True), "0 play 8H")
    assert (game.sheet, legal(game, 0)) == ([], {"draw"})


@pytest.mark.parametrize(("move", "held"), [("0 call", 1), ("-1 time", 3)])
def test_one_card_left_stops_the_table_for_the_call(move, held):
    game = on_the_last_card("9H", call="one")
    assert game.legal() == {0: ["call"], CLOCK: ["time"]}
    play(game, move)
    assert (len(game.hands[0]), game.turn, game.moment) == (held, 0, None)


@pytest.mark.parametrize(
    ("card", "move", "wins"),
    [
        ("9H", "0 call may", True),
        ("9H", "0 call may-may", False),
        ("JH S", "0 call may-may", True),
        ("JH S", "0 call may", False),
        ("9H", "-1 time", False),
    ],
)
def test_going_out_needs_the_right_word(card, move, wins):
    game = play(on_the_last_card(card[:2], preset="may-may"), f"0 play {card}")
    assert legal(game, 0) == {"call may", "call may-may"}
    play(game, move)
    assert (game.over, len(game.hands[0])) == (wins, 0 if wins else 2)


@pytest.mark.parametrize(("served", "score"), [(True, 29 + 15), (False, 29)])
def test_the_last_cards_penalty(served, score):
    game = play(on_the_last_card("6H", then="AS KS", last_penalty=served), "0 play 6H")
    assert game.totals == [0, score]


@pytest.mark.parametrize(("move", "score"), [("take", 33 + 15), ("play 6D", 27)])
def test_a_stacked_last_penalty_gets_one_move(move, score):
    game = play(on_the_last_card("6H", "6D 8D 9D TD", then="AS KS", stack=True), "0 play 6H")
    assert legal(game, 1) == {"take", "play 6D"}
    assert play(game, f"1 {move}").totals == [0, score]


def test_a_seat_that_answers_with_its_own_last_card_counts_nothing_but_has_not_won():
    game = table("9C JC 8C 6C", "TC KC QC 6D", stack=True, wild="none", call="out")
    play(
        game,
        "0 play 9C, 1 play TC, 0 play JC, 1 play KC, 0 play 8C, 1 play QC, 0 play 6C, 0 call may, 1 play 6D",
    )
    assert (game.sheet[0]["scores"], game.turn) == ([0, 0], 0)


def test_the_pharaoh_example():
    game = table("9C TC KH QH", "AC JC AH QD", "KC QC AS 7D", preset="pharaoh")
    play(game, "0 play 9C, 1 play AC, 0 play TC, 1 play JC, 2 play KC, 0 play KH, 1 play AH")
    assert legal(game, 0) == naming("QH")
    assert play(game, "0 play QH C").totals == [-30, 30, 21]


@pytest.mark.parametrize(
    ("values", "hand", "score"),
    [
        ("standard", "AS KS QS JS", 20),
        ("standard", "TS 9S 6S 2S", 27),
        ("may", "JH JS QS 7S", 60),
        ("pentagon", "QS 9S TS KS", 34),
        ("pentagon", "AS JS 6S 8S", 13),
        ("macau", "AS KH KS 9S", 150),
        ("macau", "3S 2S 8S TS", 65),
        ("macau", "QS JS 4S 7S", 30),
    ],
)
def test_what_a_hand_counts(values, hand, score):
    assert play(on_the_last_card("9H", hand, values=values, deck=52), "0 play 9H").totals == [0, score]


def test_the_queen_of_spades_has_her_own_stake():
    stakes = {"qs_stake": 50, "wild_finish": 30}
    assert play(on_the_last_card("QS", **stakes), "0 play QS C").totals == [-50, 29]
    assert play(on_the_last_card("9H", "QS QD 8D 9D", **stakes), "0 play 9H").totals == [0, 70]


@pytest.mark.parametrize(("card", "score"), [("7H", 17), ("9H", 31)])
def test_sevens_count_nothing_after_a_win_with_one(card, score):
    game = on_the_last_card(card, "7C 7D 8D 9D", seven_amnesty=True, last_penalty=False)
    assert play(game, f"0 play {card}").totals == [0, score]


@pytest.mark.parametrize(("total", "over"), [(71, False), (72, True)])
def test_the_match_ends_at_the_target(total, over):
    assert play(on_the_last_card("9H", totals=[0, total]), "0 play 9H").over is over


def test_a_wild_card_left_in_hand_loses_the_match_whatever_the_totals():
    game = play(on_the_last_card("9H", "QD 8D 9D TD", wild_loses=True, totals=[90, 0]), "0 play 9H")
    assert (game.totals, game.winners) == ([90, 30], [0])


def test_if_everyone_is_left_with_a_wild_card_the_lowest_total_wins():
    game = table("9C QC TC KC", "QD 8D 9D TD", wild_loses=True, move_limit=1)
    assert play(game, "0 play 9C").winners == [0]


@pytest.mark.parametrize(
    ("options", "dealer"),
    [({}, 2), ({"opener": "rotate"}, 0)],
)
def test_who_deals_next(options, dealer):
    game = table("9C TC KH QH", "AC JC AH QD", "KC QC AS 7D", **options)
    play(game, "0 play 9C, 1 play AC, 0 play TC, 1 play JC, 2 play KC, 0 play KH, 1 play AH, 0 play QH C")
    assert (game.totals, game.dealer) == ([0, 20, 21], dealer)


def test_where_the_dealer_opens_the_winner_deals():
    game = table("8D 9D TD JD", "AC AD AH 9H", start="dealer-lead")
    assert play(game, "1 play AC, 1 play AD, 1 play AH, 1 play 9H").dealer == 1


def test_in_a_stopped_deal_nobody_has_won_and_the_debt_lapses():
    game = play(on_the_last_card("6H", stack=True, move_limit=4), "0 play 6H")
    assert (game.totals, game.dealer, marks(game)) == ([0, 29], 0, [])
    assert game.sheet[0]["notes"] == [Msg("stopped")]


@pytest.mark.parametrize(
    "options",
    [
        {"wild": "A"},
        {"ace": "english", "deck": 64},
        {"eight_again": True, "take_8": 1},
        {"fourth_seven": 8, "take_7": 0},
        {"deals": 2},
    ],
)
def test_rules_that_clash_are_refused(options):
    with pytest.raises(Refused):
        start("mau-mau", 2, **options)


@pytest.mark.parametrize(
    ("options", "most"),
    [
        ({}, 6),
        ({"preset": "jacks"}, 5),
        ({"preset": "pharaoh"}, 8),
        ({"preset": "may-may"}, 6),
        ({"preset": "may-may", "deck": 64}, 10),
        ({"preset": "macau"}, 10),
    ],
)
def test_how_many_can_play(options, most):
    assert find_game("mau-mau").options.resolve(options).seat_counts() == list(range(2, most + 1))
