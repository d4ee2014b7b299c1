import pytest

from app.engine.audience import WATCHER
from tests.games.tricks.helpers import bot_move, items, marks, play_cards, play_out, plays, scores
from tests.kit import dealt, legal, play, refusal, start

HALF = dealt("AC JD 7S 8D", "7C JH AD TH", "JC TC KS 9D", "JS AS KH 7H")  # hearts are trumps
# Spades are trumps, and the second seat takes all eight tricks with the jacks and the best spades.
SWEEP = " ".join(
    [
        dealt("7C 8C 9C QC", "JC JS JH JD", "7D 8D 9D QD", "7H 8H 9H 7S"),
        dealt("KC TC AC 8S", "AS TS KS QS", "KD TD AD 9S", "QH KH TH AH"),
    ]
)
# Each half goes to one of two neighbours, and holds 60 points.
LEVEL = " ".join(
    [
        dealt("JC JS JH JD", "AC TC KC QC", "AD TD 7C 8C", "QD 9C 7D 7S"),
        dealt("8D 9D KD 7H", "AS TS KS QS", "AH TH KH QH", "8H 9H 8S 9S"),
    ]
)


@pytest.mark.parametrize(
    ("trump_card", "shown"), [("dealer", ["♥ trumps", "Shown: 7♥"]), ("eldest", ["♣ trumps", "Shown: A♣"])]
)
def test_which_card_sets_trumps(trump_card, shown):
    assert marks(start("goat", 4, HALF, trump_card=trump_card)) == shown


def test_a_jack_shown_makes_its_printed_suit_trumps():
    assert marks(start("goat", 4, "JD", trump_card="eldest"))[0] == "♦ trumps"


def test_a_jack_led_calls_for_trumps_and_the_jack_of_clubs_is_the_best():
    game = play(start("goat", 4, HALF), "0 play JD")
    assert legal(game, 1) == plays("JH TH")
    assert legal(play(game, "1 play JH"), 2) == {"play JC"}
    assert list(play(game, "2 play JC, 3 play JS").legal()) == [2]


def test_a_jack_does_not_follow_its_printed_suit():
    game = play(start("goat", 4, HALF), "0 play AC, 1 play 7C")
    assert refusal(game, 2, "play JC") == "A jack is a trump, and does not follow its printed suit."
    assert legal(play(game, "2 play TC"), 3) == plays("JS AS KH 7H")


def test_the_ten_beats_the_king():
    game = start("goat", 4, dealt("KC 7D 8D 9D", "TC 7S 8S 9S", "7C QD KD AD", "8C 7H 8H 9H"))
    assert list(play(game, "0 play KC, 1 play TC, 2 play 7C, 3 play 8C").legal()) == [1]


def test_the_eldest_leads_to_the_second_half_whoever_took_the_fourth_trick():
    game = play_cards(start("goat", 4, SWEEP), 16)
    assert (list(game.legal()), legal(game, 0)) == ([0], plays("KC TC AC 8S"))


def test_a_seat_sees_the_points_of_its_own_side_alone():
    game = play(start("goat", 4, HALF, partners=True), "0 play AC, 1 play 7C, 2 play TC, 3 play AS")
    assert marks(game, 2, viewer=2) == ["32 points"]
    assert marks(game, 2, viewer=1) == marks(game, 2, viewer=WATCHER) == []


@pytest.mark.parametrize(("preset", "row"), [("classic", [2, 0, 2, 1]), ("pairs", [2, 0, 2, 0])])
def test_the_dealers_side_loses_one_mark_and_the_others_two(preset, row):
    game = play_out(start("goat", 4, SWEEP, preset=preset))
    assert scores(game) == [row]


def test_the_sheet_shows_who_took_the_marks():
    game = play_out(start("goat", 4, SWEEP))
    assert items(game, 3) == [("Card points: 0", None), ("Marks to B, now 1 of 12", 1)]


def test_sixty_all_is_thrown_in_and_the_deal_passes_on():
    game = play_out(start("goat", 4, LEVEL, partners=True))
    assert (scores(game), game.dealer, game.over) == ([], 0, False)


@pytest.mark.parametrize(("target", "winners"), [(2, [1]), (3, [])])
def test_the_goat_needs_the_target_from_one_side(target, winners):
    assert play_out(start("goat", 4, SWEEP, target=target)).winners == winners


def test_marks_taken_by_different_sides_do_not_add_up():
    game = play_out(play_out(start("goat", 4, SWEEP, SWEEP, target=3)))
    assert (game.totals, game.over) == ([3, 2, 2, 3], False)


def test_after_the_last_deal_allowed_the_lowest_total_wins_and_deals_thrown_in_count():
    game = play_out(play_out(start("goat", 4, SWEEP, LEVEL, max_deals=2)))
    assert (len(game.sheet), game.winners) == (1, [1])


def test_the_bot_leads_a_plain_ace_and_gives_points_only_to_its_own_side():
    deck = dealt("AC 7D 8D 9D", "7C TC 7S 8S", "8C KC 9S QS", "9C QC KS 7H")
    assert bot_move(start("goat", 4, deck), 0) == "play AC"
    assert bot_move(play(start("goat", 4, deck), "0 play AC"), 1) == "play 7C"
    deck = dealt("7C 7D 8D 9D", "AC KC 7S 8S", "8C QC 9S QS", "9C TC KS 7H")
    assert (
        bot_move(play(start("goat", 4, deck, partners=True), "0 play 7C, 1 play AC, 2 play 8C"), 3)
        == "play TC"
    )
