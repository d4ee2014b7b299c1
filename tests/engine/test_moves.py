"""Why a move is refused, where the game has nothing more to say."""

import pytest

from app.engine import Arg, Refused, verb
from app.engine.cards.moves import parse_move
from tests.engine.toy import WHOLE_DEAL, Toy, toy
from tests.kit import play

MALFORMED = ["", " ", "fly", "play", "play TC QC", "play  TC", "bet", "bet one", "bet -1", "bet ²", "bet 1 X"]


def reason(game, seat, move):
    with pytest.raises(Refused) as refused:
        game.apply(seat, move)
    return refused.value.reason["id"].removeprefix("refusal.")


@pytest.mark.parametrize("move", [*MALFORMED, "bet 1 CD", "bet " + "9" * 5000], ids=lambda move: move[:12])
def test_a_malformed_move_is_no_move_of_the_game(move):
    assert reason(toy(), 0, move) == "unknown-move"


@pytest.mark.parametrize("seat", [1, 2, -2])
def test_any_other_seat_is_told_that_it_is_not_its_turn(seat):
    assert reason(toy(), seat, "play JC") == "not-your-turn"


def test_a_card_in_another_hand_in_the_stock_or_in_no_deck_gets_the_same_answer():
    assert {reason(toy(), 0, f"play {card}") for card in ("JC", "AS", "2C", "ZZ")} == {"not-held"}


def test_a_well_formed_move_is_only_not_allowed_now():
    assert reason(toy(), 0, "bet 2") == "not-now"


def test_after_the_match_nothing_is_allowed():
    assert reason(play(toy(), WHOLE_DEAL), 0, "bet 1") == "over"


def test_a_tapped_card_gets_the_answer_of_its_verb():
    assert toy().why_not(1, "JC")["id"] == "refusal.not-your-turn"


class Pointing(Toy):
    @verb(Arg.card("pile"), Arg("seat"), Arg("rank"))
    def on_point(self, seat, card, at, rank):
        pass

    def on_play(self, seat, card):
        pass


def test_a_subclass_adds_verbs_and_an_override_keeps_its_declaration():
    assert (Pointing.verbs["play"], "point" in Toy.verbs) == (Toy.verbs["play"], False)


def test_a_move_is_taken_apart_by_the_kinds_of_its_arguments():
    table = play(toy(), "0 play TC").table
    assert parse_move("point TC 1 Q", Pointing.verbs, table, 0) == ("point", ("TC", 1, "Q"))


@pytest.mark.parametrize(
    ("move", "id"),
    [("point TC 1 Q", "not-on-table"), ("point JC 2 Q", "unknown-move"), ("point JC 1 10", "unknown-move")],
    ids=["buried card", "no such seat", "no such rank"],
)
def test_an_argument_must_be_in_sight_or_exist(move, id):
    with pytest.raises(Refused) as refused:
        parse_move(move, Pointing.verbs, play(toy(), "0 play TC, 1 play JC").table, 0)
    assert refused.value.reason["id"] == f"refusal.{id}"
