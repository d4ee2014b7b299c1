import json

from app.engine import CLOCK
from app.engine.audience import WATCHER
from tests.kit import legal, play, seen, start

# Unshuffled tickets give four seats 2C, 3C, 4C, 5C, then 6C to the first again, and so on round.
PRIZES = "2C 6C 3C 4C"
PASSES = "0 pass, 1 pass, 2 pass, 3 pass"


def call_all(game, missing=()):
    while CLOCK in game.legal():
        (card,) = seen(game, 0, "call")
        for seat in game.seats:
            if f"cover {card}" in legal(game, seat) and card not in missing:
                game.apply(seat, f"cover {card}")
        game.apply(CLOCK, "time")
    return game


def with_mistakes(**options):
    game = play(start("lotto", 4, "", PRIZES, **options), "2 cover 4C")
    return play(call_all(game, missing=("7C", "JC")), PASSES)


def test_prizes_missed_calls_and_wrong_covers_are_settled_and_the_pot_joins_the_next_prizes():
    game = with_mistakes()
    assert game.sheet[0]["scores"] == [8, -2, -10, -8]
    assert game.on_prizes == [11] * 4


def test_the_last_deals_pot_is_shared_among_the_prizes_that_were_won():
    game = with_mistakes(deals=1)
    assert (game.totals, game.winners) == ([16, 2, -10, -8], [0])


def test_a_late_cover_is_right_and_an_early_one_stays_wrong():
    game = play(start("lotto", 4, "", f"{PRIZES} 5C 7C"), "1 cover 7C, -1 time, -1 time, 3 cover 5C")
    assert play(call_all(game), PASSES).sheet[0]["scores"] == [8, -2, 0, -8]


def test_the_buyer_of_the_last_three_pays_everyone_and_is_paid_for_each_match():
    game = call_all(start("lotto", 4, "", PRIZES))
    assert game.legal() == {0: ["buy", "pass"]}
    assert seen(game, 0, "last-three") == [None] * 3
    assert "QS" in seen(game, 1, "hand:1")
    assert play(game, "0 pass, 1 buy").sheet[0]["scores"] == [8, 0, 0, -8]


def test_a_buyer_with_no_match_only_pays():
    game = play(call_all(start("lotto", 4, "", PRIZES)), "0 buy")
    assert game.sheet[0]["scores"] == [5, 1, 1, -7]


def test_spare_tickets_are_offered_once_round_while_any_are_left():
    game = play(start("lotto", 5, prizes=5), "0 buy, 1 pass, 2 buy")
    assert ("KS" in seen(game, 4, "hand:0"), "AS" in seen(game, 4, "hand:2")) == (True, True)
    assert (game.chips.moved(0), seen(game, 0, "call")) == (-11, ["7C"])
    assert CLOCK in play(start("lotto", 3), "0 pass, 1 pass, 2 pass").legal()


def test_an_earlier_call_is_shown_nowhere():
    game = play(start("lotto", 3, "", f"{PRIZES} AS", window=800), "0 pass, 1 pass, 2 pass")
    assert (seen(game, WATCHER, "call"), game.moment.millis) == (["AS"], 800)
    play(game, "-1 time")
    assert all('"AS"' not in json.dumps(game.view(viewer)) for viewer in (0, WATCHER))
