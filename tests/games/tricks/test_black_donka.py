"""What the cases leave out: what is seen, the words of refusals, the sheet's items and the bot."""

import pytest

from app.engine import RANKS
from app.engine.audience import WATCHER
from tests.games.tricks.helpers import (
    bot_move,
    items,
    marks,
    pencilled,
    play_cards,
    play_out,
    plays,
    prompt,
    scores,
    whole_suit,
)
from tests.kit import dealt, legal, play, refusal, seen, start

# Nobody can follow the first hand's clubs, so it takes every trick.
SUITS_APART = dealt(*(whole_suit(suit, RANKS) for suit in "CDHS"))
MIXED = dealt(
    "2C 3C 4C 9C TC 2D 3D 2H 3H 4H 2S 3S KS",
    "5C 8C KC AC 4D 5D 6D 5H 6H 7H 4S 5S AS",
    "7D 8D 9D TD JD 8H 9H TH AH 6S 7S 8S QS",
    "6C 7C JC QC QD KD AD JH QH KH 9S TS JS",
)


def table(deck=MIXED, **options):
    return start("black-donka", 4, deck, **options)


def give_first_cards(game):
    while any(move.startswith("give") for moves in game.legal().values() for move in moves):
        seat, moves = next(iter(game.legal().items()))
        game.apply(seat, moves[0])
    return game


def test_everybody_sees_the_last_trick_and_the_points_taken_but_no_earlier_trick():
    game = play(table(), "0 play 9C, 1 play KC, 2 play QS, 3 play 6C")
    assert seen(game, WATCHER, "last-trick:1") == ["9C", "KC", "QS", "6C"]
    assert marks(game, 1, viewer=3) == ["13 points"]
    play(game, "1 play 4D, 2 play 7D, 3 play AD, 0 play 2D")
    assert seen(game, 1, "last-trick:1") == seen(game, 1, "won:1") == []


def test_cards_chosen_to_give_are_only_counted_by_the_others_even_by_their_receiver():
    game = play(table(passing="left"), "0 give KS, 0 give 2H")
    assert (seen(game, 0, "given:0"), seen(game, 1, "given:0")) == (["KS", "2H"], [None, None])
    assert prompt(game, 0) == "Choose 1 card for B"
    assert "KS" not in seen(play(game, "0 give 3H"), 1, "hand:1")


def test_a_card_given_out_of_place_says_why_not():
    game = play(table(passing="left"), "0 give KS, 0 give 2H, 0 give 3H")
    assert refusal(game, 0, "give 2C") == "You have chosen your three cards; wait for the others."
    assert refusal(table(), 0, "give 2C") == "No cards are being given now."


@pytest.mark.parametrize(("passing", "receiver"), [("left", 1), ("across", 2), ("right", 3)])
def test_who_gets_the_cards(passing, receiver):
    assert "2C" in give_first_cards(table(SUITS_APART, passing=passing)).hands[receiver]


def test_passing_rotates_left_right_across_none_and_again():
    game, asked = table(passing="rotate", target=1001), []
    for _ in range(5):
        asked.append(prompt(game, 0) if len(game.legal()) == 4 else None)
        play_out(give_first_cards(game))
    assert asked == [to and f"Choose 3 cards for {to}" for to in ("B", "D", "C", None, "B")]


@pytest.mark.parametrize(
    ("options", "moves", "move", "reason"),
    [
        ({}, "", "0 play 2S", "The first lead may be neither a spade nor a heart."),
        ({"opening": "two-of-clubs"}, "", "0 play 3C", "The first lead is the two of clubs."),
        ({"passing": "left"}, "", "0 play 2C", "Everyone gives three cards first."),
        ({}, "0 play 2C", "1 play 4D", "You must follow clubs."),
        (
            {"clean_first_trick": True},
            "0 play 2C, 1 play 5C",
            "2 play QS",
            "Hearts and the donka may not go on the first trick.",
        ),
        (
            {"opening": "any", "break_hearts": True},
            "",
            "0 play 2H",
            "Hearts may not be led until a heart or the donka has been played.",
        ),
    ],
)
def test_a_refused_card_says_why(options, moves, move, reason):
    game = play(table(**options), moves) if moves else table(**options)
    assert refusal(game, int(move[0]), move[2:]) == reason


def test_the_donka_breaks_hearts_too():
    game = play(table(break_hearts=True), "0 play 9C, 1 play KC, 2 play QS, 3 play 6C")
    assert "play 5H" in legal(game, 1)


def test_a_dropped_opening_limit_leaves_the_limit_on_hearts():
    deck = dealt(
        "2S 3S 4H 5H 6H 7H 8H 9H TH JH QH KH AH",
        *(whole_suit(suit, RANKS) for suit in "CD"),
        "2H 3H " + whole_suit("S", RANKS[2:]),
    )
    assert legal(table(deck, break_hearts=True), 0) == plays("2S 3S")


def test_a_hand_of_hearts_may_soil_a_clean_first_trick():
    assert legal(play_cards(table(SUITS_APART, clean_first_trick=True), 2), 2) == plays(
        whole_suit("H", RANKS)
    )


def test_an_injection_strikes_out_the_hearts_and_the_donka():
    game = play_out(table(SUITS_APART, jack_of_diamonds=True))
    assert scores(game) == [[-10, 26, 26, 26]]
    assert items(game, 0) == [
        ("13 hearts", 13, "-"),
        ("The donka", 13, "-"),
        ("Made an injection", 0),
        ("Jack of diamonds", -10),
    ]
    assert (pencilled(game, 0), items(game, 1)) == (["D", "Inj"], [("From the injection", 26)])
    assert game.sheet[0]["cells"][0]["figures"] == {"donkas": 1, "injections": 1}


def test_without_injections_the_sheet_shows_plain_hearts_and_the_donka():
    game = play_out(table(SUITS_APART, injection="off"))
    assert (items(game, 0), pencilled(game, 0)) == ([("13 hearts", 13), ("The donka", 13)], ["D"])


@pytest.mark.parametrize("level", ["easy", "normal"])
def test_the_bot_sheds_the_donka_at_the_first_chance(level):
    assert bot_move(play(table(), "0 play 2C, 1 play 5C"), 2, level) == "play QS"
    assert bot_move(play(table(opening="any"), "0 play KS, 1 play 4S"), 2, level) == "play QS"


def test_the_bot_ducks_a_costly_trick_with_its_highest_loser():
    assert bot_move(play(table(), "0 play 9C, 1 play 5C, 2 play QS"), 3) == "play 7C"


def test_the_bot_never_takes_the_trick_with_the_donka_while_it_has_another_spade():
    assert bot_move(play(table(opening="any"), "0 play 2S, 1 play 4S"), 2) != "play QS"


def test_the_bot_gives_away_the_donka():
    assert bot_move(table(passing="left"), 2) == "give QS"
