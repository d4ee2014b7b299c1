"""What Deberts says of its target, its maker and its ending."""

from app.texts import Reader
from tests.games.tricks.helpers import deberts_deck, play_out
from tests.kit import play, start

READER = Reader("en", "deberts", ["Ann", "Bob", "Cat", "Dan"])
# The first hand cashes 43. The second takes the rest, and with the last trick has 43 too.
LEVEL = deberts_deck("AD TD AC AS 7C 8C 7S 8S 9D", "7D 8D 9C 9S 7H 8H TH JH QS", upcard="KH")
CASHING = "0 play AD, 1 play 7D, 0 play TD, 1 play 8D, 0 play AC, 1 play 9C, 0 play AS, 1 play 9S"
# Ann takes every trick, for 186.
SWEEP = deberts_deck("JH 9H AH TH KH QH AS TS AC", "7S 8S KS 7C 8C KC 7D 8D KD", upcard="8H")
NO_RUNS = deberts_deck(
    "AC TC 7D 9D 7S 9S 7H QH",
    "7C 9C AD TD 8S JS 8H KH",
    "8C JC 8D JD AS TS KS TH",
    "QC KC QD KD QS JH 9H",
    upcard="AH",
)


def needs(game):
    return [READER.read(mark.text) for mark in game.marks() if mark.text["id"].startswith("need.")]


def verdict(game):
    return READER.read(game.verdict["text"]), READER.read(game.verdict["why"])


def level(**options):
    game = play(start("deberts", 2, LEVEL, hanging="none", **options), f"0 pass, 1 take, {CASHING}")
    return play_out(play(game, "0 play 7S, 1 play QS"))


def test_the_goal_is_the_target_or_the_lead():
    goals = [start("deberts", 2, preset=preset).view(0)["goal"] for preset in ("moscow", "301", "with-fifty")]
    assert list(map(READER.read, goals)) == ["To 501", "To 301", "To a lead of 250"]


def test_a_row_shows_who_played_which_suit_and_a_bait_is_an_occasion():
    row = level().sheet[0]
    assert [READER.read(cell["role"]) if "role" in cell else None for cell in row["cells"]] == [
        None,
        "Plays ♥",
    ]
    assert (row["occasion"]["kind"], row["occasion"]["seats"]) == ("bait", [1])


def test_with_cards_left_in_the_deck_the_maker_is_told_only_how_far_behind_they_are():
    game = play(start("deberts", 2, LEVEL), "0 pass, 1 take")
    assert needs(game) == []
    assert needs(play(game, CASHING)) == ["Bob needs 44 to lead"]


def test_with_the_whole_deck_dealt_the_maker_needs_more_than_half_of_162():
    game = play(start("deberts", 4, NO_RUNS), "0 take, 0 play AC, 1 play 7C, 2 play JC, 3 play KC")
    assert needs(game) == [f"Ann needs {82 - (11 + 2 + 4)} more"]


def test_where_players_count_for_themselves_nobody_is_told_what_is_needed():
    assert needs(play(start("deberts", 2, LEVEL, claim="risky"), f"0 pass, 1 take, {CASHING}")) == []


def test_the_verdict_says_why_even_when_the_lower_total_wins():
    def swept(**options):
        return verdict(play_out(play(start("deberts", 2, SWEEP, **options), "0 take")))

    assert swept(totals=[400, 0]) == ("Ann wins", "First to 501, with 586 points")
    assert swept(totals=[357, 565]) == (
        "Ann wins",
        "543 against 565: both reached 501, so the last trick decides, not the total",
    )
    assert swept(totals=[357, 565], both_out="higher") == (
        "Bob wins",
        "565 against 543: both reached 501, so the higher total wins",
    )
