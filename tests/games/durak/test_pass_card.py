"""Transferring by showing a trump, and the apps' rules."""

from random import Random

import pytest

from app.engine import Refused
from app.engine.audience import WATCHER
from app.games import find_game
from tests.games.durak.tables import cards, deal, facing, held, log, position, prompt, why
from tests.kit import legal, play, start
from tests.kit.audit import Audit

DURAK = find_game("durak")
RULES = {"transfer": "yes", "pass_card": True}


def attacked(*hands, **options):
    return play(position(*hands, **RULES | options), "0 play 7C")


def test_a_shown_trump_stays_in_the_hand_and_the_turn_moves_on():
    game = attacked("7C 6D 6S", "7H 7S AS", "8C 6C")
    assert legal(game, 1) == {"beat 7C 7H", "transfer 7H", "transfer 7S", "show 7H", "take"}
    play(game, "1 show 7H")
    assert (facing(game), game.unbeaten(), held(game, 1)) == ((1, 2), ["7C"], cards("7H 7S AS"))
    assert log(game, WATCHER)[-1] == (1, "Pass card!", "7H")
    assert "play 7H" in legal(game, 1)


def test_only_a_trump_of_the_rank_is_shown():
    game = attacked("7C 6D 6S", "7S 8H")
    assert why(game, 1, "show 7S") == why(game, 1, "show 8H") == "Only the seven of trumps may be shown now."


def test_it_is_the_defenders_own_trump():
    game = attacked("7C 6D 6S", "7H 7S", trump="own")
    assert {move for move in legal(game, 1) if "show" in move} == {"show 7S"}


def test_the_follower_needs_only_as_many_cards_as_are_unbeaten():
    game = attacked("7C 6D", "7H AS")
    assert legal(game, 1) == {"beat 7C 7H", "show 7H", "take"}
    assert prompt(game, 1) == "Beat, show your trump or take"
    game = play(attacked("7C 7D 6D", "7H AS"), "0 play 7D")
    assert why(game, 1, "show 7H") == "Ann holds too few cards for a transfer."


def test_refusal_sends_a_card_to_an_empty_hand_but_not_a_pass_card():
    assert legal(attacked("7C", "7H AS", refusal=True), 1) == {"beat 7C 7H", "transfer 7H", "take"}


def test_a_card_is_shown_once_in_a_deal_and_can_still_be_laid():
    game = play(attacked("7C 7D 6D 6S 6C", "7H AS KS"), "1 show 7H, 0 transfer 7D")
    assert why(game, 1, "show 7H") == "7♥ has been shown in this deal already."
    assert "transfer 7H" in legal(game, 1)


def test_it_is_spent_for_its_next_owner_too_but_not_for_the_next_deal():
    game = play(attacked("7C 6D 6S 6C", "7H 7D AS KS"), "1 show 7H, 1 play 7H, 0 take, 1 pass, 1 play 7D")
    assert "transfer 7H" in legal(game, 0) and "show 7H" not in legal(game, 0)
    game.begin_deal(1)
    assert not game.pass_cards


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"pass_card": False}, "This table plays without the pass card."),
        ({"transfer": "no"}, "There is no transferring at this table."),
        ({"first_transfer": False}, "The first bout of a deal may not be transferred."),
    ],
)
def test_whatever_bars_a_transfer_bars_showing(options, reason):
    assert why(attacked("7C 6D 6S", "7H AS", **options), 1, "show 7H") == reason


@pytest.mark.parametrize("transfer", ["yes", "any"])
def test_showing_after_a_beat_needs_transfer_2(transfer):
    game = play(attacked("7C 8D 6C 6D", "8C 8H AS", transfer=transfer), "1 beat 7C 8C, 0 play 8D")
    assert ("show 8H" in legal(game, 1)) == (transfer == "any")


def test_showing_cancels_passes():
    game = attacked("7C 8S AC", "8C 8H AS", "8D 6C 6D 6S", transfer="any", throw_order="free")
    play(game, "1 beat 7C 8C, 0 pass, 2 play 8D, 1 show 8H")
    assert legal(game, 0) == {"play 8S"}


@pytest.mark.parametrize("preset", ["reversed", "magadan", "invisible", "secret"])
def test_it_is_refused_where_ones_cards_or_the_trump_are_hidden(preset):
    with pytest.raises(Refused, match=r"clash\.pass-card"):
        start("durak", 2, preset=preset, **RULES)
    assert "pass_card" not in DURAK.resolve(2, {"preset": preset}).irrelevant(2)


@pytest.mark.parametrize(
    ("hand", "stock", "move"),
    [("7H AS", "9D 9H", "show 7H"), ("7H 7S AS", "9D 9H", "transfer 7S"), ("7H", "", "transfer 7H")],
)
def test_a_bot_keeps_its_trump_unless_it_is_going_out(hand, stock, move):
    game = attacked("7C 6D 6S", hand, stock=stock)
    assert DURAK.bot(game.observer().sight(1), "normal", Random(0)) == move


@pytest.mark.parametrize(("players", "preset"), [(2, "big"), (3, "dont-believe"), (4, "teams"), (3, "poker")])
def test_nothing_leaks_with_it(players, preset):
    Audit(DURAK, players, {"preset": preset, **RULES}, seed=players, bots=0.7).run()


def test_the_apps_lead_several_of_a_rank_and_stop_at_five_in_the_first_bout():
    game = play(deal(preset="app"), "0 play 7C")
    assert (legal(game, 0), legal(game, 1), game.limit()) == ({"play 7D", "done"}, set(), 5)


def test_the_apps_do_not_transfer_the_first_bout():
    game = play(deal(preset="app-transfer"), "0 play 7C, 0 done")
    assert (why(game, 1, "transfer 7S"), game.limit()) == (
        "The first bout of a deal may not be transferred.",
        5,
    )
