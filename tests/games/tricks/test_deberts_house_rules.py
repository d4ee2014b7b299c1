"""The rarer house rules. Hearts are trumps throughout."""

import pytest

from app.engine import Refused
from app.engine.audience import WATCHER
from app.engine.shuffles import Scripted, Seeded
from app.games import find_game
from app.games.tricks.deberts.melds import runs_in
from app.protocol.state import Stacked
from app.protocol.writes import RowScored
from tests.games.tricks.helpers import (
    bot_move,
    calls,
    deberts_deck,
    english,
    items,
    marks,
    notes,
    pencilled,
    play_cards,
    play_out,
    prompt,
    scores,
    whole_suit,
)
from tests.games.tricks.test_deberts import FIFTY, HIGH_TERZ, RANKS, SUITS_APART, TERZ, two
from tests.games.tricks.test_deberts_scoring import LEVEL, SWEEP, level, rows
from tests.kit import legal, play, refusal, seen, start
from tests.kit.audit import Audit
from tests.kit.knowledge import Knowledge
from tests.rooms.model.simulation import Simulation

DEBERTS = find_game("deberts")
ALL_PASS = "0 pass, 1 pass, 0 pass, 1 pass"
SEVENS = deberts_deck("7C 7D 7H 7S AC AD KS KC KD", "8C 9D TH JS QC JD 8S 9S 8D", upcard="AH")


def verdict(game):
    return english(game, game.verdict["why"])


def goal(game):
    return english(game, game.view(0)["goal"])


@pytest.mark.parametrize(
    ("preset", "own"),
    [
        ("1001", {"target": 1001, "no_trick_penalty": 100}),
        (
            "kharkov-club",
            {"meld_tie": "first", "bait_charged": "from-third", "no_trick_penalty": 50, "seven_wins": True},
        ),
    ],
)
def test_the_presets_with_penalties(preset, own):
    listed = DEBERTS.resolve(2, {"preset": preset}).model_dump(exclude_defaults=True)
    assert listed == {"preset": preset, "both_out": "higher", "bait_penalty": 100, "bait_split": False, **own}


@pytest.mark.parametrize(
    ("charged", "baits"),
    [
        ("every-third", [3, 6]),
        ("from-second", [2, 3, 4, 5, 6]),
        ("from-third", [3, 4, 5, 6]),
        ("every", [1, 2, 3, 4, 5, 6]),
    ],
)
def test_which_baits_are_charged_and_a_hanging_one_never_is(charged, baits):
    hanging, *written = rows((50, 50), *[(40, 60)] * 6, bait_penalty=30, bait_charged=charged)
    assert hanging == [0, 50]
    assert [row[0] for row in written] == [-30 * (nth in baits) for nth in range(1, 7)]


@pytest.mark.parametrize(
    ("charged", "cost"),
    [("every", [50, 50, 50, 50]), ("from-second", [0, 50, 50, 50]), ("every-second", [0, 50, 0, 50])],
)
def test_trickless_deals_are_counted_for_each_side_and_need_not_be_in_a_row(charged, cost):
    written = rows(*[(90, 0, 10), (90, 10, 0)] * 4, no_trick_penalty=50, no_trick_charged=charged)
    assert [-row[1] for row in written[::2]] == [-row[2] for row in written[1::2]] == cost


def test_trickless_deals_are_numbered_for_both_partners_where_the_number_matters():
    game = start("deberts", 4, SUITS_APART, no_trick_penalty=50, no_trick_charged="from-second")
    play_out(play(game, "0 pass, 1 take"))
    assert scores(game) == [[0, 382, 0, 382]]
    assert pencilled(game, 0) == marks(game, 0) == marks(game, 2) == ["NT1"]


@pytest.mark.parametrize(
    ("fifty_length", "runs"),
    [
        (4, [(20, 3), (50, 4), (50, 5), (50, 6), (50, 7), (50, 8)]),
        (5, [(20, 3), (20, 3), (50, 5), (50, 6), (50, 7), (50, 8)]),
    ],
)
def test_a_whole_stretch_is_one_run(fifty_length, runs):
    hands = [whole_suit("S", RANKS[:length]).split() for length in range(3, 9)]
    found = [run for hand in hands for run in runs_in(hand, fifty_length, whole=True)]
    assert [(run.points, len(run.cards)) for run in found] == runs


@pytest.mark.parametrize(
    ("options", "shown"),
    [
        ({}, (1, "Fifty to A♦: 50", "JD", "QD", "KD", "AD")),
        ({"long_runs": "whole"}, (0, "Fifty to J♣: 50", "7C", "8C", "9C", "TC", "JC")),
        ({"long_runs": "whole", "fifty_length": 5}, (0, "Fifty to J♣: 50", "7C", "8C", "9C", "TC", "JC")),
    ],
)
def test_a_longer_whole_fifty_beats_a_higher_one(options, shown):
    game = two("7C 8C 9C TC JC AS KS 7D 9H", "JD QD KD AD 7S 9S JS AC 8H", **options)
    assert calls(play_cards(play(game, "0 take"), 2))[-1] == shown


def test_four_cards_that_are_only_a_terz_gain_nothing_by_their_length():
    game = play_cards(play(two(FIFTY, HIGH_TERZ, long_runs="whole", fifty_length=5), "0 take"), 2)
    assert calls(game)[-1][:2] == (1, "Terz to Q♠: 20")


def test_the_top_of_the_best_run_is_announced_without_its_suit():
    game = play_cards(
        play(two("7S 8S 9S JD QD KD 7C 9C 8H", "AC 8C QC TC AS KS AD 8D 9H", announce_top=True), "0 take"), 1
    )
    assert calls(game, WATCHER)[-1] == (0, "Terz to the king")
    assert "Terz to the king" in marks(game, 0, viewer=1)


def test_a_terz_under_a_fifty_still_goes_unannounced():
    game = play_cards(play(two(FIFTY, HIGH_TERZ, announce_top=True), "0 take"), 2)
    assert [text for _, text, *_ in calls(game)][1:] == ["Fifty to the ten", "Fifty to 10♣: 50"]


def test_when_all_pass_the_dealer_is_forced_and_the_seven_may_be_exchanged():
    game = play(two(TERZ, FIFTY, forced_suit=True), "0 pass, 1 pass, 0 pass")
    assert legal(game, 1) == {"trump C", "trump D", "trump S", "pass"}
    assert prompt(game, 1) == "Name other trumps, or pass and play in ♥"
    play(game, "1 pass")
    assert (game.deals, game.maker, game.ranking.trump) == (1, 1, "H")
    assert "exchange" in legal(game, 0)


def test_a_forced_deal_may_still_be_bought_off():
    game = play(two(TERZ, FIFTY, forced_suit=True, mode="fifty"), ALL_PASS)
    assert legal(game, 0) == {"offer", "pass"}
    assert len(play(game, "0 pass, 1 pass").hands[0]) == 9


@pytest.mark.parametrize("other", [{"obliged": True}, {"preset": "odesa"}])
def test_a_dealer_cannot_be_both_forced_and_obliged(other):
    with pytest.raises(Refused, match="obliged-or-forced"):
        start("deberts", 2, forced_suit=True, **other)


@pytest.mark.parametrize(("upcard", "move"), [("AH", "trump C"), ("AC", "pass")])
def test_a_bot_about_to_be_forced_picks_its_best_suit_however_weak(upcard, move):
    game = two("7S 8S 9S KH KC 7D 9D JD 7H", "8C QC TC 8D QS 8H AS KS AD", upcard, forced_suit=True)
    assert bot_move(play(game, "0 pass, 1 pass, 0 pass"), 1) == move


def test_only_the_maker_exchanges():
    assert "exchange" in legal(play(two(TERZ, FIFTY, exchange_by="maker"), "0 take"), 0)
    game = play(two(TERZ, FIFTY, exchange_by="maker"), "0 pass, 1 take")
    assert refusal(game, 0, "exchange") == "At this table only the maker’s side exchanges the seven."


@pytest.mark.parametrize("partners", [True, False])
def test_the_makers_partner_exchanges_too(partners):
    hearts, diamonds, spades, clubs = (whole_suit(suit, RANKS[:-1]) for suit in "HDSC")
    deck = deberts_deck(f"{hearts} AC", f"{diamonds} AD", f"{spades} AS", clubs, upcard="AH")
    game = start("deberts", 4, deck, exchange_by="maker", partners=partners)
    assert ("exchange" in legal(play(game, "0 pass, 1 pass, 2 take"), 0)) == partners


@pytest.mark.parametrize("options", [{}, {"mode": "fifty"}, {"next_dealer": "rotate"}])
def test_four_sevens_write_a_hundred_and_the_same_dealer_deals_again(options):
    game = start("deberts", 2, SEVENS, SEVENS, SWEEP, four_sevens=True, no_trick_penalty=50, **options)
    assert (scores(game), game.dealer, legal(game, 0)) == ([[100, 0]] * 2, 1, {"take", "pass"})
    assert items(game, 0) == [("Four sevens", 100)]
    assert notes(game) == ["A is dealt four sevens, and the cards are dealt again"]
    Knowledge(game).follow(game.opening, [1, WATCHER])


def test_four_sevens_score_for_both_partners():
    deck = "8C 9C TC 7C 7D 7H JC QC KC 8D 9D TD JD QD KD 7S"
    assert scores(start("deberts", 4, deck, SUITS_APART, four_sevens=True)) == [[0, 100, 0, 100]]


def test_four_sevens_can_win_the_match_before_any_move():
    game = start("deberts", 2, SEVENS, totals=[401, 480], four_sevens=True)
    assert (game.winners, game.legal(), verdict(game)) == ([0], {}, "First to 501, with 501 points")
    assert calls(game, 1) == [(0, "Four sevens!", "7C", "7D", "7H", "7S")]
    assert seen(game, 1, "hand:0") == []


@pytest.mark.parametrize(("target", "status"), [(100, "over"), (501, "playing")])
def test_a_room_stores_a_row_that_precedes_every_move(target, status):
    room = Simulation("deberts", players=2, options={"four_sevens": True, "target": target})
    room.model.state = room.state.but(stacked=Stacked(dealer=1, decks=(SEVENS, SWEEP)))
    room.connect("ann")
    room.do("ann", "bot", seat=1)
    writes = room.do("ann", "start").writes
    assert sum(isinstance(write, RowScored) for write in writes) == 1
    room.load()
    assert (room.state.status, scores(room.game)) == (status, [[100, 0]])


def test_four_sevens_leave_the_hanging_points_hanging():
    game = level(SEVENS, SWEEP, four_sevens=True)
    assert (scores(game), marks(game)) == ([[43, 0], [100, 0]], ["Hanging: 43"])


@pytest.mark.parametrize("options", [{}, {"four_sevens": True, "mode": "short"}])
def test_elsewhere_four_sevens_are_just_cards(options):
    assert not start("deberts", 2, SEVENS, **options).sheet


def test_a_fourth_seven_that_comes_after_the_bidding_is_too_late():
    game = two("7C 7D 7H AS AC AD 7S KC KD", "8C 9D TH JS QC JD 8S 9S 8D", four_sevens=True)
    assert not play(game, "0 take").sheet


def test_only_scored_deals_count_and_the_target_does_not():
    game = start("deberts", 2, SEVENS, SWEEP, SWEEP, SWEEP, deals=2, target=1, four_sevens=True)
    assert goal(play(game, ALL_PASS)) == "Deal 1 of 2"
    assert goal(play_out(play(game, "1 take"))) == "Deal 2 of 2"
    play_out(play(game, "0 take"))
    assert (scores(game), game.winners) == ([[100, 0], [0, 186], [186, 0]], [0])
    assert verdict(game) == "The best total after 2 deals"


@pytest.mark.parametrize("claim", ["safe", "risky"])
def test_with_so_many_deals_nobody_claims_and_points_are_counted_openly(claim):
    game = play_cards(play(start("deberts", 2, SWEEP, deals=1, target=1, claim=claim), "0 take"), 2)
    assert "claim" not in legal(game, 0)
    assert any(mark.endswith("points") for mark in marks(game, 0))


def test_all_sides_level_after_the_last_deal_win():
    game = play_out(play(start("deberts", 2, SWEEP, totals=[0, 186], deals=1), "0 take"))
    assert (game.over, game.winners) == (True, [0, 1])


def test_seven_in_a_row_still_win_at_once():
    game = play_cards(play(start("deberts", 4, SUITS_APART, deals=5, seven_wins=True), "0 take"), 1)
    assert game.winners == [0, 2]


@pytest.mark.parametrize("mode", ["short", "fifty"])
def test_the_other_modes_ignore_the_number_of_deals(mode):
    game = play(start("deberts", 2, SWEEP, mode=mode, deals=1), "0 take")
    assert not play_out(play(game, "0 pass, 1 pass") if mode == "fifty" else game).over


def test_an_events_limit_replaces_the_tables_own_number_of_deals():
    shuffles = Scripted([SWEEP.split(), LEVEL.split()], Seeded(0))
    game = DEBERTS.start(2, {"deals": 1}, shuffles, dealer=1, deal_limit=2)
    assert goal(play_out(play(game, "0 take"))) == "Deal 2 of 2"
    assert play_out(play(game, "1 take")).over


def named(**options):
    return play(start("deberts", 2, SWEEP, preset="short", dave_amount=True, **options), "0 take")


def daves(game, seat):
    return {move for move in legal(game, seat) if move.startswith("dave")}


def raised_to_three(**options):
    return play(named(**options), "0 dave 2, 1 accept, 0 play JH, 1 dave 3, 0 accept, 1 play 7S")


@pytest.mark.parametrize("dave", ["geometric", "arithmetic"])
def test_a_dave_names_a_stake_from_one_more_up_to_double(dave):
    assert daves(named(dave=dave), 0) == {"dave 2"}
    game = raised_to_three(dave=dave)
    assert daves(game, 0) == {"dave 4", "dave 5", "dave 6"}
    for move in ("dave", "dave 3", "dave 7"):
        assert refusal(game, 0, move) == "A dave names the new stake: at least 4, at most 6."
    assert prompt(play(game, "0 dave 5"), 1) == "Dave: play for 5, or give up 3?"
    assert scores(play_out(play(game, "1 accept"))) == [[5, 0]]


def test_resigning_a_named_stake_costs_the_old_one():
    assert scores(play(raised_to_three(), "0 dave 6, 1 resign")) == [[3, 0]]


def test_a_named_stake_may_pass_the_target_and_is_then_the_last():
    game = play(raised_to_three(target=4), "0 dave 6, 1 accept, 0 play 9H")
    assert not daves(game, 1)
    assert not daves(named(dave="off"), 0)


@pytest.mark.parametrize(("totals", "move"), [([0, 0], "dave 6"), ([4, 0], "dave 5")])
def test_a_bot_names_no_more_than_it_needs(totals, move):
    assert bot_move(raised_to_three(totals=totals), 0) == move


@pytest.mark.parametrize("players", [2, pytest.param(3, marks=pytest.mark.sweep), 4])
@pytest.mark.parametrize(
    "options",
    [
        {"deals": 2, "declare": "manual", "no_trick_penalty": 9, "no_trick_charged": "every-second"},
        {"mode": "short", "target": 5, "dave_amount": True},
    ],
    ids=["points", "short"],
)
def test_nothing_leaks_under_them(players, options):
    always = {"long_runs": "whole", "announce_top": True, "forced_suit": True, "exchange_by": "maker"}
    Audit(DEBERTS, players, {**always, "four_sevens": True, **options}, seed=players, bots=0.7).run()
